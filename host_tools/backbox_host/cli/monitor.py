"""Show switch edges as they happen."""

import argparse
import sys
from dataclasses import asdict

from backbox_host.cli.output import EVENTS_HELP, PORT_HELP, positive, say, show
from backbox_host.common.errors import InputError
from backbox_host.machine.reader import load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument("--seconds", metavar="S", type=positive(float), help="stop after this long, not at Ctrl-C")
    parser.add_argument("--quiet", action="store_true", help="do not beep")
    parser.add_argument("--events", action="store_true", help=f"{EVENTS_HELP}, as worked out from the edges")
    parser.add_argument("--machine", metavar="M", help="with --events: the board's machine file, for its rules")


def run(options: argparse.Namespace) -> int:
    from backbox_host.board.link import Board
    from backbox_host.board.live.event_follower import Follower
    from backbox_host.board.live.fault_watcher import FaultWatcher
    from backbox_host.board.live.listening import Listener, listen
    from backbox_host.board.live.monitor import Monitor

    if options.machine and not options.events:
        raise InputError("--machine goes with --events. The board knows its own switches, so leave --machine out.")
    machine = load_machine(options.machine) if options.machine else None
    out = None if options.json else sys.stdout
    with Board(options.port) as board:
        beep = sys.stdout.isatty() and not options.quiet
        monitor = Monitor(board.machine, out, beep)
        follower = Follower(board, machine, out, say) if options.events else None
        watcher = FaultWatcher(board, out) if board.machine.board.current_sense else None
        listeners: list[Listener] = [each for each in (monitor, follower, watcher) if each]
        say(f"Watching {board.machine.name}. Ctrl-C ends it.")
        heard = listen(board, listeners, options.seconds, say)
        if watcher and heard.link_up:
            watcher.catch_up()
        result = {"machine": board.machine.name, **asdict(heard), "switches": monitor.switches()}
    if follower:
        result |= {"events": follower.events, "warnings": follower.doubts}
    if watcher:
        result |= {"faults": watcher.faults}
    hits = sum(switch["hits"] for switch in monitor.switches().values())
    show(options, result, [f"Hits: {hits:,}. Raw edges: {heard.edges:,}. Dropped: {heard.dropped:,}."])
    return 0
