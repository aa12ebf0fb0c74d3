"""The page that says how the boards are joined, and which connector and pin each wire goes to."""

from itertools import groupby

from backbox_host.common.markup import render
from backbox_host.electronics.pcb.main_board import JUMPERS
from backbox_host.electronics.sheets.board_connections import NEVER_BUILT, Fitting
from backbox_host.electronics.sheets.wire_colours import swatch


def counted(fitting: Fitting) -> str:
    return ", ".join(f"{count} {board}" for board, count in fitting.counts.items() if count)


def boards_page(name: str, fitting: Fitting) -> str:
    connectors = {place: list(wires) for place, wires in groupby(fitting.connections, lambda wire: wire[:2])}
    values = {"name": name, "fitting": fitting, "counted": counted(fitting), "connectors": connectors}
    values["as_made"] = {f"GP{pin}": uses[0][0] for pin, uses in JUMPERS.items()}
    return render("electronics/sheets/boards.html", swatch=swatch, never_built=NEVER_BUILT, **values)
