"""Credits, high scores, audits and settings, kept across power cuts.

Two files take turns, each sealed and numbered, and the newest whole one counts. Everything in them is keyed by name,
and what this firmware or machine file does not know is written back as it was found.
"""

import os

from backbox.loading import boot_only
from backbox.sealed import LaterVersion, seal, unseal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = "saved"
KIND = "saved"
VERSION = 1


def blank() -> "dict[str, Any]":
    numbers: dict[str, Any] = {"serial": 0, "credits": 0, "coins": 0}
    return dict(numbers, high_scores=[], audits={}, hits={}, usage={}, settings={})


class Saved:
    """With no `folder`, nothing is kept."""

    @boot_only
    def __init__(self, folder: "str | None" = None) -> None:
        self._folder = folder
        self.data = blank()
        self.problem = ""
        self._writable = True
        whole = [content for content in map(self._read, (0, 1) if folder else ()) if content]
        if whole:
            self.data.update(max(whole, key=lambda content: content["serial"]))
            if self._writable:
                self.problem = ""  # the other file was only cut short

    def _path(self, serial: int) -> str:
        return "%s/%s" % (self._folder, "ab"[serial & 1])

    @boot_only
    def _read(self, serial: int) -> "dict[str, Any] | None":
        try:
            with open(self._path(serial), "rb") as file:
                first_line, body = file.readline(), file.read()
            return unseal(KIND, VERSION, first_line, body) if first_line else None
        except OSError:
            return None
        except ValueError as error:
            self._writable = self._writable and not isinstance(error, LaterVersion)
            self.problem = str(error)
            return None

    def count(self, audit: str) -> None:
        self.data["audits"][audit] = self.data["audits"].get(audit, 0) + 1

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
            with open(self._path(serial), "wb") as file:
                file.write(seal(KIND, VERSION, dict(data or self.data, serial=serial)))
        self.data["serial"] = serial
