"""Let an automatic player play a simulated table, with the firmware in the loop."""

import argparse
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from backbox_host.cli.output import EVENTS_HELP, MACHINE_HELP, Progress, positive, say, show
from backbox_host.cli.summary import summary
from backbox_host.errors import InputError
from backbox_host.files.overwriting import files_of, spare_sources
from backbox_host.machines.model import MODES
from backbox_host.machines.reader import in_mode, load_machine
from backbox_host.playfield.frame import Frame
from backbox_host.traces import TraceWriter
from backbox_host.traces.output_file import replacing

_LONGEST_GAME_S = 1800
_ENDLESS = 10**9


@contextmanager
def _until_interrupted() -> Iterator[threading.Event]:
    """Ctrl-C and SIGTERM set the event, so that the run ends between two steps with its trace whole."""
    stop = threading.Event()
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--machine", metavar="M", default="demo", help=MACHINE_HELP)
    parser.add_argument("--mode", choices=MODES, help="in place of the machine file's own")
    parser.add_argument("--games", metavar="N", type=int, help="games, or on a whitewood balls (default: 1)")
    parser.add_argument("--seconds", metavar="S", type=positive(float), help="stop after this much play")
    parser.add_argument("--seed", metavar="K", type=int, default=1)
    parser.add_argument("--fault", metavar="KIND:DEVICE[@S]", action="append", default=[], help="inject a fault")
    parser.add_argument("--trace", metavar="OUT", type=Path, help="write the raw contacts as a trace")
    parser.add_argument("--html", metavar="OUT", type=Path, help="write a page that plays the run back")
    parser.add_argument("--events", action="store_true", help=EVENTS_HELP)
    parser.add_argument("--serve", metavar="PORT", type=int, help="play in real time, as a board on this loopback port")
    parser.add_argument("--speed", metavar="X", type=positive(float), help="with --serve: times real time")


def run(options: argparse.Namespace) -> int:
    from backbox_host.link.serving import Server
    from backbox_host.pictures.playback import playback_page
    from backbox_host.playfield.injection import parse_fault
    from backbox_host.playfield.simulation import FRAME_US, Simulation

    machine = in_mode(load_machine(options.machine), options.mode)
    if machine.mode == "lisy" and options.serve is None:
        raise InputError("In LISY mode only MPF can run a game. Add --serve PORT, or --mode standalone.")
    fewest, usual = (1, 1) if options.serve is None else (0, _ENDLESS)
    if options.games is not None and not fewest <= options.games < _ENDLESS:
        remedy = f"Use 1 to {_ENDLESS - 1:,}, or 0 with --serve for a machine that nobody plays."
        raise InputError(f"--games is {options.games}. {remedy}")
    if options.speed and options.serve is None:
        raise InputError("--speed goes with --serve. Without that it plays as fast as it can, so leave --speed out.")
    spare_sources({"--trace": options.trace, "--html": options.html}, files_of(options.machine, machine))
    faults = [parse_fault(text, machine) for text in options.fault]
    with ExitStack() as stack:
        trace = TraceWriter(stack.enter_context(replacing(options.trace))) if options.trace else None
        page = stack.enter_context(replacing(options.html)) if options.html else None
        progress = stack.enter_context(Progress("Playing"))
        games = usual if options.games is None else options.games
        longest_s = options.seconds or _LONGEST_GAME_S * (games or _ENDLESS)
        simulation = Simulation(machine, options.seed, games, faults, trace)
        simulation.run.totals_only = not options.json
        if options.events:
            simulation.run.keep_events()
        if options.serve is None:
            steps = simulation.play(longest_s)
        else:
            server = Server(simulation, options.serve, options.speed or 1)
            say(f"Serving {machine.name} on {server.url} until Ctrl-C. Try: backbox console --port {server.url}")
            stop = stack.enter_context(_until_interrupted())
            steps = server.run(
                lambda: stop.is_set() or simulation.visitor.finished or simulation.now_us >= longest_s * 1e6
            )
        frames: list[Frame] = []
        for _ in steps:
            if options.serve is None:
                progress(simulation.now_us / 1e6 / longest_s if options.seconds else simulation.visitor.progress)
            if page and simulation.now_us >= FRAME_US * (len(frames) + 1):
                frames.append(simulation.frame())
        report = simulation.finish()
        if page:
            page.write(playback_page(machine, frames, report))
    lines = [] if options.json else list(summary(report))
    hung = not report["finished"] and not options.seconds and options.serve is None
    if hung:
        lines.append(f"Gave up after {report['simulated_s']:,.0f} s: the games never ended.")
        lines.append("If the ball was still in play, make the table drain sooner, or set the length with --seconds.")
    if report["escapes"]:
        lines.append(f"{report['escapes']} balls left the table other than by the drain.")
    if options.html:
        lines.append(f"Open {options.html} in a browser to watch it.")
    show(options, report, lines)
    return 1 if report["faults"] or report["escapes"] or hung else 0
