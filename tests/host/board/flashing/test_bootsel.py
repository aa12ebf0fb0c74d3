"""Installing MicroPython on a board in BOOTSEL mode."""

import errno
import os
import platform
from pathlib import Path

import pytest

from backbox_host.board.flashing import board_files, bootsel, drives, flash
from backbox_host.board.flashing.drives import mount_points
from backbox_host.board.link import ports
from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError, InputError
from host.board.flashing.fake_chip import PICO2
from host.board.flashing.samples import (
    ABSOLUTE,
    RP2040,
    RP2350_ARM,
    RP2350_RISCV,
    bootsel_drive,
    read_tree,
    uf2,
    write_tree,
)

pytestmark = pytest.mark.usefixtures("firmware")


@pytest.fixture
def drive(mounted, tmp_path):
    mounted += [tmp_path / "empty card reader", bootsel_drive(tmp_path / "other maker", "SAMD21")]
    mounted.append(bootsel_drive(tmp_path / "RPI-RP2", "RPI-RP2"))
    return mounted[-1]


@pytest.fixture
def image(tmp_path):
    (tmp_path / "image.uf2").write_bytes(uf2(RP2040))
    return tmp_path / "image.uf2"


def boots_from(drive, board, monkeypatch, others=()):
    def board_ports():
        return [*others, board.port] if (drive / "micropython.uf2").exists() else list(others)

    monkeypatch.setattr(ports, "board_ports", board_ports)


def test_installs_and_then_flashes_the_board_that_appears(drive, image, board, make_board, monkeypatch):
    bystander = make_board()
    boots_from(drive, board, monkeypatch, others=[bystander.port])
    assert flash({}, None, image, print).port == board.port
    assert (drive / "micropython.uf2").read_bytes() == uf2(RP2040)
    assert (read_tree(board.chip.root), bystander.connections) == (board_files({}, "pico"), 0)


def test_a_pico_2_gets_its_own_official_image(mounted, tmp_path, make_board, monkeypatch):
    mounted.append(drive := bootsel_drive(tmp_path / "RP2350", "RP2350"))
    official = uf2(ABSOLUTE, b"", blocks=2)[:512] + uf2(RP2350_ARM)
    write_tree(bundle.cache_folder(), {"RPI_PICO2-20260406-v1.28.0.uf2": official})
    boots_from(drive, make_board(**PICO2), monkeypatch)
    assert flash({}, None, None, print).chip == "pico2"
    assert (drive / "micropython.uf2").read_bytes() == official


def test_a_named_port_that_exists_wins_over_a_drive(drive, image, board):
    flash({}, board.port, image, (said := []).append)
    assert f"Not installing {image}: the board is not in BOOTSEL mode" in said
    assert list(read_tree(drive)) == ["INFO_UF2.TXT"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (uf2(RP2350_ARM), r"is for a Pico 2, and the board at .*RPI-RP2 is a Pico\."),
        (uf2(RP2350_RISCV), "built for RISC-V"),
        (uf2(0x68ED2B88), "not for a Pico or a Pico 2"),
        (uf2(RP2040)[:-1], "cut short"),
        (uf2(RP2040, b"erases the whole flash"), "is not MicroPython"),
        (b"<html>" * 200, "not a UF2 file"),
        (b"", "not a UF2 file"),
    ],
    ids=["other chip", "risc-v", "other maker", "short", "other program", "web page", "empty"],
)
def test_a_wrong_image_is_not_written(drive, image, content, message):
    image.write_bytes(content)
    with pytest.raises(InputError, match=message):
        flash({}, None, image, print)
    assert list(read_tree(drive)) == ["INFO_UF2.TXT"]


def test_a_missing_image(drive, tmp_path):
    with pytest.raises(InputError, match=r"typo\.uf2: cannot read it"):
        flash({}, None, tmp_path / "typo.uf2", print)


def test_two_drives(drive, mounted, image, tmp_path):
    mounted.append(bootsel_drive(tmp_path / "second", "RP2350"))
    with pytest.raises(InputError, match="2 boards are in BOOTSEL mode"):
        flash({}, None, image, print)


def test_a_board_that_does_not_come_back(drive, image, monkeypatch):
    monkeypatch.setattr(bootsel, "_BOOT_S", 0)
    with pytest.raises(BackboxError, match="no serial port appeared"):
        flash({}, None, image, print)


def test_a_drive_that_cannot_be_written(drive, image):
    (drive / "micropython.uf2").mkdir()
    with pytest.raises(BackboxError, match="cannot write MicroPython to"):
        flash({}, None, image, print)


def test_a_drive_may_vanish_on_the_last_block(drive, image, board, monkeypatch):
    def vanish(_):
        (drive / "INFO_UF2.TXT").unlink()
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", vanish)
    boots_from(drive, board, monkeypatch)
    assert flash({}, None, image, print).port == board.port


def test_linux_drives_are_the_fat_mounts(monkeypatch, tmp_path):
    table = b"/dev/sda2 / ext4 rw 0 0\n/dev/sdb1 /media/pin\\040head/RPI-RP2 vfat rw 0 0\n"
    write_tree(tmp_path, {"mounts": table})
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(drives, "_LINUX_MOUNTS", tmp_path / "mounts")
    assert mount_points() == [Path("/media/pin head/RPI-RP2")]


def test_macos_drives_are_the_volumes(monkeypatch, tmp_path):
    volume = bootsel_drive(tmp_path / "Volumes" / "RP2350", "RP2350")
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(drives, "_MACOS_VOLUMES", volume.parent)
    assert mount_points() == [volume]


def test_windows_drives_are_the_letters(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    assert "".join(str(root)[0] for root in mount_points()) == "CDEFGHIJKLMNOPQRSTUVWXYZ"
