"""Make a machine's pin map, door card, schematics, parts list and harness, and fit it to the boards."""

import argparse
from pathlib import Path

from backbox_host.cli.output import MACHINE_HELP, show
from backbox_host.machine.reader import load_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the sheets")


def run(options: argparse.Namespace) -> int:
    from backbox_host.electronics.sheets.all_sheets import sheets_and_fitting
    from backbox_host.electronics.sheets.board_connections import DO_NOT_ORDER
    from backbox_host.electronics.sheets.boards_page import counted
    from backbox_host.electronics.sheets.folder import write_sheets

    files, fit = sheets_and_fitting(load_machine(options.machine))
    write_sheets(files, options.out)
    wires = [wire._asdict() for wire in fit.connections]
    result = {"out": str(options.out), "files": list(files), "boards": fit.counts, "jumpers": fit.jumpers}
    lines = [*(f"Wrote {options.out / name}" for name in files), f"Boards: {counted(fit)}. See boards.html."]
    lines.append(DO_NOT_ORDER)
    if fit.misfits:
        lines += ["It does not fit them yet, which does not matter if you wire by hand:"]
    lines += [f"  {misfit}" for misfit in fit.misfits]
    show(options, {**result, "connections": wires, "misfits": fit.misfits}, lines)
    return 0
