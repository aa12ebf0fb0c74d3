"""Credits, high scores, audits and settings, kept across power cuts.

Two files take turns, each sealed and numbered. The newest whole one counts, with the journal's records on top.
Everything is keyed by name, and what this firmware or machine file does not know is written back as it was found.
"""

from backbox.checksummed_file import LaterVersion, seal, unseal
from backbox.game.journal import SIZE, Journal, replace
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

FOLDER = const("saved")
KIND = const("saved")
VERSION = const(1)
# So that the saved data has a largest size:
MOST_AUDITS = const(100)
MOST_AUDIT_LETTERS = const(2000)  # in all their names


def blank() -> "dict[str, Any]":
    numbers: dict[str, Any] = {"serial": 0, "credits": 0, "coins": 0}
    return dict(numbers, high_scores=[], audits={}, hits={}, usage={}, settings={})


def merge(data: "dict[str, Any]", changes: "dict[str, Any]") -> None:
    """A dict changes only the names that it has, and None removes."""
    for key, value in changes.items():
        if value is None:
            data.pop(key, None)
        elif isinstance(value, dict):
            merge(data.setdefault(key, {}), value)
        else:
            data[key] = value[:] if isinstance(value, list) else value


class Saved:
    """With no `folder`, nothing is kept."""

    @boot_only
    def __init__(self, folder: "str | None" = None) -> None:
        self._folder = folder
        self.data = blank()
        self.keep_alive: Callable[[], object] = bool  # for the watchdog: with the heap nearly full, a write is slow
        self.problem = ""
        self.is_behind = False  # whether the journal had changes that the files have not
        self._writable = True
        self.counted: Callable[[], object] = bool
        self.journal = Journal(folder) if folder else None
        self.heat: dict[str, int] | None = {}  # each coil's, as the journal had it at boot. None if it cannot tell.
        if self.journal:
            self._open()
            self._replay(self.journal)
        if not self._writable:
            self.journal = self.heat = None

    @boot_only
    def _open(self) -> None:
        """With the two files' data in the heap only one at a time."""
        serial_of_a = self._read(0).get("serial", -1)
        newest = self._read(1)
        if newest.get("serial", -1) < serial_of_a:
            newest.clear()
            newest = self._read(0)
        self.data.update(newest)
        if newest and self.problem and self._writable:
            self.problem = "one of its two copies is damaged, so the latest changes may be lost"

    @boot_only
    def _replay(self, journal: Journal) -> None:
        data, heat, is_hot = self.data, {}, False
        for record in journal.read():
            heat.update(record.pop("heat", {}))
            is_hot = record.pop("hot", is_hot)
            if journal.serial >= data["serial"]:  # or else the power went between a save and the journal's renewal
                merge(data, record)
                self.is_behind = self.is_behind or bool(record)
        if journal.serial > data["serial"] or journal.is_damaged:
            self.problem = self.problem or "part of it is missing or damaged, so the latest changes may be lost"
        self.heat = None if is_hot or journal.is_damaged else heat
        if is_hot or journal.serial != data["serial"]:
            journal.used = SIZE

    def _path(self, serial: int) -> str:
        return "%s/%s" % (self._folder, "ab"[serial & 1])

    @boot_only
    def _read(self, serial: int) -> "dict[str, Any]":
        try:
            with open(self._path(serial), "rb") as file:
                return unseal(KIND, VERSION, file)
        except OSError:
            return {}
        except ValueError as error:
            self._writable = self._writable and not isinstance(error, LaterVersion)
            self.problem = str(error)
            return {}

    def count(self, audit: str, amount: int = 1) -> None:
        self.data["audits"][audit] = max(0, self.data["audits"].get(audit, 0) + amount)
        self.counted()

    def require_room_for(self, audit: str) -> None:
        audits = self.data["audits"]
        if audit not in audits and (
            len(audits) >= MOST_AUDITS or sum(map(len, audits)) + len(audit) > MOST_AUDIT_LETTERS
        ):
            limits = MOST_AUDITS, MOST_AUDIT_LETTERS
            raise ValueError("there is room for %d audits, with %d letters in all their names" % limits)

    def write(self, data: "dict[str, Any] | None" = None, heat: "Iterable[dict[str, Any]]" = ()) -> None:
        """Raises OSError if the flash is full. An erase stops interrupts for long, so no coil may be able to fire."""
        serial, journal = self.data["serial"] + 1, self.journal
        if journal:
            replace(self._path(serial), seal(KIND, VERSION, dict(data or self.data, serial=serial)), self.keep_alive)
        self.data["serial"] = serial
        if journal:
            journal.renew(serial, heat, self.keep_alive)
