"""The parts to order for a board, as CSV."""

import csv
import io
from collections import Counter

from backbox_host.electronics.pcb.catalogue import Extra, Kind
from backbox_host.electronics.pcb.design import Board


def order_list(board: Board) -> str:
    """What is plugged on comes last, with no designator."""
    references: dict[Kind, list[str]] = {}
    extras = Counter[Extra]()
    for part in sorted(board.parts, key=lambda part: part.kind.prefix):
        if part.kind.number:
            references.setdefault(part.kind._replace(extras=()), []).append(part.reference)
        extras.update({extra._replace(quantity=0): extra.quantity for extra in part.kind.extras})
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("Designator", "Quantity", "Comment", "Footprint", "Manufacturer", "Manufacturer Part Number"))
    for kind, names in references.items():
        writer.writerow(
            (",".join(names), len(names), kind.value, kind.footprint.partition(":")[2], kind.maker, kind.number)
        )
    writer.writerows(("", quantity, extra.what, "", extra.maker, extra.number) for extra, quantity in extras.items())
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles Ω and µ
