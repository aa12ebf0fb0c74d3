"""Say why a board last shut down. One whose firmware has stopped is restarted."""

import argparse

from backbox_host.cli.output import PORT_HELP, show
from backbox_host.flashing import Repl
from backbox_host.link import Board, LinkLost
from backbox_host.link.ports import find_port

_ASK = "from backbox.board import last_words as w\nprint(w.this_run(), w.last_run())"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)


def run(options: argparse.Namespace) -> int:
    try:
        with Board(options.port) as board:
            state = board.state()
        this_run, last_run = state["shutdown"], state["last_shutdown"]
    except LinkLost:
        with Repl(options.port or find_port()) as repl:
            this_run, last_run = (None if word == "None" else word for word in repl.exec(_ASK).split())
            repl.restart()
    this_run, last_run = (None if reason == "interrupted" else reason for reason in (this_run, last_run))
    lines = [f"This run: {this_run or 'no shutdown'}", f"The run before: {last_run or 'no shutdown'}"]
    show(options, {"shutdown": this_run, "last_shutdown": last_run}, lines)
    return 1 if this_run or last_run else 0
