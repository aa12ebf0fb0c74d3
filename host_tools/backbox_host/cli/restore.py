"""Replace a board's credits, high scores, audits and settings with those of a backup."""

import argparse
from pathlib import Path

from backbox_host.board.link import Board
from backbox_host.board.link.health import NOT_KEPT
from backbox_host.cli.output import PORT_HELP, show
from backbox_host.common.errors import InputError, located
from backbox_host.common.saved_data import read_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--force", action="store_true", help="restore the backup of a machine with another name")


def run(options: argparse.Namespace) -> int:
    name, data = read_backup(options.file)
    with Board(options.port) as board:
        if name != board.machine.name and not options.force:
            what = f"a backup of {name!r}, and the board is {board.machine.name!r}. Add --force if that is meant."
            raise InputError(located(options.file, None, what))
        board.restore(data)
        lines = [f"Restored {board.machine.name} from {options.file}."]
        if data.get("wear") and board.wear() is None:
            lines.append(f"The switches' wear was left out. {NOT_KEPT}")
    show(options, {"machine": board.machine.name}, lines)
    return 0
