"""Queues the big pulses, so that the power supply gets them one at a time. Flippers and kickers never wait here."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Bus, Handler
    from backbox.devices.coils import Coils
    from backbox.reflex.control import Reflex

_RECOVERY_MS = const(50)  # for the supply's capacitors
POWER_UP_MS = const(150)  # for the heartbeat circuit to bring coil power back
_MOST_WAITING = const(32)


class Supply:
    @boot_only
    def __init__(self, bus: "Bus", reflex: "Reflex", coils: "Coils") -> None:
        self._reflex = reflex
        self._coils = coils
        self._waiting: list[tuple[int, float, Handler | None]] = []
        self._timer = Timer(bus, self._next)
        self._was_blocked = False

    @property
    def idle(self) -> bool:
        return not self._timer.running

    def pulse(self, coil: int, ms: "float | None" = None, fired: "Handler | None" = None) -> None:
        """A pulse that nobody waits for is dropped when the queue is long, as behind an open coin door."""
        ms = self._coils.checked_ms(coil, ms)
        if fired or len(self._waiting) < _MOST_WAITING:
            self._waiting.append((coil, ms, fired))
        if not self._timer.running:
            self._next()

    def forget(self) -> None:
        self._waiting = []

    def pause(self) -> None:
        self._timer.start(POWER_UP_MS)

    def _next(self) -> None:
        if not self._waiting:
            self._was_blocked = False
            return
        blocked = self._reflex.is_blocked()
        if blocked or self._was_blocked:
            self._was_blocked = blocked
            if blocked:
                self._waiting = [row for row in self._waiting if row[2]]  # no chime rings late
            self.pause()
            return
        coil, ms, fired = self._waiting.pop(0)
        self._coils.pulse(coil, ms)
        same_again = self._waiting and self._waiting[0][0] == coil
        self._timer.start(int(ms) + max(_RECOVERY_MS, self._coils.rest_ms(coil) + 2 if same_again else 0))
        if fired:
            fired()
