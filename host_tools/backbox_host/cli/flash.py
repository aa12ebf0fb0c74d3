"""Put the firmware and a machine on a board."""

import argparse
from dataclasses import asdict
from pathlib import Path

from backbox_host.board.flashing import CHIPS, write_to_dir
from backbox_host.board.flashing.board_roles import DISPLAY, GAME
from backbox_host.board.flashing.display_files import display_own_files
from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.board.flashing.procedure import Job, flash_boards
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.cli.output import MACHINE_HELP, PORT_HELP, say, show, warn
from backbox_host.common.errors import InputError
from backbox_host.machine.model import MODES
from backbox_host.machine.reader import file_warnings, in_mode, load_machine

_LEFT_OUT = {
    GAME: "That was the display board alone. If the slides have changed, flash the game's board too.",
    DISPLAY: "That left out the display board. If it is new, or [dmd] or the slides have changed, use --display too.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--machine", metavar="M", required=True, help=MACHINE_HELP)
    parser.add_argument("--mode", choices=MODES, help="in place of the machine file's own")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--port", metavar="P", help=PORT_HELP)
    target.add_argument("--to-dir", metavar="DIR", type=Path, help="write the board's files to a folder instead")
    parser.add_argument("--display", action="store_true", help="flash the display board of a [dmd], which may be new")
    parser.add_argument("--uf2", metavar="FILE", type=Path, help="the MicroPython image for a board in BOOTSEL mode")
    parser.add_argument("--chip", choices=list(CHIPS), help="the chip for --to-dir (default: pico2)")


def run(options: argparse.Namespace) -> int:
    machine = in_mode(as_written := load_machine(options.machine), options.mode)
    doubts = require_working_rules(machine)
    warnings, fit = warn(file_warnings(options.machine, as_written) + doubts), Fit(machine)
    own_files, on_a_pico = fit.own_files()
    job = Job(own_files, fit.require, on_a_pico, display_own_files(machine), options.display)
    if job.only_display and job.display is None:
        raise InputError(f"{options.machine} has no [dmd], so it has no display board. Leave --display out.")
    result: dict[str, object]
    if options.to_dir:
        role, chip = DISPLAY if job.only_display else GAME, options.chip or "pico2"
        files = job.files(role, chip)
        write_to_dir(files, options.to_dir)
        chips, result, lines = (
            {role: chip},
            {"files": sorted(files)},
            [f"Wrote {len(files)} files to {options.to_dir}."],
        )
    elif options.chip:
        raise InputError("--chip goes with --to-dir. A board says which chip it has, so leave --chip out.")
    else:
        if not fit.fits_some_chip:
            fit.require("pico2")  # with no need to stop a board
        flashed = flash_boards(job, options.port, options.uf2, say)
        chips = {role: each.chip for role, each in flashed.items()}
        result = asdict(flashed[GAME]) if GAME in flashed else {}
        result |= {DISPLAY: asdict(flashed[DISPLAY])} if DISPLAY in flashed else {}
        lines = [
            f"Flashed {each.port}: {len(each.copied)} files copied, {len(each.unchanged)} unchanged."
            for each in flashed.values()
        ]
    lines += [fit.verdict(chips[GAME])] if GAME in chips else []
    lines += [note for role, note in _LEFT_OUT.items() if machine.dmd and role not in chips]
    show(options, result | warnings | fit.as_json(), lines)
    return 0
