"""Find every mistake in a machine file."""

import argparse

from backbox_host.cli.check_drawing import draw_table
from backbox_host.cli.output import MACHINE_HELP, show, warn
from backbox_host.flashing.heap import estimate_heap
from backbox_host.flashing.rules_check import require_working_rules
from backbox_host.machines.model import LIMITS
from backbox_host.machines.reader import file_warnings, load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--draw", metavar="OUT.svg", help="draw the table on a grid, and find gaps that trap a ball")


def run(options: argparse.Namespace) -> int:
    machine = load_machine(options.machine)
    doubts = require_working_rules(machine)
    counts = {section: len(getattr(machine, section)) for section in LIMITS}
    listed = ", ".join(f"{section} {count}" for section, count in counts.items() if count)
    heap = estimate_heap(machine)
    warnings = file_warnings(options.machine) + [text for text in map(heap.complaint, ("pico", "pico2")) if text]
    warnings += doubts
    verdict = f"passes, with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else "is fine"
    drawn, about_drawing = ({}, []) if options.draw is None else draw_table(options.machine, machine, options.draw)
    show(
        options,
        {"name": machine.name} | counts | heap.as_json() | warn(warnings) | drawn,
        [f"{machine.name} {verdict}: {listed}.", heap.as_text(), *about_drawing],
    )
    return 0
