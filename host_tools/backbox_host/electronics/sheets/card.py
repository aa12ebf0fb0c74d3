"""The card for the cabinet door: switch, coil, light and display charts, as one HTML file to print."""

from collections.abc import Callable
from typing import NamedTuple

from backbox_host.common.markup import render
from backbox_host.electronics.sheets import plan as wiring
from backbox_host.electronics.sheets.board_connections import Fitting
from backbox_host.electronics.sheets.connector_pins import Pin
from backbox_host.electronics.sheets.hookups import matrix_pins
from backbox_host.electronics.sheets.plan import Lead, Plan, Terminal
from backbox_host.electronics.sheets.wire_colours import swatch


class _Grid(NamedTuple):
    leads: dict[int, Lead]  # by eight times the column, plus the row
    columns: list[Terminal]
    rows: list[Terminal]


class _Charts(NamedTuple):
    groups: dict[str, list[Lead]]  # by chip, or by connector
    commons: dict[str, int]  # the pin of each connector's shared wire
    grid: _Grid | None


def card(plan: Plan, fitting: Fitting | None = None) -> str:
    """With a `fitting` it gives the boards' connectors, and without one the chips' legs."""
    leads = {"switch": plan.switches, "coil": plan.coils, "lamp": plan.lamps}
    charts = {noun: _on_boards(noun, fitting) if fitting else _by_hand(noun, leads[noun], plan) for noun in leads}
    values = {"plan": plan, "fitting": fitting, "charts": charts}
    return render("electronics/sheets/card.html", wiring=wiring, swatch=swatch, **values)


def _charts(leads: list[Lead], commons: dict[str, int], line: Callable[[str], list[Terminal]]) -> _Charts:
    in_matrix = {lead.port.number: lead for lead in leads if lead.port.bus == "matrix"}
    groups = wiring.by_chip(lead for lead in leads if lead.port.bus != "matrix")
    return _Charts(groups, commons, _Grid(in_matrix, line("column"), line("row")) if in_matrix else None)


def _by_hand(noun: str, leads: list[Lead], plan: Plan) -> _Charts:
    def line(word: str) -> list[Terminal]:
        if noun == "lamp":
            return [wiring.lamp_terminal(int(word == "row"), at) for at in range(8)]
        return [wiring.row_terminal(at) if word == "row" else wiring.column_terminal(plan, at) for at in range(8)]

    return _charts(leads, {}, line)


def _on_boards(noun: str, fitting: Fitting) -> _Charts:
    def terminal(pin: Pin) -> Terminal:
        return Terminal(pin.place, "", pin.number)

    hookups = [each for each in fitting.hookups if each.noun == noun]
    leads = [each.lead._replace(terminal=terminal(each.own)) for each in hookups]
    commons = {each.common.place: each.common.number for each in hookups}
    return _charts(leads, commons, lambda word: [terminal(pin) for pin in matrix_pins(noun, word)])
