"""Measure each speed target beside its baseline."""

import argparse

from backbox_host.board.bare_board_test.figure import Figure
from backbox_host.board.flashing.chips import CHIPS
from backbox_host.cli.output import columns, say, show
from backbox_host.common.errors import InputError

_BOTH = ("pico2", "pico")
_CHIPS_OF = {"chip": _BOTH, "game": _BOTH, "sensing": _BOTH, "imported": ("pico2",)}
_PARTS = (*_CHIPS_OF, "replay", "simulator", "commands")
_HEADINGS = {
    "chip": ("Emulated {}", "Polling loop"),
    "game": ("Emulated {}, in the demo game", "Baseline"),
    "sensing": ("Emulated {}, with current sensing", "Baseline"),
    "imported": ("Emulated {}, in an imported game", "Baseline"),
    "replay": ("This computer", "MPF"),
    "simulator": ("This computer", "Baseline"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=_PARTS, action="append", help="run just this part; may be repeated")
    parser.add_argument("--chip", choices=CHIPS, help="emulate just this chip, not both")
    parser.add_argument("--quick", action="store_true", help="shorter runs and no large inputs, for a first look")


def _measure(part: str, chip: str, scale: float) -> list[Figure]:
    from backbox_host.emulator.bench import in_simulator, on_chip, on_host

    if part == "chip":
        return on_chip.chip_figures(chip, scale)
    if part == "game":
        return on_chip.game_figures(chip, scale)
    if part == "sensing":
        return on_chip.sensing_figures(chip, scale)
    if part == "imported":
        return on_chip.imported_figures(chip, scale)
    if part == "simulator":
        return in_simulator.simulator_figures(60 * scale)
    return on_host.replay_figures(scale)


def _row(figure: Figure) -> tuple[str, ...]:
    return *figure.cells(), "" if figure.met else "MISSED"


def _commands(quick: bool) -> tuple[list[Figure], dict[str, str], list[str]]:
    """Its figures, why each row that has none was not timed, and its lines."""
    from backbox_host.emulator.bench.commands.table import timed_table

    sections, notes = timed_table(quick, say)
    rows = [row for section in sections.values() for row in section]
    lines = []
    for heading, section in sections.items():
        lines += [
            *columns([(heading, "Usual", "Large", "Growth", "Target", ""), *(row.cells() for row in section)]),
            "",
        ]
    lines += [*notes, *(f"NOT TIMED: {row.label}. {row.why_not}" for row in rows if row.why_not), ""]
    figures = [figure for row in rows for figure in row.figures()]
    return figures, {row.key: row.why_not for row in rows if row.why_not}, lines


def _part(part: str, chip: str, quick: bool) -> tuple[list[Figure], dict[str, str], list[str]]:
    if part == "commands":
        return _commands(quick)
    figures, (title, baseline) = _measure(part, chip, 0.2 if quick else 1), _HEADINGS[part]
    heading = (title.format(CHIPS[chip].title if chip else ""), "Backbox", baseline, "Target", "")
    return figures, {}, [*columns([heading, *map(_row, figures)]), ""]


def run(options: argparse.Namespace) -> int:
    figures: dict[str, object] = {}
    skipped: dict[str, str] = {}
    lines: list[str] = []
    met = True
    if options.chip == "pico" and "imported" in (options.only or ()):
        raise InputError("Only a Pico 2 has room for the imported game. Leave out --chip, or --only imported.")
    for part in options.only or _PARTS:
        chips = (options.chip,) if options.chip and part in _CHIPS_OF else _CHIPS_OF.get(part, ("",))
        if options.chip and options.chip not in _CHIPS_OF.get(part, _BOTH):
            skipped[part] = "Only a Pico 2 has room for it."
            lines += [f"NOT MEASURED: {part}. {skipped[part]}", ""]
            continue
        errors = []
        for chip in chips:
            chip_title, prefix = CHIPS[chip].title if chip else "", "pico2_" if chip == "pico2" else ""
            what = f"{part}, on the {chip_title}" if chip else part
            say(f"Measuring: {what} ...")
            try:
                measured, untimed, table = _part(part, chip, options.quick)
            except InputError as error:
                errors.append(error)
                skipped[prefix + part] = str(error)
                lines += [f"NOT MEASURED: {what}. {error}", ""]
                continue
            met = met and all(figure.met for figure in measured)
            for figure in measured:
                figures[prefix + figure.key] = figure.as_json() | {"part": part, "chip": chip or None}
            skipped |= untimed
            lines += table
        if options.only and len(errors) == len(chips):
            raise errors[0]
    show(options, {"figures": figures, "skipped": skipped}, lines[:-1])
    return 0 if met else 1
