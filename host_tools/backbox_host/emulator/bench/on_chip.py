"""The figures from the emulated chip."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from backbox_host.board.bare_board_test.figure import (
    FLIP_MEDIAN_US,
    FLIP_WORST_US,
    HEAP_FREE_KB,
    PULSE_ERROR_US,
    Figure,
)
from backbox_host.emulator.bench import imported_game
from backbox_host.emulator.bench.board_code import PROBES, baseline_files
from backbox_host.emulator.bench.full_machine import SPINNER, TARGETS, full_machine
from backbox_host.emulator.bench.power_on import everyday_files, power_on_figures
from backbox_host.emulator.bench.workout import KEPT_UP_BACKLOG, RUSH_EDGES_A_SECOND, Workout
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.lcd import Lcd
from backbox_host.emulator.wiring import Wired
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine

_Row = tuple[str, str, str, float | None, float | None]  # key, label, unit, at most, at least
_KICKER_WORST_US = {"pico": 1500, "pico2": 1000}
_FLIP_ROWS: tuple[_Row, ...] = (
    ("flip_median_us", "GPIO button to coil, median", "us", FLIP_MEDIAN_US, None),
    ("flip_worst_us", "GPIO button to coil, worst", "us", FLIP_WORST_US, None),
)
_LOAD_ROWS: tuple[_Row, ...] = (
    ("any_worst_us", "Either, worst, with the journal's writes", "us", 3000, None),
    ("unanswered", "Presses and bumps with no pulse", "", 0, None),
    ("pulse_error_us", "Pulse length error, worst", "us", PULSE_ERROR_US, None),
    ("spins_uncounted", "Spins miscounted at 250 a second", "", 0, None),
    ("storm_uncounted", "Hits lost at 500 edges a second", "", 0, None),
    ("storm_backlog", "Events still waiting just after that", "", 32, None),
    ("burst_uncounted", "Hits lost with every switch at once", "", 0, None),
    ("overflow_unreported", "Hits lost in an overflow and not reported", "", 0, None),
)
_ROOM_ROWS: tuple[_Row, ...] = (
    ("cpu_idle_percent", "CPU in the reflex, idle", "%", 10, None),
    ("cpu_play_percent", "CPU in the reflex, in play", "%", 30, None),
    ("idle_allocated_bytes", "Allocated while idle", "B", 0, None),
    ("heap_free_kb", "Heap free", "kB", None, HEAP_FREE_KB),
    ("boot_ms", "Power-on to first flip", "ms", 2000, None),
)


def _rush_rows(chip: str) -> tuple[_Row, ...]:
    rate = RUSH_EDGES_A_SECOND[chip]
    return (
        ("rush_backlog", f"Events waiting after {rate:,} edges a second", "", KEPT_UP_BACKLOG, None),
        ("rush_uncounted", "Hits lost in that rush", "", 0, None),
        ("rush_rate", "Edges handled each second in that rush", "", None, None),
    )


def _rows(chip: str) -> tuple[_Row, ...]:
    kicker = ("kicker_worst_us", "Chained switch to kicker coil, worst", "us", _KICKER_WORST_US[chip], None)
    return (*_FLIP_ROWS, kicker, *_LOAD_ROWS, *_rush_rows(chip), *_ROOM_ROWS)


def first_flip_ms(wired: Wired) -> float:
    """Presses a button as soon as the heartbeat starts, and lets go again."""
    flipper = next(iter(wired.machine.flippers.values()))
    wired.chip.run_until(lambda: len(wired.heartbeat_us) > 2, 5e6, "heartbeat")
    wired.set_contact(flipper.button, True)
    wired.chip.run_until(lambda: wired.edges_us[flipper.coil], 1e5, "flip")
    wired.set_contact(flipper.button, False)
    return wired.edges_us[flipper.coil][0] / 1000


def _probed_files(machine: MachineFile, chip: str) -> dict[str, bytes]:
    return PROBES.added_to(everyday_files(machine, chip), chip)


def _results(workout: Workout) -> dict[str, float]:
    results = workout.results
    return results | {"overflow_unreported": max(0, results["overflow_uncounted"] - results["overflow_reported"])}


def measure(chip: str, baseline: bool, seconds: float, current_sense: bool = False) -> dict[str, float]:
    machine = full_machine()
    machine = replace(machine, board=replace(machine.board, current_sense=current_sense))
    files = baseline_files(machine, chip) if baseline else _probed_files(machine, chip)
    wired = Wired(EmulatedChip(files, chip=chip), machine)
    boot_ms = first_flip_ms(wired)
    workout = Workout(wired, SPINNER, TARGETS)
    workout.run(seconds)
    results = _results(workout) | {"boot_ms": boot_ms}
    if baseline:
        results["cpu_idle_percent"] = results["cpu_play_percent"] = 100  # it is all one loop
    return results


def _booted(machine: MachineFile, chip_name: str) -> Wired:
    """With its trough full."""
    wired = Wired(EmulatedChip(_probed_files(machine, chip_name), chip=chip_name), machine)
    Lcd(wired.chip, machine.board, 0x27).plug_in()
    for switch in machine.ball_devices["trough"].switches:
        wired.set_contact(switch, True)
    wired.boot(9e6)
    return wired


def _begin_game(wired: Wired, *switches: str) -> None:
    for switch in switches:
        wired.set_contact(switch, True)
        wired.contact_at(wired.chip.now_us + 10_000, switch, False)
        wired.chip.run_for(40_000)
    PROBES.ask(wired.chip, "animate_every_led")


def measure_in_a_game(chip: str, seconds: float) -> dict[str, float]:
    """The demo, with its rules, its display, and its 200 LEDs animating. Idle is attract mode."""
    machine = load_machine("demo")
    wired = _booted(machine, chip)
    boot_ms = wired.chip.now_us / 1000
    targets = [name for name, switch in machine.switches.items() if switch.kind in ("rollover", "target")]
    workout = Workout(wired, "spinner_switch", targets)
    workout.run(seconds, lambda: _begin_game(wired, "coin_slot", "start_button"))
    return _results(workout) | {"boot_ms": boot_ms}


def in_an_imported_game(chip: str) -> Workout:
    """Once the modes that begin with a ball are running."""
    with TemporaryDirectory() as folder:
        wired = _booted(imported_game.imported_game(Path(folder)), chip)
    wired.chip.run_for(200_000)
    _begin_game(wired, "s_start")
    wired.chip.run_for(200_000)
    return Workout(wired, "", imported_game.TARGETS)


def chip_figures(chip: str, seconds: float) -> list[Figure]:
    ours, baseline = measure(chip, False, seconds), measure(chip, True, seconds)
    rows = _rows(chip)
    return [Figure(key, label, unit, ours[key], baseline[key], *limits) for key, label, unit, *limits in rows]


def _without_baseline(part: str, results: dict[str, float], rows: tuple[_Row, ...]) -> list[Figure]:
    return [Figure(f"{part}_{key}", label, unit, results[key], None, *limits) for key, label, unit, *limits in rows]


def game_figures(chip: str, seconds: float) -> list[Figure]:
    return _without_baseline("game", measure_in_a_game(chip, seconds), _rows(chip)) + power_on_figures(chip)


def sensing_figures(chip: str, seconds: float) -> list[Figure]:
    return _without_baseline("sensing", measure(chip, False, seconds, current_sense=True), _rows(chip))


def imported_figures(chip: str, seconds: float) -> list[Figure]:
    workout = in_an_imported_game(chip)
    workout.rush(seconds * 1e6, RUSH_EDGES_A_SECOND[chip])
    return _without_baseline("imported", workout.results, _rush_rows(chip))
