"""Record the board's raw switch contacts as a trace."""

import argparse
import time
from dataclasses import asdict
from pathlib import Path

from backbox_host.cli.output import PORT_HELP, positive, say, show
from backbox_host.common.errors import BackboxError
from backbox_host.common.overwriting import require_free


def add_arguments(parser: argparse.ArgumentParser) -> None:
    out = parser.add_mutually_exclusive_group()
    out.add_argument("trace", metavar="OUT", nargs="?", help="the trace to write; named after the time when left out")
    out.add_argument("--out", metavar="OUT", help="the same as OUT")
    parser.add_argument("--port", metavar="P", help=PORT_HELP)
    span = parser.add_mutually_exclusive_group()
    span.add_argument("--seconds", metavar="S", type=positive(float), help="stop after this long, not at Ctrl-C")
    span.add_argument("--black-box", action="store_true", help="fetch the seconds before the board's last fault")
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def run(options: argparse.Namespace) -> int:
    from backbox_host.board.link import Board
    from backbox_host.board.live.listening import CaptureStats, listen
    from backbox_host.board.live.measurement_recorder import MeasurementRecorder
    from backbox_host.board.live.recorder import Recorder

    path = Path(options.trace or options.out or time.strftime("backbox-%Y%m%d-%H%M%S.csv"))
    require_free(path, options.force)
    with Board(options.port) as board:
        if options.black_box:
            if not (edges := board.black_box()):
                raise BackboxError(
                    "The black box is empty: the board has had no fault, or has since needed that memory to save. "
                    "Record without --black-box."
                )
            with Recorder(path, board, options.force) as recorder:
                recorder.note("The black box: the edges before the board's last fault.")
                measurements = MeasurementRecorder(board, recorder.note, say)
                recorder.take(edges, edges[-1][0])
            heard = CaptureStats(edges[-1][0] / 1000, sum(time_us > 0 for time_us, _, _ in edges))
        else:
            with Recorder(path, board, options.force) as recorder:
                say(f"Recording {board.machine.name} to {path}. Ctrl-C ends it.")
                measurements = MeasurementRecorder(board, recorder.note, say)
                heard = listen(board, [recorder, measurements], options.seconds, recorder.note, say)
                if heard.link_up:
                    measurements.catch_up()
    dropped = f" Dropped: {heard.dropped:,}." if heard.dropped else ""
    line = f"Wrote {path}: {heard.edges:,} edges in {heard.duration_ms / 1000:,.1f} s.{dropped}"
    result = {"out": str(path), **asdict(heard)}
    if board.machine.board.current_sense:
        result |= {"measurements": measurements.written, "measurements_dropped": measurements.dropped}
        line += f" Measurements of the coils: {measurements.written:,}"
        line += f", and {measurements.dropped:,} dropped." if measurements.dropped else "."
    show(options, result, [line])
    return 0
