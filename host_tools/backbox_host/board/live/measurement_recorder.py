"""Writes a board's measurements of its coils into a trace, as comments."""

from collections.abc import Callable, Sequence

from backbox_host.board.link import Board, LinkLost, Refused
from backbox_host.traces.edges import RawEdge
from backbox_host.traces.measurements import Measured

_POLL_US = 100_000


class MeasurementRecorder:
    """`comment` writes to the trace. It and `tell` hear of every gap. A board without sensing is asked nothing."""

    def __init__(self, board: Board, comment: Callable[[str], None], tell: Callable[[str], None]) -> None:
        self._board, self._comment, self._tell = board, comment, tell
        self._restarts = 0
        self._serial: int | None = None  # until the evidence has been fetched
        self._waiting: list[Measured] = []
        self._latest_us = self._due_us = 0
        self._was_refused = False
        self.written = self.dropped = 0
        self.catch_up()

    def take(self, _: Sequence[RawEdge], now_us: int) -> None:
        if now_us >= self._due_us:
            self._due_us = now_us + _POLL_US
            self.catch_up()

    def catch_up(self) -> None:
        """One that is newer than the edges waits for them, so that none lies beyond the end of the trace."""
        try:
            self._fetch()
        except LinkLost:
            pass  # the next poll of the edges says so
        except Refused as refusal:
            if not self._was_refused:
                self._note(f"Measurements may be missing from {self._board.now_us / 1e6:.3f} s. {refusal}")
            self._was_refused = True
        while self._waiting and self._waiting[0].time_us <= self._board.now_us:
            measured = self._waiting.pop(0)
            self._latest_us = max(self._latest_us, measured.time_us)
            self._comment(measured._replace(time_us=self._latest_us).as_comment())
            self.written += 1

    def _fetch(self) -> None:
        board = self._board
        if not board.machine.board.current_sense:
            return
        assert board.sensing
        if self._restarts != board.restarts:
            self._restarts, self._serial = board.restarts, None
        if self._serial is None:
            log = board.sensing.evidence(board.now_us if board.restarts else 0)
        else:
            log = board.sensing.since(self._serial)
        self._serial, self._was_refused = log.serial, False
        self._waiting += log.measurements
        if log.dropped:
            self.dropped += log.dropped
            self._note(f"Measurements were dropped before {board.now_us / 1e6:.3f} s: {log.dropped:,}.")

    def _note(self, text: str) -> None:
        self._comment(text)
        self._tell(text)
