"""Watch a bundled table play a game, with no hardware."""

import argparse
from pathlib import Path

from backbox_host.cli import sim
from backbox_host.cli.output import MACHINE_HELP
from backbox_host.machine.reader import load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", nargs="?", default="demo", help=f"{MACHINE_HELP} (default: demo)")
    parser.add_argument("--html", metavar="OUT", type=Path, help="write a page that plays the game back")


def run(options: argparse.Namespace) -> int:
    defaults = argparse.ArgumentParser()
    sim.add_arguments(defaults)
    status = sim.run(defaults.parse_args([], options))
    if not options.html and not options.json and load_machine(options.machine).table:
        print("To watch it, add --html demo.html and open that in a browser.")
    return status
