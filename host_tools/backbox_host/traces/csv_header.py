"""Finds the header of a CSV trace, and from it the delimiter, the columns and the unit of time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from backbox_host.common.errors import InputError
from backbox_host.common.text_files import TextFile
from backbox_host.traces.csv_cells import PADDING, split_line
from backbox_host.traces.edges import CSV_VERSION, quoted

_DELIMITERS = ",;\t| "
_VERSION = re.compile(r"""["\s]*#\s*backbox\s+trace\s+v?(\d[\d.]*)""", re.IGNORECASE)
_SEP_HINT = re.compile(r'"?sep=([^"\w])', re.IGNORECASE)

# Headings are compared without case, spaces or punctuation, so `Time (ms)` is `time_ms`.
_UNITS_US = {
    "time" + unit: unit_us
    for unit_us, units in (
        (1_000_000, ("s", "sec", "seconds")),
        (1000, ("ms", "msec", "milliseconds")),
        (1, ("us", "usec", "\u03bcs", "microseconds")),
    )
    for unit in units
}
_HEADINGS = {"time": tuple(_UNITS_US), "switch": ("switch", "switchname"), "state": ("state", "switchstate")}


@dataclass(frozen=True)
class Layout:
    header_line: int
    header: list[str]
    delimiter: str
    time_column: int
    switch_column: int
    state_column: int
    unit_us: int


@dataclass(frozen=True)
class _Candidate:
    """A line that holds at least two of the three headings."""

    line: int
    cells: list[str]
    delimiter: str
    columns: dict[str, list[int]]
    commented: bool


def find_layout(file: TextFile, head: list[str]) -> Layout | None:
    """The layout that the file's first lines declare, below any titles and comments."""
    _check_version(file, head)
    chosen = None
    for candidate in _candidates(head):
        # A header behind a `#`, as NumPy writes it, counts only if there is no other.
        if all(candidate.columns.values()) and not (chosen and candidate.commented):
            chosen = candidate
            if not candidate.commented:
                break
    if chosen is None:
        return None
    for role, columns in chosen.columns.items():
        if len(columns) > 1:
            raise file.error(chosen.line, f"the header has {len(columns)} {role} columns. Keep one of them.")
    (time,), (switch,), (state,) = chosen.columns.values()
    unit_us = _UNITS_US[_plain(chosen.cells[time])]
    return Layout(chosen.line, chosen.cells, chosen.delimiter, time, switch, state, unit_us)


def missing_header(file: TextFile, head: list[str]) -> InputError:
    """The most useful thing to say of a file in which no format was recognised."""
    for candidate in _candidates(head):
        if candidate.commented or candidate.delimiter == " ":
            continue
        if not candidate.columns["time"]:
            return file.error(
                candidate.line, "the header has no time column with a unit. Name it time_s, time_ms or time_us."
            )
        role = "state" if candidate.columns["switch"] else "switch"
        return file.error(candidate.line, f"the header has no {role} column. Write it as time_ms,switch,state.")
    return file.error(
        1, "this is not a CSV trace, an MPF log or a VCD. A CSV trace starts with the header time_ms,switch,state."
    )


def _check_version(file: TextFile, head: list[str]) -> None:
    for number, line in enumerate(head, 1):
        if match := _VERSION.match(line):
            if match[1].rstrip(".") not in (f"{CSV_VERSION}", f"{CSV_VERSION}.0"):
                raise file.error(
                    number,
                    f"the trace has format version {quoted(match[1])}, and this Backbox reads version {CSV_VERSION}. "
                    "Upgrade Backbox.",
                )
            return


def _candidates(head: list[str]) -> Iterator[_Candidate]:
    hint = _SEP_HINT.match(head[0])
    delimiters = (hint[1] if hint else "") + _DELIMITERS
    for number, line in enumerate(head, 1):
        lower = line.lower()
        if "switch" not in lower and "state" not in lower:
            continue
        for delimiter in delimiters:
            cells = split_line(line.lstrip("#") if delimiter == " " else line, delimiter)
            headings = [_plain(cell) for cell in cells]
            columns = {
                role: [column for column, heading in enumerate(headings) if heading in names]
                for role, names in _HEADINGS.items()
            }
            if sum(map(bool, columns.values())) >= 2:
                yield _Candidate(number, cells, delimiter, columns, line.lstrip(PADDING + '"').startswith("#"))
                break


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())
