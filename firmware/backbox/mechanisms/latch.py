"""The two coils of a latching diverter: a pulse of one throws it, and a pulse of the other throws it back."""

from backbox.coils.supply import POWER_UP_MS, SHAKING_MS
from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex import gate
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts

_RETRY_MS = const(10)
_COOLING_MS = const(2000)
_GAP_MS = const(20)  # so that the two never pull against each other


class Latch:
    """It does not queue for the supply, since a ball is on its way. It waits only for the gate and its last pulse."""

    @boot_only
    def __init__(self, parts: "Parts", off_coil: int, on_coil: int) -> None:
        self._parts = parts
        self.coils = [off_coil, on_coil]
        self.is_on: bool | None = None  # None until it has been thrown
        self._wanted: bool | None = None
        self._was_blocked = False
        self.busy = Timer(parts.bus, self._throw)

    def want(self, on: "bool | None") -> None:
        """For None it is left as it is, and what that is is forgotten: a pulse may be cut short, or a hand move it."""
        self._wanted = on
        if on is None:
            self.is_on = None
        elif not self.busy.running:
            self._throw()

    def _throw(self) -> None:
        wanted, parts = self._wanted, self._parts
        if wanted is None or wanted == self.is_on:
            return
        coil = self.coils[wanted]
        ms = parts.coils.checked_ms(coil, None)
        answer = parts.reflex.answer_to(coil, ms)
        was_blocked, self._was_blocked = self._was_blocked, answer == gate.BLOCKED
        if was_blocked or self._was_blocked:
            self.busy.start(POWER_UP_MS)
        elif answer == gate.HOT:
            self.busy.start(_COOLING_MS)
            parts.bus.fault("overheated", parts.coils.names[coil])
        elif answer != gate.GRANTED or parts.reflex.is_driven(self.coils[not wanted]):
            self.busy.start(_RETRY_MS)
        else:
            parts.coils.pulse(coil)
            parts.supply.shaking.extend(SHAKING_MS)
            self.is_on = wanted
            self.busy.start(int(ms) + _GAP_MS)
