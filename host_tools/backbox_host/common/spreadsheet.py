"""Writes a table as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

_UTF8_MARK = "\ufeff"  # without it, Excel garbles Ω and µ


def spreadsheet(rows: Iterable[Sequence[str | float | None]], quote_all_text: bool = True) -> str:
    text = io.StringIO()
    writer = csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC if quote_all_text else csv.QUOTE_MINIMAL
    )
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return _UTF8_MARK + text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
