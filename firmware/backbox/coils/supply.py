"""Queues pulses, for the power supply's sake. Flippers and kickers never wait here.

prompt   what the rules ask for     goes at once, beside one other at most
awaited  an eject or a reset        goes next, once the supply has recovered
spare    the knocker, and repeats   goes when no other is waiting
"""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.gate import RESTING
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Bus, Handler
    from backbox.core.coils import Coils
    from backbox.reflex.control import Reflex

    Waiting = tuple[int, int, float, Handler | None]  # priority, coil, milliseconds, and who is told

_PROMPT = const(0)
_AWAITED = const(1)
_SPARE = const(2)

_RECOVERY_MS = const(50)  # for the supply's capacitors
POWER_UP_MS = const(150)  # for the heartbeat circuit to bring coil power back
_RESTING_MS = const(2)
SHAKING_MS = const(100)
_MOST_WAITING = const(64)


class Supply:
    @boot_only
    def __init__(self, bus: "Bus", reflex: "Reflex", coils: "Coils") -> None:
        self._bus, self._reflex, self._coils = bus, reflex, coils
        self._waiting: list[Waiting] = []
        self._recovery = Timer(bus, self._next)
        self.pulsing = (Timer(bus, self._next), Timer(bus, self._next))
        self._pulsed = [-1, -1]  # the coil of each of those
        self.shaking = Timer(bus, bool)  # runs for as long as a pulse may be closing switches by itself
        self._was_blocked = False

    @property
    def idle(self) -> bool:
        return not self._recovery.running

    def has_power(self) -> bool:
        """Whether the coils are on, and have been for long enough. It knows only of the times that it has paused."""
        return not (self._reflex.is_blocked() or (self.pulsing[0].running and self._pulsed[0] < 0))

    def pulse(self, coil: int, ms: "float | None" = None, fired: "Handler | None" = None, prompt: bool = False) -> None:
        """A pulse that nobody waits for is dropped, as a fault, if the queue is full or the coils are off."""
        ms, waiting = self._coils.checked_ms(coil, ms), self._waiting
        priority = _AWAITED if fired else _PROMPT if prompt and not self._has(coil) else _SPARE
        at = len(waiting)
        if priority == _SPARE and at >= _MOST_WAITING:
            self._drop(coil)
            return
        while at and waiting[at - 1][0] > priority:
            at -= 1
        waiting.insert(at, (priority, coil, ms, fired))
        if priority == _PROMPT or not self._recovery.running:
            self._next()

    def forget(self, awaited_too: bool = True) -> None:
        waiting, self._waiting = self._waiting, [row for row in self._waiting if row[3] and not awaited_too]
        for row in waiting:
            if not row[3]:
                self._drop(row[1])

    def pause(self) -> None:
        for timer in self.pulsing + (self._recovery,):
            timer.start(POWER_UP_MS)
        self._pulsed = [-1, -1]

    def _drop(self, coil: int) -> None:
        self._bus.fault("pulse_dropped", self._coils.names[coil])

    def _has(self, coil: int) -> bool:
        """Whether it is being pulsed, or is waiting for that."""
        for row in self._waiting:
            if row[1] == coil:
                return True
        first, second = self.pulsing
        return (first.running and coil == self._pulsed[0]) or (second.running and coil == self._pulsed[1])

    def _next(self) -> None:
        slot = int(self.pulsing[0].running)
        if self.pulsing[slot].running:
            return
        if not self._waiting:
            self._was_blocked = False
            return
        blocked = self._reflex.is_blocked()
        if blocked or self._was_blocked:
            self._was_blocked = blocked
            self.pause()
            if blocked:
                self.forget(False)  # no chime rings late
            return
        for row in self._waiting:
            priority, coil, ms, fired = row
            if priority and self._recovery.running:
                return
            if self._reflex.answer_to(coil, ms) != RESTING:
                self._waiting.remove(row)
                self._coils.pulse(coil, ms)
                self._pulsed[slot] = coil
                self.pulsing[slot].start(int(ms) + 1)
                self._recovery.extend(int(ms) + _RECOVERY_MS)
                self.shaking.extend(max(SHAKING_MS, int(ms) + _RECOVERY_MS))
                if fired:
                    fired()
                return
        self._recovery.extend(_RESTING_MS)
