"""The card for the cabinet door: switch, matrix, coil and light charts, as one HTML file to print."""

from backbox_host.pictures.markup import render
from backbox_host.sheets import plan as wiring
from backbox_host.sheets.wire_colours import swatch


def card(plan: wiring.Plan) -> str:
    direct = [lead for lead in plan.switches if lead.port.bus != "matrix"]
    matrix = {lead.port.number: lead for lead in plan.switches if lead.port.bus == "matrix"}
    return render("sheets/card.html", plan=plan, direct=direct, matrix=matrix, wiring=wiring, swatch=swatch)
