"""Put the firmware and a machine on a board."""

import argparse
from dataclasses import asdict
from pathlib import Path

from backbox_host.board.flashing import CHIPS, board_files, flash, write_to_dir
from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.cli.output import MACHINE_HELP, PORT_HELP, say, show, warn
from backbox_host.common.errors import InputError
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.model import MODES
from backbox_host.machine.reader import file_warnings, in_mode, load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--machine", metavar="M", required=True, help=MACHINE_HELP)
    parser.add_argument("--mode", choices=MODES, help="in place of the machine file's own")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--port", metavar="P", help=PORT_HELP)
    target.add_argument("--to-dir", metavar="DIR", type=Path, help="write the board's files to a folder instead")
    parser.add_argument("--uf2", metavar="FILE", type=Path, help="the MicroPython image for a board in BOOTSEL mode")
    parser.add_argument("--chip", choices=list(CHIPS), help="the chip for --to-dir (default: pico2)")


def run(options: argparse.Namespace) -> int:
    machine = in_mode(load_machine(options.machine), options.mode)
    doubts = require_working_rules(machine)
    warnings, fit = warn(file_warnings(options.machine) + doubts), Fit(machine)
    own_files = machine_files(machine)
    on_a_pico = own_files if fit.keeps_wear["pico"] else machine_files(machine, keeps_wear=False)
    if options.to_dir:
        fit.require(chip := options.chip or "pico2")
        files = board_files(on_a_pico if chip == "pico" else own_files, chip)
        write_to_dir(files, options.to_dir)
        result, done = {"files": sorted(files)}, f"Wrote {len(files)} files to {options.to_dir}."
    elif options.chip:
        raise InputError("--chip goes with --to-dir. A board says which chip it has, so leave --chip out.")
    else:
        if not fit.fits_some_chip:
            fit.require("pico2")  # with no need to stop a board
        flashed = flash(own_files, options.port, options.uf2, say, fit.require, on_a_pico)
        result, chip = asdict(flashed), flashed.chip
        done = f"Flashed {flashed.port}: {len(flashed.copied)} files copied, {len(flashed.unchanged)} unchanged."
    show(options, result | warnings | fit.as_json(), [done, fit.verdict(chip)])
    return 0
