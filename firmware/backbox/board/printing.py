"""The rules' `print`. MicroPython's waits 500 ms for a host that has stopped reading, which shuts the machine down.

`board/flashing/compiling.py` imports it at the end of each of the rules' files that prints.
"""

import builtins
import io
import select
import sys

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WAIT_MS = const(5)
_writable = select.poll()
_writable.register(sys.stdout, select.POLLOUT)
_is_blocked = False


def print(*values: object, **named: "Any") -> None:
    """Drops what the port has no room for. After one wait in vain, it waits no more until there is room again."""
    global _is_blocked
    text = io.StringIO()
    if named.get("file", sys.stdout) in (sys.stdout, sys.stderr):
        named["file"] = text
    builtins.print(*values, **named)
    for character in text.getvalue().replace("\n", "\r\n").encode():
        _is_blocked = not _writable.poll(0 if _is_blocked else _WAIT_MS)
        if _is_blocked:
            return
        sys.stdout.buffer.write(bytes((character,)))
