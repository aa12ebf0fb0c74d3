"""Let an automatic player play a simulated machine, with the firmware in the loop."""

import argparse
import json
import time
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from backbox_host.cli.output import EVENTS_HELP, MACHINE_HELP, Progress, positive, say, show, warn
from backbox_host.cli.summary import summary
from backbox_host.common.errors import InputError
from backbox_host.common.output_file import replacing
from backbox_host.common.overwriting import spare_sources
from backbox_host.machine.model import MODES, MachineFile
from backbox_host.machine.mpf_import.notes import some_of
from backbox_host.machine.reader import in_mode, load_machine
from backbox_host.machine.rules_file import rules_texts, switches_read
from backbox_host.machine.source_files import files_of
from backbox_host.simulation.batches.plan import Batch, batches_of
from backbox_host.simulation.playfield.faults import Fault
from backbox_host.simulation.playfield.frame import Frame
from backbox_host.traces import TraceWriter

_LONGEST_GAME_S = 1800
_ENDLESS = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--machine", metavar="M", default="demo", help=MACHINE_HELP)
    parser.add_argument("--mode", choices=MODES, help="in place of the machine file's own")
    parser.add_argument("--games", metavar="N", type=int, help="games, or on a whitewood balls (default: 1)")
    parser.add_argument("--in-a-row", action="store_true", help="play them on one machine, not in batches on all cores")
    parser.add_argument("--batch", metavar="B", type=positive(int), help="play only this batch of those games")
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
    if options.batch and (options.in_a_row or options.serve is not None):
        raise InputError("--in-a-row and --serve play no batches. Leave out --batch.")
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


def _batches(options: argparse.Namespace, machine: MachineFile, faults: list[Fault]) -> list[Batch]:
    """Whatever follows one machine through time needs all the games to be played on that one."""
    games = (1 if options.serve is None else _ENDLESS) if options.games is None else options.games
    in_a_row = [Batch(1, games, options.seed)]
    batches = batches_of(games, options.seed) if machine.game and options.serve is None else in_a_row
    if options.batch:
        if options.batch > len(batches):
            what = f"--batch is {options.batch}, but the last is {len(batches)}."
            raise InputError(f"{what} Give the same --machine and --games as the run that named it.")
        return [batches[options.batch - 1]]
    is_followed = options.trace or options.html or options.events or options.seconds
    return in_a_row if options.in_a_row or is_followed or any(fault.start_s for fault in faults) else batches


def _on_all_cores(
    options: argparse.Namespace, machine: MachineFile, faults: list[Fault], batches: list[Batch]
) -> tuple[dict[str, Any], list[str]]:
    """The report, and the devices in which the rules still hold a ball."""
    from backbox_host.simulation.batches.joining import joined_report, joined_warnings
    from backbox_host.simulation.batches.worker import Job
    from backbox_host.simulation.batches.workers import play_batches

    rules = rules_texts(machine)
    jobs = [Job(machine, rules, batch, faults, _LONGEST_GAME_S, not options.json) for batch in batches]
    try:
        with Progress("Playing") as progress:
            results = play_batches(jobs, progress)
    except KeyboardInterrupt:
        say("Stopped before the games had ended.")
        raise
    return joined_report(results) | warn(joined_warnings(results)), results[-1].holders


def _labels(batches: list[Batch]) -> Iterator[str]:
    for batch in batches:
        yield from (f"Game {batch.games_before + n} (batch {batch.number})" for n in range(1, batch.games + 1))


def _about_batches(machine: MachineFile, report: dict[str, Any], hung: bool) -> list[str]:
    starts_ms = [batch["start_ms"] for batch in report["batches"]]
    lines = [f"Batches played, each on a machine that had just been switched on: {len(starts_ms):,}."]
    views = "--events, --trace or --html" if machine.table else "--events or --trace"
    for fault in report["faults"]:
        number = bisect_right(starts_ms, fault["time_ms"])
        what = f"{fault['code']} ({fault['device']})"
        at_s = (fault["time_ms"] - starts_ms[number - 1]) / 1000
        lines.append(f"To see {what} again, at {at_s:,.3f} s, add --batch {number} with {views}.")
    if hung:
        lines.append(f"To see the game that never ended, add --batch {len(starts_ms)} with {views}.")
    return lines


def _on_one_machine(
    options: argparse.Namespace, machine: MachineFile, faults: list[Fault], batch: Batch
) -> tuple[dict[str, Any], list[str]]:
    """The report, and the devices in which the rules still hold a ball."""
    from backbox.game.saved import Saved
    from backbox_host.board.link.simulator_server import Server
    from backbox_host.board.live.kept_pulses import KeptPulses
    from backbox_host.board.live.listening import stop_requests
    from backbox_host.board.live.reloading import Reloader, check_rules
    from backbox_host.common.saved_data import TRACE_COMMENT, copy_of
    from backbox_host.simulation.pictures.playback import playback_page
    from backbox_host.simulation.playfield.simulation import FRAME_US, Simulation

    longest_s = options.seconds or _LONGEST_GAME_S * (batch.games or _ENDLESS)

    for doubt in check_rules(machine) if options.watch else ():
        say(doubt)

    def simulate(
        machine: MachineFile, faults: list[Fault], trace: TraceWriter | None, saved: Saved | None
    ) -> Simulation:
        simulation = Simulation(machine, batch.seed, batch.games, faults, trace, saved)
        simulation.run.totals_only = not options.json
        if options.events:
            simulation.run.keep_events()
        return simulation

    with ExitStack() as stack:
        trace = TraceWriter(stack.enter_context(replacing(options.trace))) if options.trace else None
        page = stack.enter_context(replacing(options.html)) if options.html else None
        progress = stack.enter_context(Progress("Playing"))
        kept = None if options.serve is None else KeptPulses(options.machine)
        if trace and batch.saved_data:
            trace.comment(TRACE_COMMENT + json.dumps(batch.saved_data))
        simulation = simulate(machine, faults, trace, kept.saved() if kept else batch.saved())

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
    return report, simulation.holders()


def run(options: argparse.Namespace) -> int:
    from backbox_host.simulation.playfield.injection import parse_fault

    _refuse_misuse(options)
    machine = _load(options)
    spare_sources({"--trace": options.trace, "--html": options.html}, files_of(options.machine, machine))
    faults = [parse_fault(text, machine) for text in options.fault]
    batches = _batches(options, machine, faults)
    in_batches = options.batch or len(batches) > 1
    if len(batches) > 1:
        report, holders = _on_all_cores(options, machine, faults, batches)
    else:
        report, holders = _on_one_machine(options, machine, faults, batches[0])
    lines = [] if options.json else list(summary(report, _labels(batches) if in_batches else ()))
    hung = not report["finished"] and not options.seconds and options.serve is None
    if hung:
        lines.append(f"Gave up after {report['simulated_s']:,.0f} s: the games never ended.")
        lines += _why_hung(machine, holders)
    if "batches" in report:
        lines += _about_batches(machine, report, hung)
    if report["escapes"]:
        lines.append(f"{report['escapes']} balls left the table other than by the drain.")
    if options.html:
        lines.append(f"Open {options.html} in a browser to watch it.")
    show(options, report, lines)
    return 1 if report["faults"] or report["escapes"] or hung else 0
