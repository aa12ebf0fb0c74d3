"""`backbox test-board`, run as a user would against an emulated chip, and held to what the emulator saw at the pins."""

import json
import shutil
from functools import partial
from pathlib import Path
from statistics import median

import pytest

from backbox.reflex import reasons
from backbox_host.board.bare_board_test import judging, plan
from backbox_host.board.flashing import Repl, board_files
from backbox_host.cli import main
from backbox_host.common import bundle
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.server import ChipServer
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.keys.values import HEADER_GPIOS
from backbox_host.machine.reader import load_machine
from support.on_chip import powered_on, require_image
from support.sample_machines import bench

pytestmark = pytest.mark.chip

SAVED = {f"saved/{path.name}": path.read_bytes() for path in Path(__file__).parents[1].glob("released/45f355d/saved/*")}


def command(chip, *words):
    return ChipServer(chip).serve(lambda url: main(["test-board", "--yes", "--port", url, *words]))


def blank(chip_name="pico2"):
    require_image(chip_name)
    return EmulatedChip({}, chip=chip_name)


def edges_driven(chip):
    """The times at which the chip drives each pin high, and low again."""
    edges = {}
    for pin in HEADER_GPIOS:
        chip.watch(pin, partial(lambda pin, _: edges.setdefault(pin, []).append(chip.now_us), pin))
    return edges


def test_a_blank_board_passes_with_the_figures_that_its_pins_show(chip_name, capsys):
    chip = blank(chip_name)
    chip.stall_flash(45_000, 400)
    edges = edges_driven(chip)
    assert command(chip, "--json") == 0
    result = json.loads(capsys.readouterr().out)
    values = {key: figure["value"] for key, figure in result["figures"].items()}
    assert (result["passed"], result["chip"], list(values)) == (True, chip_name, list(judging.ROWS))
    assert edges.keys() == set(plan.PINS)

    rises = edges[plan.COIL][::2]
    presses = [time for time in edges[plan.BUTTON][1::2] if time < rises[-1]]
    latencies = [min(rise for rise in rises if rise > time) - time for time in presses]
    taps = latencies[3:33] + latencies[36:]  # each round begins with three longer presses
    assert len(taps) == 60
    assert max(value for key, value in values.items() if "worst" in key) == pytest.approx(max(taps), abs=0.2)
    assert values["flip_median_us"] == pytest.approx(median(taps[:10] + taps[30:40]), abs=0.2)
    longest_us = max(off - on for on, off in zip(rises, edges[plan.COIL][1::2], strict=True))
    assert values["longest_pulse_us"] == pytest.approx(longest_us, abs=2)
    assert 45 <= values.pop("flash_stall_ms") <= 55

    emulated = json.loads(judging.EMULATED.read_text())[chip_name]
    # These depend on where in a scan a few presses fall, and on what else is going on then.
    slack = {"scan_jitter_us": 100, "pulse_error_us": 500, "hold_error_us": 100}
    stale = [key for key in values if values[key] != pytest.approx(emulated.get(key), rel=0.15, abs=slack.get(key, 0))]
    assert not stale, f"measure {judging.EMULATED.name} again, with as many rounds as on a real board: {values}"


def test_a_flashed_board_keeps_every_byte_at_every_moment_and_starts_again(chip_name, capsys):
    machine = load_machine("demo")
    wired = powered_on(machine, board_files(machine_files(machine), chip_name) | SAVED, chip=chip_name)
    chip = wired.chip
    for switch in machine.ball_devices["trough"].switches:
        wired.set_contact(switch, True)
    wired.boot()
    first_megabyte = partial(chip.read_memory, 0x10000000, 0x100000)
    before, filesystem, was_whole = first_megabyte(), chip.filesystem(), []
    chip.watch_flash(lambda: was_whole.append(chip.filesystem() == filesystem))
    assert command(chip) == 0
    report = capsys.readouterr().out
    assert (report.count(" pass\n"), report.splitlines()[-1]) == (len(judging.ROWS), "PASSED")
    chip.run_until(lambda: len(chip.resets_us) == 2, 1e6, "restart")
    wired.boot()
    assert (set(was_whole), first_megabyte() == before) == ({True}, True)
    assert not any(wired.edges_us.values())
    assert chip.scratch(1) == reasons.INTERRUPTED  # and no fault of the test's making


LATENCIES = {key for key in judging.ROWS if key.startswith("flip")}
MUTANTS = {
    "guard": ("board/programs.py", "    mov(pins, null)\n", "    nop()\n", {"guard_cut_off_us"}),
    "button's interrupt": ("board/button_interrupt.py", "    if words[BUTTONS]:\n", "    if False:\n", LATENCIES),
    "gate's longest pulse": ("reflex/gate.py", "if pulse > longest:", "if pulse > 999:", {"longest_pulse_us"}),
    "silent loop's shutdown": ("board/interrupts.py", "s[SILENT_SCANS] += 1", "pass", {"silent_loop_ms"}),
    "watchdog": ("board/main_loop.py", "WDT(timeout=_WATCHDOG_MS)", "WDT(timeout=8000)", {"watchdog_ms"}),
}


@pytest.fixture
def change_firmware(tmp_path, monkeypatch):
    def change(file, old, new):
        package = shutil.copytree(bundle.FIRMWARE_PACKAGE, tmp_path / "backbox")
        source = (package / file).read_text()
        assert source.count(old) == 1
        (package / file).write_text(source.replace(old, new))
        monkeypatch.setattr(bundle, "FIRMWARE_PACKAGE", package)

    return change


@pytest.mark.parametrize(
    "part", [*list(MUTANTS)[:2], *(pytest.param(part, marks=pytest.mark.slow) for part in list(MUTANTS)[2:])]
)
def test_it_fails_without_the(part, change_firmware, capsys):
    *change, expected = MUTANTS[part]
    change_firmware(*change)
    assert command(blank(), "--json") == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["passed"], result["not_measured"], result["problem"]) == (False, [], None)
    assert {key for key, figure in result["figures"].items() if not figure["met"]} == expected


def test_a_firmware_that_dies_fails_with_its_traceback(change_firmware, capsys):
    change_firmware("board/sampler.py", "        time.sleep_us(300)\n", "        raise OSError(77)\n")
    assert command(blank()) == 1
    report = capsys.readouterr().out
    assert ("sampler.py" in report, "OSError: 77" in report) == (True, True)
    assert (report.count("NOT MEASURED"), report.splitlines()[-1][:6]) == (len(judging.ROWS), "FAILED")


PULLED_DOWN = dict.fromkeys((11, 12, 17, 18, 19, 21, 22), False)
MAIN_BOARD = "is on the main board"


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ({11: False, 12: False, 20: True}, MAIN_BOARD),
        (PULLED_DOWN | {20: False, 2: False, 3: True}, MAIN_BOARD),  # on USB power alone, with a button closed
        ({27: False}, "wired to GPIO 27"),
        ({11: False, 12: False, 2: True, 28: True}, "wired to GPIO 28"),  # a breadboard is not the main board
    ],
    ids=["main board", "main board on USB", "driver", "breadboard"],
)
def test_it_refuses_before_it_drives_a_pin(levels, message, capsys):
    chip = blank()
    for pin, level in levels.items():
        chip.drive(pin, level)
    edges = edges_driven(chip)
    assert command(chip, "--json") == 1
    chip.run_until(lambda: chip.resets_us, 1e6, "restart")
    printed = capsys.readouterr()
    assert (message in printed.err, printed.out, edges) == (True, "", {})


@pytest.mark.parametrize("last_heard", ['"open", "/backbox/board/boot', '"too_long"'], ids=["loading", "measuring"])
def test_after_ctrl_c_the_board_starts_again_as_it_was(last_heard, monkeypatch):
    wired = powered_on(bench(), chip="pico2")
    wired.boot()
    chip, before, read_line = wired.chip, wired.chip.filesystem(), Repl.read_line

    def interrupted(*arguments):
        if last_heard in (line := read_line(*arguments)):
            raise KeyboardInterrupt
        return line

    monkeypatch.setattr(Repl, "read_line", interrupted)
    assert command(chip) == 130
    chip.run_until(lambda: chip.resets_us, 10e6, "restart")
    wired.boot()
    assert (chip.filesystem() == before, chip.scratch(1)) == (True, reasons.INTERRUPTED)
