"""Writes raw edges to a trace as they come."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from backbox_host.board.live.source import EdgeSource
from backbox_host.common.output_file import unwritable
from backbox_host.common.overwriting import require_free
from backbox_host.traces import TraceWriter
from backbox_host.traces.edges import RawEdge


class Recorder:
    """The file is a whole trace after every call, so a killed process loses nothing that it had taken."""

    def __init__(self, path: Path, source: EdgeSource, force: bool = False) -> None:
        require_free(path, force)
        self._path = path
        self._names = list(source.machine.switches)
        self._first_is_closed = any(switch.normally_closed for switch in list(source.machine.switches.values())[:1])
        self._now_us = 0
        comments = source.comments()
        with self._writing():
            is_device = path.is_char_device() or path.is_fifo()
            self._file = path.open("w" if force or is_device else "x", encoding="utf-8", newline="\n")
            self._writer = TraceWriter(self._file)
            self._writer.comment("\n".join(comments))

    def take(self, edges: Sequence[RawEdge], now_us: int) -> None:
        self._now_us = now_us
        with self._writing():
            for time_us, switch, closed in edges:
                self._writer.write(time_us, self._names[switch], closed)
                if switch == 0:
                    self._first_is_closed = closed

    def note(self, text: str) -> None:
        with self._writing():
            self._writer.comment(text)

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *_: object) -> None:
        """A trace lasts until its last row, so one that changes nothing marks the end."""
        try:
            if self._names:
                self.note("The recording ends here.")
                self.take([(self._now_us, 0, self._first_is_closed)], self._now_us)
        finally:
            with suppress(OSError):  # all that could be written has been flushed
                self._file.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self._file.flush()
        except OSError as error:
            raise unwritable(self._path, error) from error
