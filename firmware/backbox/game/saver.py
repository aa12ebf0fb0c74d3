"""Writes the saved data between games or balls, with every coil blocked, and tries again until that works."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.control import SAVING
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.devices.parts import Parts
    from backbox.game.saved import Saved
    from backbox.game.switch_records import SwitchRecords

_CALM_MS = const(1000)  # so that a handful of coins is one write
_COILS_OFF_MS = const(2)
_LONGEST_RETRY_MS = const(600_000)
_RESERVE_WORDS = const(896)  # the open file takes a third of it


class Saver:
    """It keeps a block of the heap to itself, and frees it for a write that finds the heap full."""

    @boot_only
    def __init__(self, parts: "Parts", saved: "Saved", records: "SwitchRecords", is_calm: "Callable[[], bool]") -> None:
        self._parts = parts
        self.saved = saved
        self._is_calm = is_calm
        self.has_coins = False  # that are not written yet
        self._records = records
        self._wait = Timer(parts.bus, self._block_coils)
        self._blocked = Timer(parts.bus, self._write_when_off)
        self._retry_ms = _CALM_MS
        self._reserve = [0] * _RESERVE_WORDS

    def soon(self) -> None:
        self._wait.start(_CALM_MS)

    def flush(self) -> None:
        """Writes at once what is waiting to be written. Only for after a shutdown, when no coil can fire."""
        if self._wait.running or self._blocked.running:
            self._wait.stop()
            self._blocked.stop()
            self._write()

    def whole(self) -> "dict[str, Any]":
        """All that a write would save, for `json_pieces`."""
        return self._records.added_to(self.saved.data)

    def _block_coils(self) -> None:
        self.soon()  # first, so that the write is still owed if what follows runs out of memory
        if self._is_calm():
            self._parts.reflex.inhibit(SAVING, True)
            self._blocked.start(_COILS_OFF_MS)

    def _write_when_off(self) -> None:
        if any(map(self._parts.reflex.is_driven, range(len(self._parts.coils.names)))):
            self._blocked.start(_COILS_OFF_MS)  # the main loop is catching up, and no scan has run yet
        else:
            self._write()

    def _write(self) -> None:
        parts = self._parts
        try:
            try:
                self.saved.write(self.whole())
            except MemoryError:
                self._reserve.clear()  # only now, since small objects may settle in its place
                self.saved.write(self.whole())
            self._wait.stop()
            self.has_coins, self._retry_ms = False, _CALM_MS
        except (OSError, MemoryError) as error:
            self._retry_ms = min(2 * self._retry_ms, _LONGEST_RETRY_MS)
            self._wait.start(self._retry_ms)
            parts.bus.fault("saved_data", "machine", 1, str(error))
        parts.reflex.inhibit(SAVING, False)
        parts.supply.pause()
        try:
            self._reserve = self._reserve or [0] * _RESERVE_WORDS
        except MemoryError:
            pass  # until after the next write
