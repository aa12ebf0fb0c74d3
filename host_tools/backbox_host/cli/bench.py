"""Measure each speed target beside its baseline. The chip's part takes several minutes."""

import argparse
from dataclasses import asdict

from backbox_host.bench.figure import Figure
from backbox_host.cli.output import columns, say, show
from backbox_host.errors import InputError

_PARTS = ("chip", "game", "sensing", "replay", "simulator")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=_PARTS, action="append", help="run just this part; may be repeated")
    parser.add_argument("--quick", action="store_true", help="a fifth of the work, for a first look")


def _measure(part: str, scale: float) -> list[Figure]:
    from backbox_host.bench import in_simulator, on_chip, on_host

    if part == "chip":
        return on_chip.chip_figures("pico", scale)
    if part == "game":
        return on_chip.game_figures("pico", scale)
    if part == "sensing":
        return on_chip.sensing_figures("pico", scale)
    if part == "simulator":
        return in_simulator.simulator_figures(60 * scale)
    return on_host.replay_figures(scale)


def _amount(value: float | None, unit: str) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f} {unit}" if value >= 100 or value == int(value) else f"{value:.3g} {unit}"


def _row(figure: Figure) -> tuple[str, ...]:
    target = "-"
    if figure.at_most is not None:
        target = f"<= {_amount(figure.at_most, figure.unit)}"
    elif figure.at_least is not None:
        target = f">= {_amount(figure.at_least, figure.unit)}"
    amounts = (_amount(figure.value, figure.unit), _amount(figure.baseline, figure.unit))
    return figure.label, *amounts, target, "" if figure.met else "MISSED"


def run(options: argparse.Namespace) -> int:
    headings = {
        "chip": ("Emulated RP2040, 125 MHz", "Polling loop"),
        "game": ("The same, in the demo game", "Baseline"),
        "sensing": ("The first machine, with current sensing", "Baseline"),
        "replay": ("This computer", "MPF"),
        "simulator": ("This computer", "Baseline"),
    }
    figures: dict[str, object] = {}
    skipped: dict[str, str] = {}
    lines: list[str] = []
    met = True
    for part in options.only or _PARTS:
        say(f"Measuring: {part} ...")
        try:
            measured = _measure(part, 0.2 if options.quick else 1)
        except InputError as error:
            if options.only:
                raise
            skipped[part] = str(error)
            lines += [f"NOT MEASURED: {part}. {error}", ""]
            continue
        met = met and all(figure.met for figure in measured)
        figures |= {figure.key: asdict(figure) | {"met": figure.met, "part": part} for figure in measured}
        title, baseline = headings[part]
        lines += [*columns([(title, "Backbox", baseline, "Target", ""), *map(_row, measured)]), ""]
    show(options, {"figures": figures, "skipped": skipped}, lines[:-1])
    return 0 if met else 1
