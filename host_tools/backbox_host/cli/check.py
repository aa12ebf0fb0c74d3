"""Find every mistake in a machine file."""

import argparse

from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.cli.check_drawing import draw_table
from backbox_host.cli.output import MACHINE_HELP, show, warn
from backbox_host.machine.dmd.flash_fit import art_fits, art_kb, art_verdict
from backbox_host.machine.model import LIMITS, MachineFile
from backbox_host.machine.mpf_import.notes import some_of
from backbox_host.machine.reader import file_warnings, load_machine
from backbox_host.machine.rules_file import NOT_CARRIED, gaps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--draw", metavar="OUT.svg", help="draw the table on a grid, and find gaps that trap a ball")


def _partly_carried(machine: MachineFile) -> list[str]:
    if not (places := gaps(machine)):
        return []
    what = f"this game is only partly carried over from MPF. Its files say {NOT_CARRIED} at {some_of(places)}."
    return [f"{what} Write what is missing there, or do without it, and delete the comment."]


def run(options: argparse.Namespace) -> int:
    machine = load_machine(options.machine)
    doubts = require_working_rules(machine)
    counts = {section: len(getattr(machine, section)) for section in LIMITS}
    listed = ", ".join(f"{section} {count}" for section, count in counts.items() if count)
    fit = Fit(machine)
    warnings = file_warnings(options.machine, machine) + doubts + _partly_carried(machine)
    verdict = f"passes, with {len(warnings)} warning{'s' * (len(warnings) > 1)}" if warnings else "is fine"
    verdict = verdict if fit.fits_some_chip else "is too large for any board"
    drawn, about_drawing = ({}, []) if options.draw is None else draw_table(options.machine, machine, options.draw)
    art = {"art_kb": art_kb(machine), "art_fits": art_fits(machine)} if machine.dmd else {}
    about_art = [art_verdict(machine)] if machine.slides else []
    show(
        options,
        {"name": machine.name} | counts | fit.as_json() | art | warn(warnings) | drawn,
        [f"{machine.name} {verdict}: {listed}.", *fit.verdicts(), *about_art, *about_drawing],
    )
    return 0 if fit.fits_some_chip else 1
