"""Splits the rows of a CSV trace into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from backbox_host.common.text_files import TextFile

NumberedLines = Iterator[tuple[int, str]]

# Spaces of several widths, and the byte-order mark that joining two files leaves in the middle.
PADDING = " \t\v\f\xa0\u2009\u200b\u202f\u3000\ufeff"

# A failed formula, or a column too narrow for its number, starts with # but is no comment.
_SPREADSHEET_ERROR = re.compile(r"""["\s]*#(?:N/A|NV|[A-Z/0]+[!?]|#{2,})"?[,;\t|]+[^,;\t|]""")


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line, without padding or quotes. A space as the delimiter stands for any run of blanks."""
    return _split(line, iter(()), delimiter)


def split_row(file: TextFile, number: int, line: str, following: NumberedLines, delimiter: str) -> list[str]:
    """The cells of the row that starts with `line`, or none for a comment or a blank row.

    Takes lines from `following` while a quoted cell is open.
    """
    if line.lstrip(PADDING + '"').startswith("#"):
        if _SPREADSHEET_ERROR.match(line):
            raise file.error(number, "the row starts with a spreadsheet's error mark. Mend the cell and save again.")
        return []
    try:
        cells = _split(line, _continuation(following), delimiter)
    except csv.Error:
        raise file.error(number, "a quote is never closed, or a cell is far too long. Mend the row.") from None
    return cells if any(cells) else []


def _continuation(following: NumberedLines) -> Iterator[str]:
    for _, line in following:
        yield "\n" + line
    raise csv.Error


def _split(line: str, continuation: Iterator[str], delimiter: str) -> list[str]:
    if delimiter == " ":
        line = " ".join(line.split())
    if '"' in line:
        cells = next(csv.reader(chain([line], continuation), delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter)
    return [cell.strip(PADDING).strip("'") for cell in cells]
