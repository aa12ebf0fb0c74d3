"""Keeps the flashing tests away from real ports, drives and downloads."""

from types import SimpleNamespace

import pytest
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from backbox_host.board.flashing import download, drives
from backbox_host.common import bundle
from host.board.flashing.fake_board import FakeBoard
from host.board.flashing.fake_chip import PICO, FakeChip
from host.board.flashing.samples import MAIN, write_tree


@pytest.fixture(autouse=True)
def mounted(monkeypatch, tmp_path):
    """The computer's drives: none, until a test adds one."""
    roots = []
    monkeypatch.setattr(drives, "mount_points", lambda: roots)
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(download, "DOWNLOADS", (tmp_path / "no downloads").as_uri())
    monkeypatch.setattr(bundle, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(protocol_socket, "time", SimpleNamespace(sleep=lambda _: None))  # it pauses on every close
    return roots


@pytest.fixture
def firmware(monkeypatch, tmp_path):
    """A small firmware in place of the real one."""
    root = tmp_path / "firmware"
    write_tree(
        root,
        {
            "main.py": MAIN,
            "backbox/__init__.py": b"",
            "backbox/py.typed": b"",
            "backbox/reflex/scan.py": b"@micropython.viper\ndef scan(bits: int) -> int:\n    return bits ^ 1\n",
        },
    )
    monkeypatch.setattr(bundle, "MAIN_PY", root / "main.py")
    monkeypatch.setattr(bundle, "FIRMWARE_PACKAGE", root / "backbox")
    return root


@pytest.fixture
def make_board(tmp_path):
    boards = []

    def make(**identity):
        root = tmp_path / f"board{len(boards)}"
        root.mkdir()
        boards.append(FakeBoard(FakeChip(root, **(PICO | identity))))
        return boards[-1]

    yield make
    for board in boards:
        board.close()


@pytest.fixture
def board(make_board):
    return make_board()
