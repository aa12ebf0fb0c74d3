"""Measure the firmware on a bare Pico or Pico 2, and say whether it passes. The board's files stay as they are."""

import argparse
import platform
import sys
from importlib.metadata import version

from backbox_host.board.bare_board_test import judging, plan
from backbox_host.board.bare_board_test.procedure import observe
from backbox_host.board.flashing import decoded
from backbox_host.board.link import ports
from backbox_host.cli.output import PORT_HELP, columns, say, show
from backbox_host.common.errors import BackboxError, InputError

__test__ = False  # for pytest, which would go by this file's name

_WARNING = (
    "This stops whatever the board is running, and drives GPIO {}, {} and {}. ".format(*plan.PINS)
    + "A coil whose driver is on one of them would fire."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--yes", action="store_true", help="do not ask: nothing but USB is connected to the board")


def _ask(port: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(
            f"{_WARNING} There is no terminal to ask on. If only USB is connected to the board, add --yes."
        )
    say(f"{_WARNING}\nIs only USB connected to the board on {port}? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise BackboxError("The board was left alone. Disconnect all but its USB cable, and try again.")


def run(options: argparse.Namespace) -> int:
    port = options.port or ports.find_port()
    if not options.yes:
        _ask(port)
    seen = observe(port, say)
    figures = {figure.key: figure for figure in judging.figures(seen)}
    missing = [key for key in judging.ROWS if key not in figures]
    passed = not (seen.problem or missing) and all(figure.met for figure in figures.values())
    printed = decoded("\n".join(seen.printed))
    result = {
        "passed": passed,
        "figures": {key: figure.as_json() for key, figure in figures.items()},
        "not_measured": missing,
        "problem": seen.problem,
        "printed": printed,
        "chip": seen.board.chip.name,
        "micropython": seen.board.micropython,
        "clock_mhz": seen.clock_mhz,
        "rounds": seen.rounds,
    }
    rows = [
        (*figures[key].cells(), "pass" if figures[key].met else "FAIL")
        if key in figures
        else (label, "-", "-", "-", "NOT MEASURED")
        for key, (label, *_) in judging.ROWS.items()
    ]
    lines = [
        f"Backbox {version('backbox')} on {platform.system()}: test-board, {seen.rounds} rounds, on {port}",
        f"{seen.board.chip.title} at {seen.clock_mhz} MHz, MicroPython {seen.board.micropython}",
        "",
        *columns([("", "This board", "Emulated", "Limit", ""), *rows]),
        "",
        *([f"The test was cut short: {seen.problem}"] if seen.problem else []),
        *(["The board printed:", printed, ""] if printed else []),
        "PASSED" if passed else "FAILED. Please put all of this in a bug report.",
    ]
    show(options, result, lines)
    return 0 if passed else 1
