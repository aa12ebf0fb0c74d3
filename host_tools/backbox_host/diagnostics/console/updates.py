"""What the board has reported, in numbered rounds, for any number of pages to catch up on."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from backbox_host.board.live.debouncer import Change
from backbox_host.traces.edges import RawEdge

ROUNDS_KEPT = 250
_LONGEST_WAIT_S = 0.5


class Updates:
    def __init__(self) -> None:
        self._fresh = threading.Condition()
        self._round = 0
        self._rounds: deque[tuple[int, Sequence[RawEdge], Sequence[Change]]] = deque(maxlen=ROUNDS_KEPT)
        self._facts: dict[str, tuple[int, Any]] = {}  # each with the round in which it last changed
        self._asked_s: float | None = None

    def post(self, edges: Sequence[RawEdge] = (), changes: Sequence[Change] = (), **facts: Any) -> None:
        with self._fresh:
            self._round += 1
            self._rounds.append((self._round, edges, changes))
            for name, value in facts.items():
                if name not in self._facts or self._facts[name][1] != value:
                    self._facts[name] = (self._round, value)
            self._fresh.notify_all()

    def post_state(self, asked_s: float, **facts: Any) -> None:
        """The board's answer to a question at `asked_s`. Pages believe it only while it is fresh."""
        with self._fresh:
            self._asked_s = asked_s
            self.post(lost=None, **facts)

    def after(self, seen: int) -> dict[str, Any]:
        """Waits briefly for a round later than `seen`. A new page, at 0, gets every fact and no old edges."""
        with self._fresh:
            self._fresh.wait_for(lambda: self._round > seen, _LONGEST_WAIT_S)
            rounds = [each for each in self._rounds if 0 < seen < each[0]]
            return {
                "round": self._round,
                "quiet_s": None if self._asked_s is None else round(time.monotonic() - self._asked_s, 2),
                "missed": 0 < seen < self._round - ROUNDS_KEPT,
                "facts": {name: value for name, (changed, value) in self._facts.items() if changed > seen},
                "edges": [edge for _, edges, _ in rounds for edge in edges],
                "changes": [change for _, _, changes in rounds for change in changes],
            }
