"""Start a machine of your own: a small one that plays, with rules and a test."""

import argparse
import shlex
from pathlib import Path

from backbox_host.cli.output import show
from backbox_host.machine.starter import MACHINE_FILE, write_starter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dir", metavar="DIR", type=Path, help="the folder to write into; it names the machine")


def run(options: argparse.Namespace) -> int:
    files = [str(path) for path in write_starter(options.dir)]
    machine = str(options.dir / MACHINE_FILE)
    lines = [f"Wrote {file}" for file in files]
    lines.append(f"Watch it play: backbox sim --machine {shlex.quote(machine)} --html game.html")
    lines.append(f"Test its rules: pytest {shlex.quote(str(options.dir))}")
    show(options, {"machine": machine, "files": files}, lines)
    return 0
