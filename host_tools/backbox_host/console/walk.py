"""A walk round the switches. It is kept here, by the board's own counts, so that no page need be watching."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from backbox_host.errors import InputError
from backbox_host.link import Board
from backbox_host.live.bounce import SOUND_BOUNCE_US
from backbox_host.live.debouncer import Change

_LONG_BOUNCES = 2  # one may be the finger's


class Walk:
    """While it is `on`, the board's coils are off. Its ticks last until it is restarted."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._names = list(board.machine.switches)
        self.on = False
        self._hits: dict[str, int] = {}  # the board's, at the last look
        self._seen: set[str] = set()
        self._skipped: set[str] = set()
        self._long_bounces: Counter[str] = Counter()
        self._last_burst_us: dict[str, int] = {}
        self._faults: dict[str, str] = {}

    def begin(self, end_game: bool = False) -> None:
        self._board.walk(True, end_game)
        if not self.on:
            self._hits = self._board.state()["hits"]
        self.on = True

    def end(self) -> None:
        self._board.walk(False)
        self.on = False

    def restart(self) -> None:
        self._hits = self._board.state()["hits"]
        for marks in (self._seen, self._skipped, self._long_bounces):
            marks.clear()

    def skip(self, switch: str) -> None:
        if switch not in self._names:
            raise InputError("The machine has no such switch. Reload the page.")
        self._skipped.add(switch)

    def hear(self, changes: Iterable[Change]) -> None:
        for change in changes if self.on else ():
            name, began_us = self._names[change.switch], change.time_us - change.lead_us
            if change.bounce_us > SOUND_BOUNCE_US and self._last_burst_us.get(name) != began_us:
                self._last_burst_us[name] = began_us
                self._long_bounces[name] += 1

    def look(self, state: dict[str, Any]) -> None:
        """A count below the last one is from a board that has restarted."""
        if self.on:
            self._seen |= {name for name, hits in state["hits"].items() if hits and hits != self._hits[name]}
            self._hits = state["hits"]
        self._faults = {fault["device"]: fault["code"].replace("_", " ") for fault in state["faults"]}

    def marks(self) -> list[tuple[str, str]]:
        """For each switch: "", "done", "skipped" or "suspect", and why it is suspect."""
        return [self._mark(name) for name in self._names]

    def _mark(self, name: str) -> tuple[str, str]:
        if name in self._faults:
            return "suspect", self._faults[name]
        if self._long_bounces[name] >= _LONG_BOUNCES:
            return "suspect", "chatters, or bounces too long"
        return "done" if name in self._seen else "skipped" if name in self._skipped else "", ""
