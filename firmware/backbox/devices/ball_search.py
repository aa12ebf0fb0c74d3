"""When the playfield has gone quiet with a ball on it, pulses each coil that a ball could be resting on."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, aged, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.devices.parts import Parts
    from backbox.tables import FlipperRow

    class Searched(Protocol):
        on_playfield: int

        def write_off(self) -> None: ...


_BETWEEN_COILS_MS = const(150)
_BETWEEN_ROUNDS_MS = const(4000)
_ROUNDS = const(3)
_ECHO_MS = const(100)  # a switch that closes this soon after a search pulse was only shaken


class BallSearch:
    @boot_only
    def __init__(self, parts: "Parts", search_s: int, flippers: "list[FlipperRow]", balls: "Searched") -> None:
        self._parts = parts
        self._balls = balls
        self._quiet_ms = 1000 * search_s
        self._flippers = [(row["button"], row["longest_hold"]) for row in flippers]
        self._timer = Timer(parts.bus, self._step)
        self._coils: list[int] = []  # still to pulse in this round
        self._round = 0
        self._echo = Timer(parts.bus, bool)
        self._heard_at = parts.bus.now
        parts.bus.hourly.append(self._age)

    def _age(self) -> None:
        self._heard_at = aged(self._heard_at, self._parts.bus.now)

    @property
    def searching(self) -> bool:
        return self._round > 0

    def quiet_ms(self) -> int:
        return scans_between(self._heard_at, self._parts.bus.now) // SCANS_PER_MS

    def heard(self, switch: int) -> bool:
        """A playfield switch was hit. Returns whether a ball did it."""
        if self._round and switch >= 0 and self._echo.running:
            return False
        self._heard_at = self._parts.bus.now
        if self._round or not self._timer.running:
            self.restart()
        return True

    def restart(self) -> None:
        self._heard_at = self._parts.bus.now
        self._round = 0
        self._coils = []
        self._timer.start(self._quiet_ms)

    def search_once(self) -> None:
        """One round, for a ball that is known to be missing."""
        self._begin_round(_ROUNDS)

    def _step(self) -> None:
        parts = self._parts
        if parts.reflex.is_blocked() or (parts.scoring and any(map(self._is_cradling, self._flippers))):
            self.restart()
        elif self._coils:
            self._echo.start(_ECHO_MS)
            parts.supply.pulse(self._coils.pop(0))
            self._timer.start(_BETWEEN_COILS_MS if self._coils else _BETWEEN_ROUNDS_MS)
        elif not self._balls.on_playfield:
            self._round = 0
        elif self.quiet_ms() < self._quiet_ms:
            self._timer.start(self._quiet_ms - self.quiet_ms())
        elif self._round < _ROUNDS:
            self._begin_round(self._round + 1)
        else:
            self._round = 0
            self._balls.write_off()

    def _is_cradling(self, flipper: "tuple[int, int]") -> bool:
        switches, (button, longest_hold) = self._parts.switches, flipper
        held = scans_between(switches.changed_at[button], self._parts.bus.now)
        return bool(switches.active[button] and held < longest_hold)

    def _begin_round(self, number: int) -> None:
        self._round = number
        self._coils = []
        for device in sorted(self._parts.devices, key=lambda device: device.SEARCH_TURN):
            self._coils += device.search_coils()
        self._parts.screen.message("BALL SEARCH", _BETWEEN_ROUNDS_MS)
        self._parts.bus.post("machine", "ball_search")
        self._timer.start(1)
