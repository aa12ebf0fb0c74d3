"""The parts to order for a board, as CSV."""

from collections import Counter

from backbox_host.common.spreadsheet import spreadsheet
from backbox_host.electronics.pcb.catalogue import Extra, Kind
from backbox_host.electronics.pcb.design import Board

_COLUMNS = ("Designator", "Quantity", "Comment", "Footprint", "Manufacturer", "Manufacturer Part Number")


def order_list(board: Board) -> str:
    """What is plugged on comes last, with no designator."""
    references: dict[Kind, list[str]] = {}
    extras = Counter[Extra]()
    for part in sorted(board.parts, key=lambda part: part.kind.prefix):
        if part.kind.number:
            references.setdefault(part.kind._replace(extras=()), []).append(part.reference)
        extras.update({extra._replace(quantity=0): extra.quantity for extra in part.kind.extras})
    soldered = [
        (",".join(names), len(names), kind.value, kind.footprint.partition(":")[2], kind.maker, kind.number)
        for kind, names in references.items()
    ]
    plugged = [("", quantity, extra.what, "", extra.maker, extra.number) for extra, quantity in extras.items()]
    return spreadsheet([_COLUMNS, *soldered, *plugged], quote_all_text=False)
