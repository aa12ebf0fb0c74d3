"""Switches that close in the same instant: a matrix ghost, a shorted line, or a failing supply or cable."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from backbox_host.diagnostics.doctor.finding import Check, Finding, counted, listed
from backbox_host.diagnostics.doctor.wires import matrix_lines, matrix_places
from backbox_host.machine.model import MachineFile

_INSTANT_US = 1100
_CROWD = 4  # more switches than the balls in play could close at once
_FEWEST_GHOSTS = 2

Rectangle = tuple[str, str, str, str]  # the diode, its neighbours in the column and in the row, and the ghost


def shorted_line(line: str, switches: Sequence[str], time_us: int, evidence: str) -> Finding:
    remedy = "Look along its wire for a bare spot or a lug that touches metal, and along the lines that cross it."
    return Finding(
        "shorted_line", line, time_us, f"All of {line} closes as one: it is shorted.", evidence, remedy, switches
    )


def cable_fault(switches: Sequence[str], time_us: int, evidence: str, device: str = "machine") -> Finding:
    message = f"{len(switches)} switches failed together, so the fault is in a supply or a cable that they share."
    remedy = "Reseat their connector, and check their common ground and the fuse of their supply, before any switch."
    return Finding("supply_or_cable", device, time_us, message, evidence, remedy, switches)


class Together(Check):
    def __init__(self, machine: MachineFile) -> None:
        super().__init__(machine)
        self._places = matrix_places(machine)
        self._names = {place: name for name, place in self._places.items()}
        self._lines = {line: set(names) for line, names in matrix_lines(machine).items() if len(names) >= 3}
        self._closed: set[str] = set()  # in the matrix
        self._instant_us = 0
        self._began: set[str] = set()
        self._closed_then: set[str] = set()
        self._first_us: dict[str | Rectangle, int] = {}
        self._shorts: Counter[str] = Counter()
        self._ghosts: Counter[Rectangle] = Counter()
        self._cleared: dict[str, int] = {}  # how often a suspect diode could have made a ghost, and did not
        self._crowds: list[int] = [0, 0]  # how many, and when the first was
        self._crowd: set[str] = set()

    def raw(self, time_us: int, switch: str, active: bool, after_quiet: bool) -> None:
        closed = active != self.machine.switches[switch].normally_closed
        in_matrix = switch in self._places
        if in_matrix:
            (self._closed.add if closed else self._closed.discard)(switch)
        if after_quiet and (closed if in_matrix else active):
            if time_us - self._instant_us > _INSTANT_US:
                self._end_instant()
                self._instant_us = time_us
            self._began.add(switch)
            self._closed_then = self._closed | (self._began & self._places.keys())

    def _end_instant(self) -> None:
        began, self._began = self._began, set()
        passing = {name for name in began if self.machine.switches[name].kind != "ball"}
        for line, names in self._lines.items():
            if len(names & began) >= 3 and names <= self._closed_then and names & passing:
                self._shorts[line] += 1
                self._first_us.setdefault(line, self._instant_us)
                return
        if len(passing) >= _CROWD:
            self._crowds = [self._crowds[0] + 1, self._crowds[1] or self._instant_us]
            self._crowd |= began
        if not began.isdisjoint(self._places):
            self._weigh_rectangles(began)

    def _weigh_rectangles(self, began: set[str]) -> None:
        closed, places = self._closed_then, self._places
        for diode, below in permutations(closed, 2):
            if places[diode][0] != places[below][0]:
                continue
            for beside in closed:
                ghost = self._names.get((places[beside][0], places[below][1]))
                if beside == diode or places[beside][1] != places[diode][1] or ghost is None:
                    continue
                if len(began & {diode, below, beside}) != 1:
                    continue
                if ghost in began:
                    self._ghosts[diode, below, beside, ghost] += 1
                    self._first_us.setdefault((diode, below, beside, ghost), self._instant_us)
                    self._cleared.setdefault(diode, 0)
                elif ghost not in closed and diode in self._cleared:
                    self._cleared[diode] += 1

    def findings(self, end_us: int) -> Iterator[Finding]:
        self._end_instant()
        for line, count in self._shorts.items():
            names = matrix_lines(self.machine)[line]
            evidence = f"{listed(names)} closed in the same instant, {counted(count, 'time')}."
            yield shorted_line(line, names, self._first_us[line], evidence)
        yield from self._ghost()
        if self._crowds[0] >= 2:
            names = [name for name in self.machine.switches if name in self._crowd]
            evidence = f"{_CROWD} or more of {listed(names)} closed in the same instant, {self._crowds[0]:,} times."
            yield cable_fault(names, self._crowds[1], evidence)
        if not self._places:
            self.skipped += [
                (check, "No switch is known to be on a matrix.")
                for check in ("matrix_ghost", "shorted_line", "open_line")
            ]

    def _ghost(self) -> Iterator[Finding]:
        support: Counter[str] = Counter()
        for rectangle, count in self._ghosts.items():
            support[rectangle[0]] += count
        scores = {diode: count - self._cleared[diode] for diode, count in support.items()}
        best = max(scores.values(), default=0)
        if best < _FEWEST_GHOSTS:
            return
        suspects = sorted(diode for diode, score in scores.items() if score == best)
        rectangles = [rectangle for rectangle, _ in self._ghosts.most_common() if rectangle[0] == suspects[0]]
        diode, below, beside, ghost = rectangles[0]
        (column, row), (ghost_column, ghost_row) = self._places[diode], self._places[ghost]
        yield Finding(
            "matrix_ghost",
            diode,
            min(self._first_us[rectangle] for rectangle in rectangles),
            f"{ghost} closes as a ghost when {diode}, {below} and {beside} are closed. They make a rectangle on"
            f" columns {column} and {ghost_column}, and rows {row} and {ghost_row}.",
            f"A fourth corner closed in the same instant as the third {support[diode]:,} times, in"
            f" {counted(len(rectangles), 'rectangle')} with {diode}.",
            f"Test the diode of {' and of '.join(suspects)}: it is shorted, bridged or missing.",
            list(dict.fromkeys(name for rectangle in rectangles for name in rectangle)),
        )
