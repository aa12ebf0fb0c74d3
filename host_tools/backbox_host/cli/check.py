"""Find every mistake in a machine file."""

import argparse

from backbox_host.cli.output import MACHINE_HELP, show, warn
from backbox_host.flashing.rules_check import require_working_rules
from backbox_host.machines.model import LIMITS
from backbox_host.machines.reader import file_warnings, load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)


def run(options: argparse.Namespace) -> int:
    machine = load_machine(options.machine)
    require_working_rules(machine)
    counts = {section: len(getattr(machine, section)) for section in LIMITS}
    listed = ", ".join(f"{section} {count}" for section, count in counts.items() if count)
    warnings = file_warnings(options.machine)
    verdict = f"passes, with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else "is fine"
    show(options, {"name": machine.name} | counts | warn(warnings), [f"{machine.name} {verdict}: {listed}."])
    return 0
