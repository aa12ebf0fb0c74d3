"""A game's board and a display board each get their own files, and never the other's."""

import json
from dataclasses import replace
from itertools import product

import pytest

from backbox.display_board.layout import FULL_LIGHT, LIGHT, ROW_CYCLES
from backbox_host.board.flashing import write_to_dir
from backbox_host.board.flashing.display_files import display_board_files, unit_cycles
from backbox_host.board.flashing.modules import imported_by, read_both_firmwares, read_firmware
from backbox_host.board.flashing.procedure import Job, flash_boards
from backbox_host.board.link import ports
from backbox_host.cli import main
from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError, InputError
from backbox_host.emulator import image
from backbox_host.machine.dmd.flash_fit import ROOM_BYTES
from backbox_host.machine.keys.dmd import Dmd
from host.board.flashing.samples import MAIN, read_tree, write_tree

JOB = Job({"machine.tab": b"table"}, display={"panel.json": b"{}", "art.bin": b"new art"})
OLD = {
    "game": {"main.py": MAIN, "machine.tab": b"older"},
    "display": {"main.py": MAIN, "panel.json": b"{}", "art.bin": b"older"},
    "new": {},
}


@pytest.fixture
def plugged_in(firmware, make_board, monkeypatch):
    write_tree(firmware, {"backbox/display_board/main.py": MAIN + b"# display", "backbox/display_board/boot.py": b""})

    def plug(*kinds):
        boards = [make_board() for _ in kinds]
        for board, kind in zip(boards, kinds, strict=True):
            write_tree(board.chip.root, OLD[kind])
        monkeypatch.setattr(ports, "board_ports", lambda: [board.port for board in boards])
        return boards

    return plug


def run(boards, job):
    try:
        return flash_boards(job, None, None, [].append)
    finally:
        for board in boards:
            board.settle()


@pytest.mark.parametrize(
    ("kinds", "only_display", "become"),
    [
        (("game", "display"), False, ("game", "display")),
        (("display", "game"), False, ("display", "game")),
        (("display", "new"), False, ("display", "game")),
        (("new", "game"), False, (None, "game")),
        (("display",), False, ("display",)),
        (("new",), True, ("display",)),
        (("game", "new"), True, (None, "display")),
        (("new", "display"), True, (None, "display")),
    ],
)
def test_each_board_gets_its_own_files(plugged_in, kinds, only_display, become):
    boards = plugged_in(*kinds)
    results = run(boards, replace(JOB, only_display=only_display))
    for board, kind, role in zip(boards, kinds, become, strict=True):
        assert read_tree(board.chip.root) == (JOB.files(role, "pico") if role else OLD[kind])
        assert board.chip.restarts == 1
        assert role is None or results[role].port == board.port
        assert any("display_board" in path for path in read_tree(board.chip.root)) == (role == "display")


def too_large(chip):
    raise BackboxError("too large")


@pytest.mark.parametrize(
    ("kinds", "job", "message"),
    [
        (("game",), replace(JOB, only_display=True), "would work its coils"),
        (("game", "game"), replace(JOB, only_display=True), "would work its coils"),
        (("display",), replace(JOB, display=None), "is a display board, and this machine has no"),
        (("new", "new"), JOB, "Choose one with --port"),
        (("display", "display"), JOB, "Choose one with --port"),
        (("display", "game"), replace(JOB, admit=too_large), "too large"),
    ],
)
def test_a_refusal_changes_nothing_and_restarts_the_boards(plugged_in, kinds, job, message):
    boards = plugged_in(*kinds)
    with pytest.raises(BackboxError, match=message):
        run(boards, job)
    assert [(read_tree(board.chip.root), board.chip.restarts) for board in boards] == [(OLD[each], 1) for each in kinds]


@pytest.mark.parametrize(("first", "second"), [("game", "display"), ("display", "game")])
def test_a_folder_holds_one_board(plugged_in, tmp_path, first, second):
    write_to_dir(JOB.files(first, "pico"), tmp_path / "out")
    with pytest.raises(InputError, match=f"files of a {first}'s board"):
        write_to_dir(JOB.files(second, "pico"), tmp_path / "out")
    assert read_tree(tmp_path / "out") == JOB.files(first, "pico")


def test_the_command_writes_a_display_boards_folder(tmp_path, capsys):
    machine, out = tmp_path / "machine.toml", tmp_path / "out"
    machine.write_text((bundle.MACHINES / "bench.toml").read_text() + '\n[dmd]\ncolour_order = "rbg"\n')
    assert main(["flash", "--machine", "bench", "--display", "--to-dir", str(out)]) == 2
    assert "has no [dmd]" in capsys.readouterr().err
    assert main(["flash", "--machine", str(machine), "--display", "--to-dir", str(out)]) == 0
    assert "flash the game's board too" in capsys.readouterr().out
    files = read_tree(out)
    assert files == display_board_files({name: files[name] for name in ("panel.json", "art.bin")}, "pico2")
    assert json.loads(files["panel.json"])["colour_order"] == "rbg"


@pytest.mark.parametrize("chip", ROOM_BYTES)
def test_the_most_art_fits_beside_the_firmware_and_more_is_refused(chip):
    pytest.importorskip("littlefs")
    files = display_board_files({"panel.json": b"{}", "art.bin": bytes(ROOM_BYTES[chip])}, chip)
    assert image.unpack(image.pack(files, chip=chip)) == files
    with pytest.raises(BackboxError, match="Use fewer frames"):
        display_board_files({"panel.json": b"{}", "art.bin": bytes(ROOM_BYTES[chip] + 1)}, chip)


def test_the_games_firmware_imports_nothing_that_only_a_display_board_has():
    left_out = dict(read_both_firmwares()).keys() - dict(read_firmware()).keys()
    assert "backbox.display_board.panels" in left_out
    assert [module for module, source in read_firmware() if imported_by(source) & left_out] == []


def test_no_settings_let_full_white_overload_the_supply():
    for supply, panel, brightness in product((1, 1.5, 2, 4, 10, 60), (1, 2.5, 4, 8), (1, 50, 100)):
        unit = unit_cycles(Dmd(supply_amps=supply, panel_amps=panel, brightness=brightness))
        assert 0 < 2 * panel * unit * FULL_LIGHT / ROW_CYCLES <= 0.8 * supply - 0.3


def test_each_level_is_brighter_than_the_last():
    assert list(LIGHT) == sorted(set(LIGHT))
    assert (len(LIGHT), LIGHT[0], LIGHT[-1]) == (16, 0, FULL_LIGHT)
