"""The files that a board gets."""

import shutil

import pytest

from backbox_host.board.flashing import board_files
from backbox_host.board.flashing.board_paths import MAIN_MARK
from backbox_host.board.flashing.chips import CHIPS
from backbox_host.board.flashing.compiling import MPY_ABI, machine_files
from backbox_host.common import bundle
from backbox_host.common.errors import InputError
from host.board.flashing.samples import MAIN


@pytest.mark.parametrize("chip", ["pico", "pico2"])
def test_the_whole_firmware_compiles(chip):
    files = board_files({}, chip)
    assert files.pop("main.py").startswith(MAIN_MARK)
    assert files.pop("code.bin")
    assert {content[:2] for content in files.values()} == {b"M\x06"}


def test_exactly_these_files(firmware):
    files = board_files({"machine.tab": b"\x00\xff", "rules.py": b"POINTS = 10\n"})
    assert list(files) == [
        "backbox/__init__.mpy",
        "backbox/reflex/scan.mpy",
        "code.bin",
        "machine.tab",
        "main.py",
        "rules.mpy",
    ]
    assert (files["main.py"], files["machine.tab"], files["rules.mpy"][:2]) == (MAIN, b"\x00\xff", b"M\x06")


@pytest.mark.parametrize(("chip", "arch"), [("pico", 4), ("pico2", 7)])
def test_native_code_is_for_the_chip(firmware, chip, arch):
    _, version, features = board_files({}, chip)["backbox/reflex/scan.mpy"][:3]
    assert (version, features & 3, features >> 2) == (*MPY_ABI, arch)


def test_the_output_does_not_depend_on_where_the_source_is(firmware, monkeypatch, tmp_path):
    first = board_files({}, "pico2")
    monkeypatch.setattr(bundle, "FIRMWARE_PACKAGE", shutil.copytree(firmware / "backbox", tmp_path / "elsewhere"))
    assert board_files({}, "pico2") == first
    assert b"backbox/reflex/scan.py" in first["backbox/reflex/scan.mpy"]


def test_line_numbers_are_kept(firmware):
    assert board_files({"rules.py": b"a()\nb()\n"}) != board_files({"rules.py": b"a()\n\nb()\n"})


def test_a_byte_order_mark_is_skipped(firmware):
    assert board_files({"rules.py": b"\xef\xbb\xbfa = 1\n"}) == board_files({"rules.py": b"a = 1\n"})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"a = 1\n\ndef broken(:\n", r"^rules\.py:3: SyntaxError: invalid syntax"),
        (b"a = 1\n  b = 2\n", r"^rules\.py:2: IndentationError"),
        (b"a = 1\nreturn a\n", r"^rules\.py:2: SyntaxError: 'return' outside function"),
    ],
)
def test_a_syntax_error_names_its_line(firmware, source, message):
    with pytest.raises(InputError, match=message):
        board_files({"rules.py": source})


@pytest.mark.parametrize("path", ["main.py", "saved/audits", "backbox/x.py", "../x", "/x", ""])
def test_a_machine_file_cannot_go_just_anywhere(firmware, path):
    with pytest.raises(InputError, match="cannot be called"):
        board_files({path: b""})


def test_the_default_chip_is_the_pico_2(firmware):
    assert board_files({}) == board_files({}, "pico2") != board_files({}, "pico")


def test_an_unknown_chip():
    with pytest.raises(InputError, match=r"unknown chip 'esp32'\. Choose pico or pico2"):
        board_files({}, "esp32")


@pytest.mark.parametrize("chip", CHIPS.values())
def test_rules_with_machine_code_are_compiled_for_their_chip(chip):
    files = machine_files({"a.py": b"def f(): pass", "b.py": b"@micropython.native\ndef f(): pass"}, chip)
    assert (files["a.mpy"][2] >> 2, files["b.mpy"][2] >> 2) == (0, chip.arch_number)
