"""Test switches and coils from a web page, on this computer or a phone."""

import argparse
import sys
import threading
from contextlib import ExitStack, suppress

from backbox_host.cli.output import PORT_HELP, say, show
from backbox_host.diagnostics.console.address import (
    EVERYWHERE,
    LOOPBACK,
    is_loopback,
    own_addresses,
    parse_listen,
    reachable_at,
)

_OPEN_TO_OTHERS = (
    "The console is open to the network, and is not encrypted. Anyone who has its address, or can watch the "
    "network's traffic, can fire coils. Use it only on a network that you trust."
)
_ONLY_HERE = f"Only this computer can open the console. For a phone, add --listen {EVERYWHERE}."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--machine", metavar="M", help="a real board's machine file, to show its slides and pictures")
    parser.add_argument(
        "--listen", metavar="HOST[:PORT]", default=LOOPBACK, help=f"{EVERYWHERE} lets a phone in; default {LOOPBACK}"
    )


def notice(address: str) -> str:
    return _ONLY_HERE if is_loopback(address) else _OPEN_TO_OTHERS


def run(options: argparse.Namespace) -> int:
    from backbox_host.board.link import Board
    from backbox_host.board.link.channel import OtherMachine
    from backbox_host.diagnostics.console.board_thread import BoardThread
    from backbox_host.diagnostics.console.page import console_page
    from backbox_host.diagnostics.console.server import Server
    from backbox_host.machine.reader import load_machine

    host, port = parse_listen(options.listen)
    server = None
    with ExitStack() as stack:
        while True:
            with suppress(OtherMachine), Board(options.port) as board:
                at_hand = None if options.machine is None else load_machine(options.machine)
                if at_hand and (board.is_simulator or not board.machine.dmd):
                    say("--machine is not used: it is only for a real board with a dot-matrix display.")
                board_thread = BoardThread(board, at_hand)
                page = console_page(board.machine, board.is_simulator, any(board_thread.sound_files))
                if server:
                    server.offered = (page, board_thread)
                    say(f"The machine has changed. The page now shows {board.machine.name}.")
                else:
                    server = stack.enter_context(Server(host, port, page, board_thread).running())
                    urls = [server.url(address) for address in reachable_at(server.address, own_addresses())]
                    say(f"{notice(server.address)} Ctrl-C stops it.")
                    show(options, {"urls": urls}, urls)
                    sys.stdout.flush()
                board_thread.run(threading.Event())
                return 0
