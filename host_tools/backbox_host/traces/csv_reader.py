"""Reads the rows of a CSV trace."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from backbox_host.common.text_files import TextFile
from backbox_host.traces.csv_cells import NumberedLines, split_line, split_row
from backbox_host.traces.csv_header import Layout
from backbox_host.traces.csv_numbers import decimal_mark_shown_by, is_ambiguous, parse_number
from backbox_host.traces.edges import MAX_TIME_US, PAST_THE_LIMIT, Edge, Warn, quoted
from backbox_host.traces.switch_names import SwitchNames

# A state's spellings -> (on, debounced)
_STATES = {
    **dict.fromkeys(("closed", "close", "1", "true"), (True, False)),
    **dict.fromkeys(("open", "opened", "0", "false"), (False, False)),
    "active": (True, True),
    "inactive": (False, True),
}
_UNIT_SYMBOLS = {1_000_000: "s", 1000: "ms", 1: "us"}
_MAX_TAILS = 4096
_MAX_TAIL_CHARS = 200


def read_edges(layout: Layout, file: TextFile, lines: Iterator[str], warn: Warn) -> Iterator[Edge]:
    """The edges below the header.

    A trace repeats a few tails (`lane_a,closed`) behind ever-changing times. A row whose tail has been checked
    before, and whose time is a plain number in order, costs a look-up and a float. Any other is parsed in full.
    """
    parser = _RowParser(layout, file, warn)
    rows = _below_header(layout, lines)
    delimiter, unit_us = layout.delimiter, layout.unit_us
    tails: dict[str, tuple[str, bool, bool]] = {}
    point_is_decimal = False  # until shown, 1.234 may be 1234
    last_us = 0
    for number, line in rows:
        time, _, tail = line.partition(delimiter)
        if tail in tails and (point_is_decimal or "." not in time):
            try:
                exact_us = float(time) * unit_us
            except ValueError:
                exact_us = -1.0
            if last_us <= exact_us <= MAX_TIME_US:  # NaN fails this too
                last_us = round(exact_us)
                name, on, debounced = tails[tail]
                yield last_us, name, on, debounced, number
                continue
        edge = parser.parse(number, line, rows, last_us)
        if edge is not None:
            last_us = edge[0]
            if len(tails) < _MAX_TAILS and parser.is_reusable(time, tail):
                tails[tail] = edge[1:4]
            if not point_is_decimal and "." in time and layout.time_column == 0:
                point_is_decimal = parser.decimal_mark == "."
            yield edge


def _below_header(layout: Layout, lines: Iterator[str]) -> NumberedLines:
    return enumerate(islice(lines, layout.header_line, None), layout.header_line + 1)


class _RowParser:
    def __init__(self, layout: Layout, file: TextFile, warn: Warn) -> None:
        self._layout = layout
        self._file = file
        self._names = SwitchNames(file, warn)
        self._unit = _UNIT_SYMBOLS[layout.unit_us]
        self._cells_needed = max(layout.time_column, layout.switch_column, layout.state_column) + 1

    def parse(self, number: int, line: str, following: NumberedLines, last_us: int) -> Edge | None:
        """The row's edge, or None for a comment, a blank row, a row of units or a repeat of the header."""
        layout = self._layout
        cells = split_row(self._file, number, line, following, layout.delimiter)
        if not cells or cells == layout.header:
            return None
        self._check_width(cells, number)
        if cells[layout.time_column].strip("[]()") == self._unit:
            return None
        time = self._without_unit(cells[layout.time_column])
        time_us = self._time_us(time, number)
        if time_us < last_us:
            raise self._file.error(
                number, f"the time {quoted(time)} is earlier than the row before it. Sort the rows by time."
            )
        name = cells[layout.switch_column]
        self._names.check(name, number)
        on, debounced = self._state(cells[layout.state_column], number)
        return time_us, name, on, debounced, number

    def is_reusable(self, time: str, tail: str) -> bool:
        """Whether any row of a number and this tail means the same as the row just parsed, but for its time."""
        return (
            self._layout.time_column == 0
            and parse_number(time.strip()) is not None
            and len(tail) <= _MAX_TAIL_CHARS
            and ('"' not in tail or self._closes_its_quotes(tail))
        )

    def _closes_its_quotes(self, tail: str) -> bool:
        delimiter = self._layout.delimiter
        return split_line(f"{tail}{delimiter}end", delimiter)[-1] == "end"

    def _check_width(self, cells: list[str], number: int) -> None:
        width = len(self._layout.header)
        if len(cells) < self._cells_needed:
            raise self._file.error(
                number,
                f"the row has {len(cells)} of the header's {width} cells. Give it a time, a switch and a state, "
                f"separated by {self._layout.delimiter!r}, or start it with # to make it a comment.",
            )
        surplus = "".join(cells[width:])
        if surplus and not surplus.startswith("#") and not any("#" in cell for cell in cells[:width]):
            raise self._file.error(
                number,
                f"the row has {len(cells)} cells and the header has {width}. Write decimals with a point, "
                "and give every column a heading.",
            )

    def _without_unit(self, time: str) -> str:
        number = time.removesuffix(self._unit).rstrip()
        return number if number[-1:].isdigit() else time

    def _time_us(self, text: str, number: int) -> int:
        mark = self._mark_for_ambiguous(text, number) if is_ambiguous(text) else None
        value = parse_number(text, mark)
        if value is None:
            problem = f"the time {quoted(text)} is not a number" if text else "the row has no time"
            raise self._file.error(number, f"{problem}. Write the time since power-on, such as 1012.5.")
        if value < 0:
            raise self._file.error(number, f"the time {quoted(text)} is negative. Shift the times so that none is.")
        exact_us = value * self._layout.unit_us
        if exact_us > MAX_TIME_US:
            raise self._file.error(
                number, f"the time {quoted(text)} {PAST_THE_LIMIT}. Count from power-on, and check the column's unit."
            )
        return round(exact_us)

    def _mark_for_ambiguous(self, text: str, number: int) -> str:
        if self.decimal_mark:
            return self.decimal_mark
        written = "," if "," in text else "."
        if self._layout.unit_us == 1_000_000:  # no trace is timed in thousands of whole seconds
            return written
        raise self._file.error(
            number,
            f"the time {quoted(text)} could mean {text.replace(written, '')} or a thousandth of that. Save the times "
            "without thousands separators, and with more or fewer than three decimals.",
        )

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark of the first time that shows it. In a file split by commas, a lone point is decimal."""
        layout = self._layout
        rows = _below_header(layout, self._file.lines())
        for number, line in rows:
            cells = split_row(self._file, number, line, rows, layout.delimiter)
            time = self._without_unit(cells[layout.time_column]) if len(cells) > layout.time_column else ""
            if mark := decimal_mark_shown_by(time):
                return mark
            if layout.delimiter == "," and "." in time:
                return "."
        return None

    def _state(self, text: str, number: int) -> tuple[bool, bool]:
        word = text.partition("#")[0].strip().lower()
        if word in _STATES:
            return _STATES[word]
        value = parse_number(word)
        if value in (0, 1):
            return value == 1, False
        problem = f"{quoted(text)} is not a state" if text else "the row has no state"
        raise self._file.error(
            number, f"{problem}. Write closed or open for a raw contact, or active or inactive for a debounced switch."
        )
