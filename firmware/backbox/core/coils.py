"""The main loop's way to a coil. The gate has the last word; the checks here are for a message that names the limit."""

from backbox.loading import boot_only
from backbox.reflex import requests
from backbox.reflex.header import SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.names import Names
    from backbox.reflex.control import Reflex
    from backbox.tables import CoilColumns


class Coils:
    held_back: "tuple[int, ...]" = ()  # by current sensing, which has said why

    @boot_only
    def __init__(self, reflex: "Reflex", table: "CoilColumns") -> None:
        self._memory = reflex.memory
        self.names: Names = table["name"]
        self.stated_scans: list[int] = table["pulse"]
        self.pulse_scans = self.stated_scans  # until one is tuned
        self.longest_scans: list[int] = table["longest"]
        self.longest_hold_scans: list[int] = table["longest_hold"]
        self.continuous = bytes(table["continuous"])
        self.can_hold = bytes(min(high, 1) for high in table["high"])
        self.reserved: dict[int, object] = {}  # a motor's, so that nothing runs it both ways or past its end

    def checked_ms(self, coil: int, ms: "float | None", owner: object = None) -> float:
        """`ms`, or the coil's own `pulse_ms` for None."""
        if self.reserved.get(coil, owner) is not owner:
            raise ValueError(self.names[coil] + " is a motor's: use move")
        if ms is None:
            return self.pulse_scans[coil] / SCANS_PER_MS
        if not 1 <= ms * SCANS_PER_MS <= self.longest_scans[coil]:
            limit_ms = self.longest_scans[coil] / SCANS_PER_MS
            raise ValueError("%s takes a pulse of 0.5 to %g ms, not %s" % (self.names[coil], limit_ms, ms))
        return ms

    def capped_ms(self, coil: int, ms: int) -> float:
        """`ms`, but no more than the coil's longest pulse; its own `pulse_ms` for 0."""
        return min(ms * SCANS_PER_MS or self.pulse_scans[coil], self.longest_scans[coil]) / SCANS_PER_MS

    def retry_ms(self, coil: int, failures: int) -> float:
        """A pulse that grows from `pulse_ms` to `max_pulse_ms` over two failures."""
        usual, longest = self.pulse_scans[coil], self.longest_scans[coil]
        return (usual + (longest - usual) * min(failures, 2) // 2) / SCANS_PER_MS

    def pulse(self, coil: int, ms: "float | None" = None) -> None:
        requests.send(self._memory, requests.PULSE, coil, int(self.checked_ms(coil, ms) * SCANS_PER_MS))

    def hold(self, coil: int, ms: "float | None" = None, owner: object = None) -> None:
        """A pulse, and then its hold duty until `release`. Go through `Holds`, which hears if the gate says no."""
        if not self.can_hold[coil]:
            raise ValueError(self.names[coil] + " has no hold_duty, so it can only be pulsed")
        requests.send(self._memory, requests.HOLD, coil, int(self.checked_ms(coil, ms, owner) * SCANS_PER_MS))

    def release(self, coil: int) -> None:
        requests.send(self._memory, requests.RELEASE, coil, 0)
