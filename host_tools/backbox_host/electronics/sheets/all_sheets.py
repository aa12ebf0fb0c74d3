"""A machine's two sets of sheets, by file name. One is for the circuit boards, and the other for hand wiring."""

from backbox_host.common.markup import render
from backbox_host.electronics.circuit import Part, parts, schematics
from backbox_host.electronics.sheets.board_connections import NEVER_BUILT, Fitting, fitting
from backbox_host.electronics.sheets.boards_page import boards_page
from backbox_host.electronics.sheets.card import card
from backbox_host.electronics.sheets.parts_list import parts_list
from backbox_host.electronics.sheets.pin_map import pin_map
from backbox_host.electronics.sheets.plan import Plan, wiring_plan
from backbox_host.electronics.sheets.shopping import shopping_list
from backbox_host.electronics.sheets.wire_harness import board_harness, harness
from backbox_host.machine.main_board import refuse_high_voltage
from backbox_host.machine.model import MachineFile

FIRST_PAGE = "index.html"
ONLY_BY_HAND, ONLY_ON_BOARDS = "pico.svg", "boards.html"  # a file that marks each set
_HOLDS = {
    ONLY_ON_BOARDS: "the jumpers, the cables, and what goes to each connector",
    "card.html": "a card to print for the cabinet door",
    "pin-map.svg": "what each of the Pico's pins does",
    "harness.yml": "the wires to the machine, for WireViz to draw",
    "parts.csv": "this list, for a spreadsheet",
}


def sheets(machine: MachineFile, plan: Plan | None = None) -> dict[str, str]:
    """The set for hand wiring."""
    refuse_high_voltage(machine)
    plan = plan or wiring_plan(machine)
    files = {"card.html": card(plan), "pin-map.svg": pin_map(plan), "harness.yml": harness(plan)}
    return _with_lists(plan.name, files | schematics(machine), {"Parts": parts(machine)}, None)


def board_sheets(machine: MachineFile, plan: Plan | None = None) -> dict[str, str]:
    refuse_high_voltage(machine)
    plan = plan or wiring_plan(machine)
    fit = fitting(machine, plan)
    files = {
        ONLY_ON_BOARDS: boards_page(plan.name, fit),
        "card.html": card(plan, fit),
        "pin-map.svg": pin_map(plan, fit),
        "harness.yml": board_harness(plan.name, fit),
    }
    return _with_lists(plan.name, files, shopping_list(machine, fit), fit)


def _with_lists(name: str, files: dict[str, str], groups: dict[str, list[Part]], fit: Fitting | None) -> dict[str, str]:
    files = files | {"parts.csv": parts_list(part for group in groups.values() for part in group)}
    first = render(
        "electronics/sheets/index.html",
        name=name,
        groups=groups,
        fitting=fit,
        never_built=NEVER_BUILT,
        pages={file: holds for file, holds in _HOLDS.items() if file in files},
        schematics=[file for file in files if file not in _HOLDS],
    )
    return {FIRST_PAGE: first, **files}
