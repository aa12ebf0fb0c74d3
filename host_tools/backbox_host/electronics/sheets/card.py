"""The card for the cabinet door: switch, coil, light and display charts, as one HTML file to print."""

from backbox_host.common.markup import render
from backbox_host.electronics.sheets import plan as wiring
from backbox_host.electronics.sheets.wire_colours import swatch


def card(plan: wiring.Plan) -> str:
    direct = [lead for lead in plan.switches if lead.port.bus != "matrix"]
    matrix = {lead.port.number: lead for lead in plan.switches if lead.port.bus == "matrix"}
    lamps = [lead for lead in plan.lamps if lead.port.bus != "matrix"]
    lamp_matrix = {lead.port.number: lead for lead in plan.lamps if lead.port.bus == "matrix"}
    return render(
        "electronics/sheets/card.html",
        plan=plan,
        lamps=lamps,
        lamp_matrix=lamp_matrix,
        direct=direct,
        matrix=matrix,
        wiring=wiring,
        swatch=swatch,
    )
