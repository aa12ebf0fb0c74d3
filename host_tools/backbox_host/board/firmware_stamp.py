"""Tells whether a board was flashed by this Backbox.

`backbox flash` adds a hash of the firmware's source to the board's copy of the machine file, which is the first thing
that a tool asks for. So nobody has a version number to remember to raise, and the board spends no memory on it.
"""

import hashlib
import json
from functools import cache
from typing import Any

from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError
from backbox_host.common.firmware_text import read_both_firmwares

_KEY = "firmware"


class OtherFirmware(BackboxError):
    def __init__(self, port: str) -> None:
        super().__init__(
            f"The board on {port} was flashed by another version of Backbox. Run `backbox flash`, which keeps its "
            "saved data, or install the Backbox that flashed it."
        )


@cache
def _stamp() -> str:
    """Line ends do not count, since git may change them."""
    files = [bundle.MAIN_PY.read_bytes(), *dict(read_both_firmwares()).values()]
    sources = sorted(file.replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:16]


def stamped(machine_json: str) -> str:
    return json.dumps(json.loads(machine_json) | {_KEY: _stamp()}, separators=(",", ":"))


def unstamped(text: str, port: str) -> dict[str, Any]:
    """The machine's document. Raises OtherFirmware unless this Backbox stamped it."""
    document: dict[str, Any] = json.loads(text)
    if document.pop(_KEY, None) != _stamp():
        raise OtherFirmware(port)
    return document
