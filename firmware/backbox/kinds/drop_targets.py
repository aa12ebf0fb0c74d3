"""A bank of drop targets."""

from backbox.devices.bus import Timer
from backbox.devices.call_depth import require_room
from backbox.devices.lit_row import LitRow
from backbox.loading import boot_only
from backbox.reflex.header import scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.device import Device
    from backbox.devices.lit_row import LitRowRow
    from backbox.devices.parts import Parts

    class Row(LitRowRow):
        coil: int
        target_points: int
        knock_down: list[int | None]  # each target's coil; only a bank that has some has this key


_RESET_DELAY_MS = const(600)  # for the ball to get clear
_SETTLE_MS = const(500)  # a reset shakes the switches, so they are ignored for this long
_MOST_FAILURES = const(3)
_MOST_PULSES = const(10)


class DropTargets(LitRow):
    """`lit` is which targets the player has knocked down. It outlasts the reset at the start of each ball."""

    EVENTS = ("down", "complete")
    falling: "tuple[int, ...]" = ()  # the switches of targets that their own coils are dropping

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._coil, self._target_points = row["coil"], row["target_points"]
        self.resetting = False
        self._pulses = self._failures = self._pulsed_at = 0
        self.reset_delay = Timer(parts.bus, self.reset)
        self._settle = Timer(parts.bus, self._check_reset)
        for switch in self._switches:
            parts.switches.on(switch, True, self._knocked_down)
        parts.bus.on(self.name, "complete", lambda: self.reset_delay.start(_RESET_DELAY_MS))

    def ball_started(self, kept: "dict[str, Any]") -> None:
        super().ball_started(kept)
        self.reset()

    def pause(self) -> None:
        self.reset_delay.stop()
        self._settle.stop()
        self.resetting = False

    def resume(self) -> None:
        if self._parts.scoring:
            self.reset()

    def search_coils(self) -> "list[int]":
        return [] if any(self._parts.switches.active[switch] for switch in self._switches) else [self._coil]

    def reset(self) -> None:
        require_room()
        if not self.resetting:
            self._pulses = self._failures = 0
            self._check_reset()

    def _check_reset(self) -> None:
        """A target that came up and was knocked down again needs another reset, but that is no failure."""
        switches = self._parts.switches
        down = [switch for switch in self._switches if switches.active[switch]]
        if self._pulses and any(scans_between(self._pulsed_at, switches.changed_at[at]) < 0 for at in down):
            self._failures += 1
        self.resetting = bool(down) and self._failures < _MOST_FAILURES and self._pulses < _MOST_PULSES
        if self.resetting:
            coil = self._coil
            self._pulses += 1
            self._parts.supply.pulse(coil, self._parts.coils.retry_ms(coil, self._failures), self._pulsed)
        elif down:
            self._parts.bus.fault("reset_failed", self.name)

    def _pulsed(self) -> None:
        self._pulsed_at = self._parts.bus.now
        self._settle.start(_SETTLE_MS)

    def _knocked_down(self, switch: int) -> None:
        if self._parts.scoring and not self.resetting and switch not in self.falling:
            self._parts.score(self._target_points)
            self._light(self._switches.index(switch), "down")


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Device]":
    devices: list[Device] = []
    for row in rows:
        bank = DropTargets(parts, row)
        devices.append(bank)
        if "knock_down" in row:
            from backbox.devices.knock_down import KnockDown

            coils = KnockDown(parts, bank, row["switches"], row["knock_down"])
            bank.knock_down = coils.knock_down  # type: ignore[attr-defined]
            devices.append(coils)
    return devices
