"""The parts list, as CSV for a spreadsheet."""

from collections.abc import Iterable

from backbox_host.circuit import Part
from backbox_host.files.spreadsheet import spreadsheet


def parts_list(parts: Iterable[Part]) -> str:
    rows = [(part.quantity, part.number, part.value, part.use) for part in parts]
    return spreadsheet([("quantity", "number", "value", "use"), *rows])
