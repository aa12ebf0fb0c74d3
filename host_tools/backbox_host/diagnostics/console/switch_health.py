"""Each switch's health, and its worst recent bounces, for the pages."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from backbox.core.bounce import REMEMBERED
from backbox_host.board.link import Board, Refused
from backbox_host.board.link.health import NOT_KEPT, Health, ranked
from backbox_host.board.live.bounce import with_movements
from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.strokes import Stroke
from backbox_host.diagnostics.doctor.wires import matrix_lines

_READ_EACH_S = 1
_STROKES_KEPT = 40  # of each switch
_WORST_SHOWN = 3


class SwitchHealth:
    """The verdicts are the board's. For a board that keeps no record, they rest on what the console has seen."""

    def __init__(self, board: Board, clock: Callable[[], float]) -> None:
        self._board, self._clock = board, clock
        self._recent = {name: deque[Stroke](maxlen=_STROKES_KEPT) for name in board.machine.switches}
        self._records = dict.fromkeys(board.machine.switches, 0)
        self._worst: dict[str, list[dict[str, Any]]] = {name: [] for name in board.machine.switches}
        self._health: dict[str, Any] | None = None
        self._board_keeps_them = True
        self._due_s = 0.0
        self._lines = matrix_lines(board.machine)
        self._heard: list[Stroke] = []

    def hear(self, strokes: Iterable[Stroke]) -> None:
        self._heard += strokes

    def look(self, state: dict[str, Any]) -> None:
        """Takes in what it has heard, but for the switches of a shorted line, whose edges may be each other's."""
        lines = [fault["device"] for fault in state["faults"] if fault["code"] == "shorted_line"]
        shorted = {name for line in lines for name in self._lines.get(line, [])}
        strokes, self._heard = self._heard, []
        for stroke in strokes:
            if stroke.movements and stroke.switch not in shorted:
                name, recent = stroke.switch, self._recent[stroke.switch]
                recent.append(stroke)
                self._records[name] = with_movements(self._records[name], stroke.movements)
                worst = sorted(recent, key=lambda each: -each.bounce_us)[:_WORST_SHOWN]
                self._worst[name] = [_bounce(each) for each in worst]

    def cleaned(self, switch: str) -> None:
        """Forgets its bounces, here and on the board."""
        if switch not in self._recent:
            raise InputError("The machine has no such switch. Reload the page.")
        if self._board_keeps_them:
            self._board.clear("worn_contact", switch)
        self._recent[switch].clear()
        self._records[switch], self._worst[switch], self._due_s = 0, [], 0

    def forget_line(self, line: str) -> None:
        """While it was shorted, the board took each contact's bounces for those of every switch on it."""
        for switch in self._lines.get(line, []):
            self.cleaned(switch)

    def facts(self) -> dict[str, Any]:
        """`health` has the worst switch first. `worst` is in the machine file's order."""
        if self._clock() >= self._due_s:
            self._due_s = self._clock() + _READ_EACH_S
            with suppress(Refused):  # it is short of memory, and is asked again
                self._read()
        return {"health": self._health, "worst": list(self._worst.values())}

    def _read(self) -> None:
        switches = self._board.wear()
        self._board_keeps_them = switches is not None
        if switches is None:
            switches = ranked({name: Health.of(record) for name, record in self._records.items()})
        self._health = {
            "limit_ms": Health.of(0).limit_ms,
            "note": "" if self._board_keeps_them else f"{NOT_KEPT} These verdicts date from the console's start.",
            "switches": [row.as_json() | {"name": name, "trend": _trend(row)} for name, row in switches.items()],
        }


def _trend(health: Health) -> str:
    if health.worse:
        return "getting worse"
    return "steady" if health.movements == REMEMBERED else "no trend yet"


def _bounce(stroke: Stroke) -> dict[str, Any]:
    """Its longer movement, with the edges timed from the first."""
    movement = max(stroke.movements, key=lambda each: each.bounce_us)
    edges_us = [us - movement.start_us for us in stroke.edges_us if movement.start_us <= us <= movement.end_us]
    return {"closes": movement.closed, "edges_us": edges_us}
