"""Credits, high scores, audits and settings, kept across power cuts.

Two files take turns, each sealed and numbered, and the newest whole one counts. One is replaced only once its successor
is whole. Everything in them is keyed by name, and what this firmware or machine file does not know is written back as
it was found.
"""

import os

from backbox.loading import boot_only
from backbox.sealed import LaterVersion, seal, unseal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FOLDER = "saved"
KIND = "saved"
VERSION = 1
# So that the saved data has a largest size:
MOST_AUDITS = 100
MOST_AUDIT_LETTERS = 2000  # in all their names


def blank() -> "dict[str, Any]":
    numbers: dict[str, Any] = {"serial": 0, "credits": 0, "coins": 0}
    return dict(numbers, high_scores=[], audits={}, hits={}, usage={}, settings={})


class Saved:
    """With no `folder`, nothing is kept."""

    @boot_only
    def __init__(self, folder: "str | None" = None) -> None:
        self._folder = folder
        self.data = blank()
        self.keep_alive: Callable[[], object] = bool  # for the watchdog: with the heap nearly full, a write is slow
        self.problem = ""
        self._writable = True
        if folder:
            self._open()

    @boot_only
    def _open(self) -> None:
        """With the two files' data in the heap only one at a time."""
        serial_of_a = self._read(0).get("serial", -1)
        newest = self._read(1)
        if newest.get("serial", -1) < serial_of_a:
            newest.clear()
            newest = self._read(0)
        self.data.update(newest)
        if newest and self._writable:
            self.problem = ""  # the other file was only cut short

    def _path(self, serial: int) -> str:
        return "%s/%s" % (self._folder, "ab"[serial & 1])

    @boot_only
    def _read(self, serial: int) -> "dict[str, Any]":
        try:
            with open(self._path(serial), "rb") as file:
                return unseal(KIND, VERSION, file) if os.stat(self._path(serial))[6] else {}
        except OSError:
            return {}
        except ValueError as error:
            self._writable = self._writable and not isinstance(error, LaterVersion)
            self.problem = str(error)
            return {}

    def count(self, audit: str) -> None:
        self.data["audits"][audit] = self.data["audits"].get(audit, 0) + 1

    def require_room_for(self, audit: str) -> None:
        audits = self.data["audits"]
        if audit not in audits and (
            len(audits) >= MOST_AUDITS or sum(map(len, audits)) + len(audit) > MOST_AUDIT_LETTERS
        ):
            limits = MOST_AUDITS, MOST_AUDIT_LETTERS
            raise ValueError("there is room for %d audits, with %d letters in all their names" % limits)

    def write(self, data: "dict[str, Any] | None" = None) -> None:
        """Raises OSError if the flash is full. Writing to flash stops interrupts, so no coil may be able to fire."""
        if not self._writable:
            return
        serial = self.data["serial"] + 1
        if self._folder is not None:
            try:
                os.stat(self._folder)
            except OSError:
                os.mkdir(self._folder)
            draft = self._folder + "/new"
            with open(draft, "wb") as file:
                for piece in seal(KIND, VERSION, dict(data or self.data, serial=serial)):
                    self.keep_alive()
                    file.write(piece)
            getattr(os, "replace", os.rename)(draft, self._path(serial))  # MicroPython's rename replaces
        self.data["serial"] = serial
