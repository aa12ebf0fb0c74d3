"""Make a machine's shopping list, door card and wiring pages, for the circuit boards or for hand wiring."""

import argparse
from pathlib import Path

from backbox_host.cli.output import MACHINE_HELP, show
from backbox_host.machine.reader import load_machine

_BOARDS, _BY_HAND = "boards", "by-hand"
_NEEDS_SENSING = "Put current_sense = true under [board]. Without it the main board will not start this machine."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("machine", metavar="MACHINE", help=MACHINE_HELP)
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the sheets")
    sets = parser.add_mutually_exclusive_group()
    for name, meaning in (
        (_BOARDS, "for the circuit boards: the default, if the machine fits them and DIR has no schematics"),
        (_BY_HAND, "for hand wiring, with schematics"),
    ):
        sets.add_argument(f"--{name}", dest="set", action="store_const", const=name, help=meaning)


def run(options: argparse.Namespace) -> int:
    from backbox_host.electronics.sheets.all_sheets import (
        FIRST_PAGE,
        ONLY_BY_HAND,
        ONLY_ON_BOARDS,
        board_sheets,
        sheets,
    )
    from backbox_host.electronics.sheets.board_connections import NEVER_BUILT, fitting
    from backbox_host.electronics.sheets.boards_page import counted
    from backbox_host.electronics.sheets.folder import write_sheets
    from backbox_host.electronics.sheets.plan import wiring_plan

    machine = load_machine(options.machine)
    plan = wiring_plan(machine)
    fit = fitting(machine, plan)
    if options.set:
        chosen, why = options.set, []
    elif (options.out / ONLY_BY_HAND).is_file():
        chosen, why = _BY_HAND, ["The folder already had that set. For the circuit boards, add --boards."]
    elif fit.misfits and not (options.out / ONLY_ON_BOARDS).is_file():
        chosen, why = _BY_HAND, ["It does not fit the circuit boards, which does not matter if you wire by hand:"]
        why += [f"  {misfit}" for misfit in fit.misfits]
    else:
        chosen, why = _BOARDS, ["To wire it without them, add --by-hand."]
    files = (board_sheets if chosen == _BOARDS else sheets)(machine, plan)
    write_sheets(files, options.out)

    lines = [f"Wrote {options.out / name}" for name in files]
    if chosen == _BY_HAND:
        lines += ["These sheets are for hand wiring.", *why]
    else:
        lines += [f"These sheets are for the circuit boards: {counted(fit)}.", NEVER_BUILT, *why]
        lines += ["It does not fit them yet:"] * bool(fit.misfits) + [f"  {misfit}" for misfit in fit.misfits]
        lines += [_NEEDS_SENSING] * fit.lacks_sensing
    lines.append(f"Open {options.out / FIRST_PAGE} first.")
    wires = [wire._asdict() for wire in fit.connections]
    result = {"out": str(options.out), "set": chosen, "files": list(files), "boards": fit.counts}
    show(options, {**result, "jumpers": fit.jumpers, "connections": wires, "misfits": fit.misfits}, lines)
    return 0
