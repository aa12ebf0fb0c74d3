"""Every hold but a flipper's. One that the gate cannot take yet waits, and one that lasts too long rests.

A coil may have several owners, and is held until the last lets go. The rules, or MPF, are the owner None.
"""

from backbox.coils.supply import POWER_UP_MS, SHAKING_MS
from backbox.core.bus import Timer
from backbox.reflex import events
from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.core.bus import Bus
    from backbox.core.coils import Coils
    from backbox.core.device import Device
    from backbox.reflex.control import Reflex

_RETRY_MS = const(5)
_LONGEST_REST_MS = const(30_000)


class Holds:
    """An interrupted hold comes back by itself, unless the door interrupted it and the coil is not `continuous`."""

    def __init__(
        self,
        bus: "Bus",
        reflex: "Reflex",
        coils: "Coils",
        shaking: Timer,
        reports: "list[Callable[[int], object]]",
        door_is_open: "Callable[[], bool]",
    ) -> None:
        self._bus, self._reflex, self._coils, self._shaking = bus, reflex, coils, shaking
        self.wanted: dict[int, float | None] = {}  # each coil's first pulse
        self.watchers: list[Callable[[int], object]] = []  # told of each coil that is taken from its owners
        self._owners: dict[int, list[Device | None]] = {}  # of those in `wanted`
        self._asked_at: dict[int, int] = {}
        self._rests: dict[int, Timer] = {}
        self._waiting: list[int] = []
        self._retry = Timer(bus, self._ask_again)
        self._was_blocked = False
        self._door_is_open = door_is_open
        reports[events.HELD_TOO_LONG] = self._cut_off
        reports[events.HOLD_DEFERRED] = self._deferred
        reports[events.HOLD_INTERRUPTED] = self._interrupted

    def start(self, coil: int, ms: "float | None" = None, owner: "Device | None" = None) -> bool:
        """Asking again for a coil that is held changes nothing. It is False, with a fault, while the coil must rest."""
        if coil in self._rests and self._rests[coil].running:
            self._bus.fault("held_too_long", self._coils.names[coil])
            return False
        self._coils.checked_ms(coil, ms, owner)
        owners = self._owners[coil] if coil in self.wanted else []
        if not owners or self._asked_at[coil] != self._bus.now:  # a loop must not fill the ring
            self._coils.hold(coil, ms, owner)
            self._shaking.extend(SHAKING_MS)
            self.wanted[coil], self._asked_at[coil] = ms, self._bus.now
        self._owners[coil] = owners if owner in owners else owners + [owner]
        return True

    def stop(self, coil: int, owner: "Device | None" = None) -> None:
        others = [each for each in self._owners[coil] if each is not owner] if coil in self.wanted else []
        if not others:
            self._coils.release(coil)
            self.wanted.pop(coil, None)
        self._owners[coil] = others

    def is_any_for_the_rules(self) -> bool:
        return any(None in self._owners[coil] for coil in self.wanted)

    def is_any_for_play(self) -> bool:
        return any(not (owner and owner.HOLDS_NO_BALL) for coil in self.wanted for owner in self._owners[coil])

    def _take_away(self, coil: int) -> None:
        if coil in self.wanted:
            del self.wanted[coil]
            self._coils.release(coil)
            for watcher in self.watchers:
                watcher(coil)

    def overheated(self, coil: int) -> None:
        """The gate has refused or ended a hold, or else only refused a pulse on top of one."""
        if not self._reflex.is_driven(coil):
            self._take_away(coil)

    def _cut_off(self, coil: int) -> None:
        """The gate has ended a hold at its time limit. The coil rests for as long again."""
        if coil in self.wanted:
            if coil not in self._rests:
                self._rests[coil] = Timer(self._bus, bool)
            self._rests[coil].start(min(self._coils.longest_hold_scans[coil] // SCANS_PER_MS, _LONGEST_REST_MS))
            self._take_away(coil)
            self._bus.fault("held_too_long", self._coils.names[coil])

    def _interrupted(self, coil: int) -> None:
        if not self._door_is_open() or self._coils.continuous[coil]:
            self._deferred(coil)
        else:
            self._take_away(coil)

    def _deferred(self, coil: int) -> None:
        if coil not in self._waiting:
            self._waiting.append(coil)
        self._was_blocked = self._was_blocked or self._reflex.is_blocked()
        if not self._retry.running:
            self._retry.start(_RETRY_MS)

    def _ask_again(self) -> None:
        """One at a time, and only once coil power has had time to come back."""
        self._waiting = [coil for coil in self._waiting if coil in self.wanted]
        blocked = self._reflex.is_blocked()
        pause = blocked or self._was_blocked
        self._was_blocked = blocked and bool(self._waiting)
        if self._waiting and not pause:
            coil = self._waiting.pop(0)
            self._coils.hold(coil, self.wanted[coil], self._owners[coil][0])
        if self._waiting:
            self._retry.start(POWER_UP_MS if pause else _RETRY_MS)
