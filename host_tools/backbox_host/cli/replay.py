"""Run a recorded trace through the firmware."""

import argparse

from backbox_host.cli.output import EVENTS_HELP, MACHINE_HELP, Progress, say, show
from backbox_host.cli.summary import summary
from backbox_host.simulation.replaying import replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trace", metavar="TRACE", help="a CSV trace, an MPF log or a logic analyser's VCD")
    parser.add_argument("--machine", metavar="M", help=MACHINE_HELP)
    parser.add_argument("--vcd", metavar="OUT", help="write the switches and coils as VCD")
    parser.add_argument("--events", action="store_true", help=EVENTS_HELP)


def run(options: argparse.Namespace) -> int:
    with Progress("Replaying") as progress:
        report = replay(
            options.trace,
            options.machine,
            vcd=options.vcd,
            progress=progress,
            totals_only=not options.json,
            events=options.events,
        )
    for warning in report["warnings"]:
        say(warning)
    show(options, report, [] if options.json else summary(report))
    return 1 if report["faults"] else 0
