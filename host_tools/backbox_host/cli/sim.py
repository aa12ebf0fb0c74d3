"""Let an automatic player play a simulated machine, with the firmware in the loop."""

import argparse
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from backbox_host.cli.output import EVENTS_HELP, MACHINE_HELP, Progress, positive, say, show, warn
from backbox_host.cli.summary import summary
from backbox_host.common.errors import InputError
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import spare_sources
from backbox_host.machine.model import MODES, MachineFile
from backbox_host.machine.mpf_import.notes import some_of
from backbox_host.machine.reader import in_mode, load_machine
from backbox_host.machine.rules_file import switches_read
from backbox_host.machine.source_files import files_of
from backbox_host.simulation.playfield.frame import Frame
from backbox_host.traces import TraceWriter

_LONGEST_GAME_S = 1800
_ENDLESS = 10**9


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
    parser.add_argument(
        "--watch", action="store_true", help="with --serve: reload when the machine or its rules change"
    )


def _refuse_misuse(options: argparse.Namespace) -> None:
    if options.games is not None and not (options.serve is None) <= options.games < _ENDLESS:
        remedy = f"Use 1 to {_ENDLESS - 1:,}, or 0 with --serve for a machine that nobody plays."
        raise InputError(f"--games is {options.games}. {remedy}")
    if options.speed and options.serve is None:
        raise InputError("--speed goes with --serve. Without that it plays as fast as it can, so leave --speed out.")
    if options.watch and options.serve is None:
        raise InputError("--watch goes with --serve. Add --serve PORT, or leave --watch out.")
    if options.watch and (options.trace or options.html):
        raise InputError("--watch starts the machine afresh at each save, so it has no one run to write. Leave it out.")


def _load(options: argparse.Namespace) -> MachineFile:
    machine = in_mode(load_machine(options.machine), options.mode)
    if machine.mode == "lisy" and options.serve is None:
        raise InputError("In LISY mode only MPF can run a game. Add --serve PORT, or --mode standalone.")
    if options.html and not machine.table:
        raise InputError(f"{machine.name} has no [table] for --html to show. Add one, or leave --html out.")
    return machine


def _why_hung(machine: MachineFile, holders: list[str]) -> list[str]:
    if not holders:
        return ["If the ball was still in play, make the table drain sooner, or set the length with --seconds."]
    lines = [f"The rules were still holding a ball in {some_of(holders)}. Look for what should have let it go."]
    if read := switches_read(machine):
        lines.append(f"They read {some_of(read)}. If one rests closed on your machine, add --fault stuck:NAME.")
    return lines


def run(options: argparse.Namespace) -> int:
    from backbox.game.saved import Saved
    from backbox_host.board.link.simulator_server import Server
    from backbox_host.board.live.kept_pulses import KeptPulses
    from backbox_host.board.live.listening import stop_requests
    from backbox_host.board.live.reloading import Reloader, check_rules
    from backbox_host.common.saved_data import copy_of
    from backbox_host.simulation.pictures.playback import playback_page
    from backbox_host.simulation.playfield.injection import Fault, parse_fault
    from backbox_host.simulation.playfield.simulation import FRAME_US, Simulation

    _refuse_misuse(options)
    machine = _load(options)
    spare_sources({"--trace": options.trace, "--html": options.html}, files_of(options.machine, machine))
    games = (1 if options.serve is None else _ENDLESS) if options.games is None else options.games
    longest_s = options.seconds or _LONGEST_GAME_S * (games or _ENDLESS)

    for doubt in check_rules(machine) if options.watch else ():
        say(doubt)

    def simulate(
        machine: MachineFile, faults: list[Fault], trace: TraceWriter | None, saved: Saved | None
    ) -> Simulation:
        simulation = Simulation(machine, options.seed, games, faults, trace, saved)
        simulation.run.totals_only = not options.json
        if options.events:
            simulation.run.keep_events()
        return simulation

    with ExitStack() as stack:
        trace = TraceWriter(stack.enter_context(replacing(options.trace))) if options.trace else None
        page = stack.enter_context(replacing(options.html)) if options.html else None
        progress = stack.enter_context(Progress("Playing"))
        kept = None if options.serve is None else KeptPulses(options.machine)
        faults = [parse_fault(text, machine) for text in options.fault]
        simulation = simulate(machine, faults, trace, kept.saved() if kept else None)

        def reload(changed: MachineFile) -> Simulation:
            return simulate(changed, simulation.faults_for(changed), None, copy_of(simulation.run.machine.saver))

        def refuse(why: str) -> None:
            say(why)
            server.refuse_save(why)

        load = partial(_load, options)
        reloader = Reloader(options.machine, machine, load, reload, say, refuse) if options.watch else None
        if options.serve is None:
            steps = simulation.play(longest_s, options.seconds or _LONGEST_GAME_S)
        else:
            server = Server(simulation, options.serve, options.speed or 1)
            stops = stack.enter_context(stop_requests())  # so that the run ends between two steps, with its trace whole
            say(f"Serving {machine.name} on {server.url} until Ctrl-C. Try: backbox console --port {server.url}")
            if kept and kept.pulses_us:
                say(f"Tuned earlier, and still in use: {', '.join(kept.pulses_us)}. The console can reset each.")
            steps = server.run(lambda: stops or simulation.starter.finished or simulation.now_us >= longest_s * 1e6)
        frames: list[Frame] = []
        for _ in steps:
            if options.serve is None:
                progress(simulation.now_us / 1e6 / longest_s if options.seconds else simulation.starter.progress)
            if page and simulation.now_us >= FRAME_US * (len(frames) + 1):
                frames.append(simulation.frame())
            if kept:
                kept.keep(simulation.run.machine.saver.saved)
            if reloader and (reloaded := reloader.look(time.monotonic())):
                server.serve(simulation := reloaded)
        if kept:
            kept.keep(simulation.run.machine.saver.saved)
        report = simulation.finish() | warn(simulation.guesses() + simulation.run.slow_handlers())
        if page:
            page.write(playback_page(machine, frames, report))
    lines = [] if options.json else list(summary(report))
    hung = not report["finished"] and not options.seconds and options.serve is None
    if hung:
        lines.append(f"Gave up after {report['simulated_s']:,.0f} s: the games never ended.")
        lines += _why_hung(machine, simulation.holders())
    if report["escapes"]:
        lines.append(f"{report['escapes']} balls left the table other than by the drain.")
    if options.html:
        lines.append(f"Open {options.html} in a browser to watch it.")
    show(options, report, lines)
    return 1 if report["faults"] or report["escapes"] or hung else 0
