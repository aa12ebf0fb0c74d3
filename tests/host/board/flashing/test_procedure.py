"""Flashing a board that runs MicroPython."""

import random
import shutil

import pytest

from backbox_host.board.flashing import FlashResult, LinkError, board_files, flash
from backbox_host.board.link import ports
from backbox_host.common.errors import BackboxError, InputError
from host.board.flashing.fake_chip import PICO, PICO2
from host.board.flashing.samples import MAIN, read_tree, write_tree

pytestmark = pytest.mark.usefixtures("firmware")

EXTRA = {"machine.tab": bytes(range(256)) * 4}
USERS = {"saved/audits": b"\x00\x01", "boot.py": b"", "my notes.txt": b"left EOS", "lib/driver.mpy": b"M"}
OLD = {
    "main.py": MAIN + b"# older\n",
    "machine.tab": b"older",
    "rules.mpy": b"older",
    "backbox/__init__.mpy": b"older",
    "backbox/reflex/scan/inner.mpy": b"a folder would hide scan.mpy",
    "backbox/source file.py": b"older",
}


def run(board, extra=EXTRA, said=None):
    try:
        return flash(extra, board.port, None, [].append if said is None else said.append)
    finally:
        board.settle()


@pytest.mark.parametrize(("identity", "chip"), [(PICO, "pico"), (PICO2, "pico2")])
def test_an_empty_board(make_board, identity, chip):
    board = make_board(**identity)
    files = board_files(EXTRA, chip)
    assert run(board) == FlashResult(board.port, chip, "1.28.0", copied=tuple(files), unchanged=())
    assert read_tree(board.chip.root) == files
    assert board.chip.restarts == 1


def test_the_board_is_found_by_usb_id(board, monkeypatch):
    monkeypatch.setattr(ports, "board_ports", lambda: [board.port])
    assert flash(EXTRA, None, None, print).port == board.port


def test_no_board():
    with pytest.raises(BackboxError, match="no board found"):
        flash(EXTRA, None, None, print)


def test_a_later_micropython(make_board):
    assert run(make_board(version=(1, 29, 1, "preview"))).micropython == "1.29.1"


def test_a_large_file(board):
    table = random.Random(1).randbytes(120_000)
    run(board, {"machine.tab": table})
    assert (board.chip.root / "machine.tab").read_bytes() == table


def test_stale_files_go_and_the_users_stay(board):
    write_tree(board.chip.root, OLD | USERS)
    run(board)
    assert read_tree(board.chip.root) == board_files(EXTRA, "pico") | USERS
    assert not (board.chip.root / "backbox/reflex/scan").exists()


def test_only_what_differs_is_copied(board):
    write_tree(board.chip.root, board_files({"machine.tab": EXTRA["machine.tab"][::-1]}, "pico"))
    result = run(board)
    assert result.copied == ("machine.tab",)
    assert result.unchanged == ("backbox/__init__.mpy", "backbox/reflex/scan.mpy", "code.bin", "main.py")
    assert board.chip.written == ["machine.tab"]


def test_a_board_that_is_up_to_date_is_only_restarted(board):
    write_tree(board.chip.root, board_files(EXTRA, "pico"))
    assert (run(board).copied, board.chip.written, board.chip.restarts) == ((), [], 1)


@pytest.mark.parametrize(("earlier", "backup"), [({}, "main.py.bak"), ({"main.py.bak": b"first"}, "main.py.bak2")])
def test_a_foreign_main_is_kept(board, earlier, backup):
    write_tree(board.chip.root, {"main.py": b"blink()"} | earlier)
    run(board, said=(said := []))
    assert read_tree(board.chip.root) == board_files(EXTRA, "pico") | earlier | {backup: b"blink()"}
    assert f"Kept the board's own main.py as {backup}" in said


def test_source_that_would_hide_the_rules_gets_a_warning(board):
    write_tree(board.chip.root, {"rules.py": b"mine"})
    run(board, {"rules.py": b"POINTS = 10"}, said := [])
    assert any(line.startswith("Warning: the board will import its own rules.py") for line in said)
    assert (board.chip.root / "rules.py").read_bytes() == b"mine"


@pytest.mark.parametrize("before", [OLD, {"main.py": b"blink()"}], ids=["older", "foreign"])
def test_a_cut_at_any_step_is_safe_and_the_next_flash_completes(board, before):
    chip = board.chip
    after = board_files(EXTRA, "pico") | USERS | ({} if before is OLD else {"main.py.bak": b"blink()"})
    write_tree(chip.root, before | USERS)
    run(board)
    outcomes = []
    for step in range(1, chip.steps + 1):
        shutil.rmtree(chip.root)
        write_tree(chip.root, before | USERS)
        chip.cut_at = chip.steps + step
        try:
            run(board)
        except LinkError:
            assert chip.steps == chip.cut_at
        left = read_tree(chip.root)
        assert USERS.items() <= left.items()
        if "main.py" in left:
            assert left in (before | USERS, after), f"step {step} left a mixture that boots"
        outcome = "idle" if "main.py" not in left else "new" if left == after else "old"
        if outcome not in outcomes[-1:]:
            outcomes.append(outcome)
        run(board)
        assert read_tree(chip.root) == after
    assert outcomes == ["old", "idle", "new"]


@pytest.mark.parametrize(
    ("identity", "message"),
    [
        ({"version": (1, 27, 0, "")}, r"runs MicroPython 1\.27\.0, and Backbox needs 1\.28 or later\. Hold BOOTSEL"),
        ({"version": (1, 9, 4)}, r"runs MicroPython 1\.9\.4, and Backbox needs 1\.28"),
        ({"version": (2, 0, 0, ""), "mpy": 0x1007}, r"loads \.mpy version 7\.0, and Backbox compiles to 6\.3"),
        ({"mpy": 0x1206}, r"loads \.mpy version 6\.2"),
        (PICO2 | {"machine": "Raspberry Pi Pico2 with RP2350-RISCV", "mpy": 0x2F06}, "built for RISC-V"),
        ({"mpy": 0x0306}, r"built for another architecture.*armv6m"),
    ],
)
def test_a_wrong_micropython_is_refused_and_restarted_untouched(make_board, identity, message):
    board = make_board(**identity)
    write_tree(board.chip.root, OLD)
    with pytest.raises(BackboxError, match=message):
        run(board)
    assert (read_tree(board.chip.root), board.chip.restarts) == (OLD, 1)


def test_another_kind_of_board(make_board):
    board = make_board(machine="Generic module with ESP32")
    board.chip.boot = board.chip.mem32.clear
    with pytest.raises(BackboxError, match="is not a Pico or a Pico 2: it says 'Generic module with ESP32'"):
        run(board)
    assert not any(board.chip.mem32.values())


def test_a_syntax_error_does_not_stop_the_machine(board):
    with pytest.raises(InputError, match=r"rules\.py:1: SyntaxError"):
        run(board, {"rules.py": b"def ("})
    assert board.connections == 0


def test_files_that_cannot_fit_leave_the_old_firmware(board):
    write_tree(board.chip.root, OLD)
    board.chip.free_blocks = 1
    with pytest.raises(BackboxError, match=r"is full: .* need 54\.\d kB and there is room for 28\.7 kB.*Nothing was"):
        run(board, {"machine.tab": bytes(50_000)})
    assert read_tree(board.chip.root) == OLD


def test_a_filesystem_that_fills_up_leaves_an_idle_board(board):
    write_tree(board.chip.root, OLD)
    board.chip.writable_bytes = 500
    with pytest.raises(BackboxError, match=r"filesystem is full\. Remove files.*coils off"):
        run(board)
    assert "main.py" not in read_tree(board.chip.root)


@pytest.mark.parametrize(("written", "named"), [("machine.tab", "machine.tab"), ("backbox-main.new", "main.py")])
def test_a_file_that_reads_back_wrong_is_never_booted(board, written, named):
    board.chip.corrupts = written
    with pytest.raises(BackboxError, match=f"{named} reads back wrong"):
        run(board)
    assert "main.py" not in read_tree(board.chip.root)
