"""Find failing switches, in a trace or on a live board."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from backbox_host.cli.output import MACHINE_HELP, PORT_HELP, Progress, positive, say, show
from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing, unwritable
from backbox_host.common.overwriting import spare_sources
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.machine.source_files import files_of
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace

_LISTEN_S = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("trace", metavar="TRACE", nargs="?", help="a CSV trace, an MPF log or a logic analyser's VCD")
    source.add_argument("--port", metavar="P", help=PORT_HELP)
    parser.add_argument(
        "--seconds", metavar="S", type=positive(float), help=f"how long to listen to a board (default {_LISTEN_S})"
    )
    parser.add_argument("--machine", metavar="M", help=MACHINE_HELP)
    parser.add_argument("--html", metavar="OUT", help="write a report with waveforms and histograms")


def run(options: argparse.Namespace) -> int:
    from backbox_host.board.live.board_faults import with_board_faults
    from backbox_host.diagnostics.doctor import examine
    from backbox_host.diagnostics.doctor.report import report_page
    from backbox_host.diagnostics.doctor.wires import with_wiring

    if options.trace is not None and options.seconds:
        raise InputError("--seconds is for a live board. Leave it out, or leave the trace out.")
    machine = load_machine(options.machine) if options.machine else None
    spare_sources({"--html": options.html}, [options.trace, *files_of(options.machine, machine)])
    with ExitStack() as stack:
        page = stack.enter_context(replacing(Path(options.html))) if options.html else None
        trace = options.trace
        board_faults: list[dict[str, Any]] = []
        gaps: list[str] = []
        if trace is None:
            trace = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="backbox-")), "live.csv")
            boards_machine, board_faults, gaps = _record(options, trace, machine)
            machine = machine or boards_machine
        source = Source(open_trace(Path(trace), stack.enter_context(Progress("Examining"))), machine)
        result = examine(source)
        board_faults = [with_wiring(fault, source.machine) for fault in board_faults]
        result |= {"faults": with_board_faults(result["faults"], board_faults), "warnings": gaps + result["warnings"]}
        if page:
            text = report_page(source, result)
            try:
                page.write(text)
            except OSError as error:
                raise unwritable(Path(options.html), error) from error
    for warning in result["warnings"][len(gaps) :]:
        say(warning)
    show(options, result, _lines(result))
    if options.html:
        say(f"Wrote {options.html}.")
    return 1 if result["faults"] else 0


def _record(
    options: argparse.Namespace, trace: Path, machine: MachineFile | None
) -> tuple[MachineFile, list[dict[str, Any]], list[str]]:
    """Returns the board's machine, its own faults, and what the user was told of gaps."""
    from backbox_host.board.link import Board, LinkLost
    from backbox_host.board.live.listening import listen
    from backbox_host.board.live.recorder import Recorder

    seconds = options.seconds or _LISTEN_S
    gaps: list[str] = []
    with Board(options.port) as board:
        if unknown := [name for name in board.machine.switches if machine and name not in machine.switches]:
            what = f"it lacks the board's switch {unknown[0]}. Give the file that was flashed, or leave --machine out."
            raise InputError(located(options.machine, None, what))
        with Recorder(trace, board) as recorder:
            say(f"Listening to {board.machine.name} for {seconds:g} s: play, or work each switch. Ctrl-C ends early.")
            listen(board, [recorder], seconds, recorder.note, gaps.append, say)
        try:
            return board.machine, board.state()["faults"], gaps
        except LinkLost:
            gaps.append("The board's own faults could not be read, since the link is lost.")
            say(gaps[-1])
            return board.machine, [], gaps


def _lines(result: dict[str, Any]) -> Iterator[str]:
    from backbox_host.diagnostics.doctor.report import when
    from backbox_host.diagnostics.doctor.wires import wiring_text

    yield f"{result['machine']}: {result['edges']:,} edges in {result['duration_ms'] / 1000:,.1f} s"
    for fault in result["faults"]:
        yield f"\n{fault['code']} {when(fault)}: {fault['message']}"
        yield f"  Evidence: {fault['evidence']}"
        yield f"  Remedy:   {fault['remedy']}"
        if wiring := wiring_text(fault):
            yield f"  Wiring:   {wiring}"
    if result["skipped"]:
        yield "\nNot checked:"
        yield from (f"  {skipped['check']}: {skipped['why']}" for skipped in result["skipped"])
    yield f"\nFindings: {len(result['faults']):,}." if result["faults"] else "\nNo findings."
