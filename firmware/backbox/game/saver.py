"""Keeps the saved data in flash: each change at once in the journal, and all of it when every coil can be blocked."""

from backbox.core.bus import Timer
from backbox.game.journal import SIZE
from backbox.game.kept_heat import MOST_DOUBLINGS, KeptHeat
from backbox.game.saved import merge
from backbox.game.switch_records import ByName
from backbox.loading import boot_only
from backbox.reflex.control import SAVING
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.saved import Saved
    from backbox.game.switch_records import SwitchRecords
    from backbox.game.wear import Wear
    from backbox.parts import Parts

_CALM_MS = const(1000)  # so that a handful of coins is one write
_AUDITS_MS = const(900)  # so that rules that count each hit do not fill the journal
_COILS_OFF_MS = const(2)
_LONGEST_RETRY_MS = const(600_000)
_NAMES_A_RECORD = const(8)
_KEPT_BYTES = const(4096)
BLOCK_WORDS = const(896)  # an open file takes a third of it, and the black box two thirds
_NOT_IN_THE_JOURNAL = ("serial", "hits", "usage", "wear")


class Saver:
    """It keeps a block of the heap, and frees it for a write that finds the heap full. The black box borrows it."""

    records: "SwitchRecords | None" = None  # a game's
    wear: "Wear | None" = None
    heat: "KeptHeat | None" = None
    armed: "Timer | None" = None  # runs while a host may test a coil, which a write would refuse

    @boot_only
    def __init__(self, parts: "Parts", outputs: "list[int]", saved: "Saved") -> None:
        self._parts = parts
        self.saved = saved
        self.is_calm: Callable[[], bool] = bool  # whether the coils can be blocked now. The machine sets it.
        self._wait = Timer(parts.bus, self._block_coils)
        self._blocked = Timer(parts.bus, self._write_when_off)
        self._timer = Timer(parts.bus, self._note_changes)
        self._retry_ms, self._is_urgent = _CALM_MS, False
        self.block = [0] * BLOCK_WORDS
        self._written: dict[str, Any] = {}  # a copy of the data, as the flash has it
        if journal := saved.journal:
            self._copy()
            saved.counted = self._counted
            self.heat = KeptHeat(parts, outputs, saved.heat, self._add)
            try:
                if journal.used == SIZE and saved.is_behind:
                    saved.write(None, self.heat.records())
                elif journal.used == SIZE:
                    journal.renew(saved.data["serial"], self.heat.records(), bool)
            except OSError as error:
                saved.problem, saved.heat = str(error), None
        if saved.heat is None:
            self.heat = KeptHeat(parts, outputs, None, self._add if journal else bool)
        saved.heat = {}

    @boot_only
    def start(self) -> None:
        if self.saved.problem:
            self._parts.bus.fault("saved_data", "machine", 1, self.saved.problem)
        if self.saved.problem or self.is_urgent():
            self.soon()

    def soon(self, ms: int = _CALM_MS) -> None:
        """Call it after each change."""
        self._wait.start(ms)
        if self.saved.journal:
            self._is_urgent = True
            self._timer.start(0)

    def is_urgent(self) -> bool:
        """Whether a game should make time for a save between two balls."""
        return bool(self.saved.journal and self.saved.journal.used > SIZE // 4)

    def flush(self) -> None:
        """Writes at once what is waiting to be written. Only for after a shutdown, when no coil can fire."""
        if self._wait.running or self._blocked.running or self._timer.running:
            self._wait.stop()
            self._blocked.stop()
            self._write()
        if self.heat:
            self.heat.write(MOST_DOUBLINGS)

    def whole(self) -> "dict[str, Any]":
        """All that a write would save, for `json_pieces`."""
        data = self.records.added_to(self.saved.data) if self.records else self.saved.data
        if self.wear and any(records := self.wear.records):
            data = dict(data, wear=ByName(data.get("wear", {}), self._parts.switches.names, lambda at: records[at]))
        return data

    def _copy(self) -> None:
        written: dict[str, Any] = {}
        merge(written, {key: value for key, value in self.saved.data.items() if key not in _NOT_IN_THE_JOURNAL})
        self._written = written

    def _counted(self) -> None:
        if not self._timer.running:
            self._timer.start(_AUDITS_MS)

    def _note_changes(self) -> None:
        """The journal's end is kept from the rules' own audits, for all else."""
        self._timer.start(_AUDITS_MS)  # first, so that it tries again if it runs out of memory
        data, record, room = self.saved.data, {}, _NAMES_A_RECORD
        for key in set(data) | set(self._written):
            now, before = data.get(key), self._written.get(key)
            if now != before and key not in _NOT_IN_THE_JOURNAL:
                if isinstance(now, dict):
                    before = before or {}
                    names = [name for name in now if now[name] != before.get(name)]
                    names += [name for name in before if name not in now]
                    now, room = {name: now.get(name) for name in names[: max(0, room)]}, room - len(names)
                record[key] = now
        if record and (self._is_urgent or self.saved.journal.used < SIZE - _KEPT_BYTES) and self._add(record):  # type: ignore[union-attr]
            merge(self._written, record)
            if room < 0:
                self._timer.start(0)
                return
        self._timer.stop()
        self._is_urgent = False

    def _add(self, record: "dict[str, Any]") -> bool:
        journal: Any = self.saved.journal
        try:
            return journal.add(record)  # type: ignore[no-any-return]
        except OSError as error:
            journal.used = SIZE
            self._parts.bus.fault("saved_data", "machine", 1, str(error))
            return False
        finally:
            if self.is_urgent() and not self._wait.running:
                self._wait.start(_CALM_MS)

    def _block_coils(self) -> None:
        self._wait.start(_CALM_MS)  # first, so that the write is still owed if what follows runs out of memory
        if self.armed and self.armed.running and not self.is_urgent():
            return  # the journal has the changes meanwhile
        if self.is_calm():
            self._parts.reflex.inhibit(SAVING, True)
            self._blocked.start(_COILS_OFF_MS)

    def _write_when_off(self) -> None:
        if any(map(self._parts.reflex.is_driven, range(len(self._parts.coils.names)))):
            self._blocked.start(_COILS_OFF_MS)  # the main loop is catching up, and no scan has run yet
        else:
            self._write()

    def _write_all(self) -> None:
        self.saved.write(self.whole(), self.heat.records() if self.heat else ())
        if self.saved.journal:
            self._copy()

    def _write(self) -> None:
        parts = self._parts
        try:
            try:
                self._write_all()
            except MemoryError:
                self.block.clear()  # only now, since small objects may settle in its place
                self._write_all()
            self._wait.stop()
            self._retry_ms = _CALM_MS
        except (OSError, MemoryError) as error:
            self._retry_ms = min(2 * self._retry_ms, _LONGEST_RETRY_MS)
            self._wait.start(self._retry_ms)
            parts.bus.fault("saved_data", "machine", 1, str(error))
        parts.reflex.inhibit(SAVING, False)
        parts.supply.pause()
        try:
            self.block = self.block or [0] * BLOCK_WORDS
        except MemoryError:
            pass  # until after the next write
