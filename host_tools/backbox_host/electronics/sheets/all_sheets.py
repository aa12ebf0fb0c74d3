"""All of a machine's sheets, by file name."""

from backbox_host.electronics.circuit import parts, schematics
from backbox_host.electronics.sheets.board_connections import Fitting, fitting
from backbox_host.electronics.sheets.boards_page import boards_page
from backbox_host.electronics.sheets.card import card
from backbox_host.electronics.sheets.parts_list import parts_list
from backbox_host.electronics.sheets.pin_map import pin_map
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.electronics.sheets.wire_harness import harness
from backbox_host.machine.model import MachineFile


def sheets(machine: MachineFile) -> dict[str, str]:
    return sheets_and_fitting(machine)[0]


def sheets_and_fitting(machine: MachineFile) -> tuple[dict[str, str], Fitting]:
    plan = wiring_plan(machine)
    fit = fitting(machine, plan)
    files = {
        "pin-map.svg": pin_map(plan),
        "card.html": card(plan),
        "boards.html": boards_page(plan.name, fit),
        **schematics(machine),
        "parts.csv": parts_list(parts(machine)),
        "harness.yml": harness(plan),
    }
    return files, fit
