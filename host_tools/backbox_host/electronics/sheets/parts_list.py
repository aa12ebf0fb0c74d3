"""The parts list, as CSV for a spreadsheet."""

from collections.abc import Iterable

from backbox_host.common.spreadsheet import spreadsheet
from backbox_host.electronics.circuit import Part


def parts_list(parts: Iterable[Part]) -> str:
    rows = [(part.quantity, part.number, part.value, part.use) for part in parts]
    return spreadsheet([("quantity", "number", "value", "use"), *rows])
