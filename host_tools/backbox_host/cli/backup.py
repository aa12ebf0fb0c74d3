"""Copy a board's credits, high scores, audits and settings to a file."""

import argparse
from pathlib import Path

from backbox_host.board.link.backing_up import fetch_backup
from backbox_host.cli.output import PORT_HELP, show
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import require_free
from backbox_host.common.saved_data import backup_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--force", action="store_true", help="replace FILE if it is there")


def run(options: argparse.Namespace) -> int:
    require_free(options.file, options.force)
    with replacing(options.file) as file:
        name, data = fetch_backup(options.port)
        file.write(backup_text(name, data))
    show(options, {"machine": name}, [f"Backed up {name} to {options.file}."])
    return 0
