import json
import shutil

import pytest

from backbox_host.board import firmware_stamp
from backbox_host.board.firmware_stamp import OtherFirmware, stamped, unstamped
from backbox_host.board.flashing.compiling import board_files
from backbox_host.common import bundle, firmware_text
from backbox_host.machine.compiler import machine_files, machine_json
from backbox_host.machine.reader import load_machine


def test_what_is_flashed_is_accepted():
    machine = load_machine("bench")
    on_the_board = board_files(machine_files(machine))["machine.json"].decode()
    assert unstamped(on_the_board, "port") == json.loads(machine_json(machine))


def test_any_change_to_the_firmware_but_its_line_ends_asks_for_a_new_flash(tmp_path, monkeypatch):
    text = stamped("{}")
    monkeypatch.setattr(bundle, "FIRMWARE_PACKAGE", shutil.copytree(bundle.FIRMWARE_PACKAGE, tmp_path / "copy"))
    monkeypatch.setattr(firmware_stamp, "_stamp", firmware_stamp._stamp.__wrapped__)
    monkeypatch.setattr(firmware_text, "_read", firmware_text._read.__wrapped__)
    file = tmp_path / "copy/link/state.py"
    file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert unstamped(text, "port") == {}
    file.write_bytes(file.read_bytes() + b"x = 1")
    with pytest.raises(OtherFirmware, match="backbox flash"):
        unstamped(text, "port")
