"""Opens a trace in any of its formats."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal

from backbox_host.common.errors import located
from backbox_host.common.text_files import Progress, TextFile
from backbox_host.traces import csv_header, csv_reader, mpf_reader, vcd_header, vcd_reader
from backbox_host.traces.edges import Edge, Warn
from backbox_host.traces.measurements import Measured, read_measurements

Kind = Literal["csv", "mpf", "vcd"]
_Reader = Callable[[TextFile, Iterator[str], Warn], Iterator[Edge]]

MAX_WARNINGS = 20
_HEAD_LINES = 1000
_HEAD_LINE_CHARS = 10_000


@dataclass(frozen=True)
class Survey:
    """What must be known of a whole trace before its first edge is played."""

    names: list[str]  # in order of first appearance
    active_at_start: set[str]  # a log's switches whose first line is `inactive`


class Trace:
    """A trace file. Its rows are checked as they are read, so `edges` and `survey` can raise InputError."""

    def __init__(self, file: TextFile, progress: Progress | None = None) -> None:
        self.path = file.path
        self.kind, self._read = _detect(file)
        self.warnings: list[str] = []
        self._file = file
        self._progress = progress
        self._survey: Survey | None = None

    def edges(self) -> Iterator[Edge]:
        """A fresh pass over the trace, in constant memory. Times never decrease."""
        return self._read(self._file, self._file.lines(self._progress), self._warn)

    def measurements(self, coils: Collection[str]) -> Iterator[Measured]:
        return read_measurements(self._file, coils) if self.kind == "csv" else iter(())

    def survey(self) -> Survey:
        """Reads the whole trace on the first call, which also checks every row and gathers every warning."""
        if self._survey is None:
            first_states: dict[str, bool] = {}
            for _, name, on, _, _ in self.edges():
                if name not in first_states:
                    first_states[name] = on
            active = {name for name, on in first_states.items() if not on} if self.kind == "mpf" else set()
            self._survey = Survey(list(first_states), active)
        return self._survey

    def _warn(self, line: int, text: str) -> None:
        warning = located(self.path, line, text)
        if len(self.warnings) > MAX_WARNINGS or warning in self.warnings:
            return
        if len(self.warnings) == MAX_WARNINGS:
            warning = located(self.path, line, "more warnings from here on are not shown.")
        self.warnings.append(warning)


def open_trace(path: str | Path, progress: Progress | None = None) -> Trace:
    """Opens a file or a pipe and tells its format from its content. Each pass reports 0.0 to 1.0 to `progress`."""
    return Trace(TextFile(path), progress)


def _detect(file: TextFile) -> tuple[Kind, _Reader]:
    head = [line[:_HEAD_LINE_CHARS] for line in islice(file.lines(), _HEAD_LINES)]
    if not any(line.strip() for line in head):
        raise file.error(None, "is empty. A trace starts with the header time_ms,switch,state.")
    if vcd_header.is_vcd(head):
        return "vcd", vcd_reader.read_edges
    if layout := csv_header.find_layout(file, head):
        return "csv", partial(csv_reader.read_edges, layout)
    if mpf_reader.is_log(head):
        return "mpf", mpf_reader.read_edges
    raise csv_header.missing_header(file, head)
