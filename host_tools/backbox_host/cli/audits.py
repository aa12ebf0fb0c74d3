"""Give a board's earnings and other audits, since the last clearing and for life."""

import argparse
from pathlib import Path

from backbox_host.board.link import Board
from backbox_host.board.link.bookkeeping import Audit
from backbox_host.cli.output import PORT_HELP, columns, show
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import require_free
from backbox_host.common.spreadsheet import spreadsheet

_IN_CSV = ("name", "label", "unit", "since_clearing", "life")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="also write them to FILE, for a spreadsheet")
    parser.add_argument("--force", action="store_true", help="replace FILE if it is there")


def _table(audits: list[Audit]) -> list[str]:
    rows = [
        ("", "Since clearing", "For life"),
        *((row.label, row.since_clearing_text, row.life_text) for row in audits),
    ]
    width = max(len(text) for row in rows for text in row[1:])
    return columns([(label, since.rjust(width), life.rjust(width)) for label, since, life in rows])


def run(options: argparse.Namespace) -> int:
    if options.csv:
        require_free(options.csv, options.force)
    with Board(options.port) as board:
        audits = list(board.bookkeeping.audits())
    figures = [{key: getattr(audit, key) for key in _IN_CSV} for audit in audits]
    if options.csv:
        with replacing(options.csv) as file:
            file.write(spreadsheet([_IN_CSV, *(list(row.values()) for row in figures)]))
    show(options, {"machine": board.machine.name, "audits": figures}, [board.machine.name, *_table(audits)])
    return 0
