"""Finding and opening the board's port."""

import errno
import os
import socket
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from backbox_host.board.link.ports import find_port, open_port
from backbox_host.common.errors import BackboxError, InputError

PICO = (0x2E8A, 0x0005)
DEBUG_PROBE = (0x2E8A, 0x000C)


def plug_in(monkeypatch, **devices):
    infos = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in devices.items()]
    monkeypatch.setattr(list_ports, "comports", lambda: infos)


def test_finds_the_pico_among_other_devices(monkeypatch):
    plug_in(monkeypatch, COM1=(None, None), COM3=DEBUG_PROBE, COM4=PICO)
    assert find_port() == "COM4"


def test_no_board(monkeypatch):
    plug_in(monkeypatch, COM3=DEBUG_PROBE)
    with pytest.raises(BackboxError, match=r"no board found.*BOOTSEL") as caught:
        find_port()
    assert caught.value.exit_status == 1


def test_several_boards(monkeypatch):
    plug_in(monkeypatch, COM5=PICO, COM4=PICO)
    with pytest.raises(InputError, match=r"2 boards found: COM4, COM5\. Choose one with --port"):
        find_port()


def test_a_loopback_socket_carries_bytes():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        open_port(f"socket://127.0.0.1:{server.getsockname()[1]}", 30) as link,
        server.accept()[0] as board,
    ):
        board.sendall(b">>> ")
        assert (link.read(4), link.timeout) == (b">>> ", 30)


def test_a_refused_socket():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(BackboxError, match=r"nothing is listening at socket://127\.0\.0\.1:"):
            open_port(f"socket://127.0.0.1:{bound.getsockname()[1]}", 1)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("socket://192.0.2.1:7000", "is not on this computer"),
        ("socket://board.invalid:7000", "is not on this computer"),
        ("socket://127.0.0.1.invalid:7000", "is not on this computer"),
        ("socket://127.0.0.1", "is not a port"),
        ("socket://127.0.0.1:seven", "is not a port"),
        ("socket://127.0.0.1:70000", "is not a port"),
        ("socket://127.0.0.1:7000?logging=debug", "is not a port"),
        ("rfc2217://127.0.0.1:7000", "is not a port"),
        ("loop://", "is not a port"),
    ],
)
def test_other_urls_are_refused_unopened(monkeypatch, url, message):
    monkeypatch.setattr(serial, "serial_for_url", lambda *_, **__: pytest.fail("the port was opened"))
    with pytest.raises(InputError, match=message):
        open_port(url, 1)


def test_a_missing_device(tmp_path):
    with pytest.raises(InputError, match=r"there is no port .*ttyACM9"):
        open_port(str(tmp_path / "ttyACM9"), 1)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX devices")
def test_a_file_is_not_a_port(tmp_path):
    (tmp_path / "notes").touch()
    for path in (tmp_path, tmp_path / "notes"):
        with pytest.raises(InputError, match="is not a serial port"):
            open_port(str(path), 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_port_is_busy_until_it_is_closed():
    master, slave = os.openpty()
    try:
        with open_port(os.ttyname(slave), 1), pytest.raises(BackboxError, match=r"is busy\. Close the program"):
            open_port(os.ttyname(slave), 1)
        open_port(os.ttyname(slave), 1).close()
    finally:
        os.close(master)
        os.close(slave)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((errno.EACCES, "Permission denied"), "no permission to open P.*dialout"),
        ((errno.EBUSY, "Resource busy"), "P is busy"),
        (("could not open port 'P': PermissionError(13, 'Access is denied.', None, 5)",), "P is busy"),
        (("could not open port 'P': FileNotFoundError(2, 'The system cannot find', None, 2)",), "there is no port P"),
        ((errno.EIO, "Input/output error"), "cannot open P: .*Input/output error"),
    ],
)
def test_each_failure_has_its_remedy(monkeypatch, arguments, message):
    def fail(*_, **__):
        raise serial.SerialException(*arguments)

    monkeypatch.setattr(serial, "serial_for_url", fail)
    with pytest.raises(BackboxError, match=message):
        open_port("P", 1)
