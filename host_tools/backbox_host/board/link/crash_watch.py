"""Picks out the traceback that the firmware prints as it dies, from among the frames and the prompt's echoes."""

import re

_KEPT_BYTES = 8192
# Only the firmware's starts in main.py. The prompt that follows answers requests with tracebacks of its own.
_TRACEBACK = re.compile(rb'Traceback \(most recent call last\):\r?\n  File "main\.py".*\n(?:  .*\n)*\S.*\n')


class CrashWatch:
    def __init__(self) -> None:
        self._heard = b""
        self.traceback = ""  # as the board printed it. It is empty while the firmware runs.

    def hear(self, data: bytes) -> None:
        self._heard = (self._heard + data)[-_KEPT_BYTES:]
        if b"\n" in data and (found := _TRACEBACK.search(self._heard)):
            lines = found[0].decode(errors="replace").splitlines()
            self.traceback = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
            self._heard = self._heard[found.end() :]

    def answered(self) -> None:
        """The firmware runs, so any traceback is from an earlier run."""
        self._heard, self.traceback = b"", ""
