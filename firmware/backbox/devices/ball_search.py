"""When the playfield has gone quiet with a ball on it, pulses each coil that a ball could be resting on."""

from backbox.devices.bus import Timer
from backbox.reflex.header import SCANS_PER_MS, aged, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.balls import Balls
    from backbox.devices.parts import Parts
    from backbox.tables import Compiled

_BETWEEN_COILS_MS = const(150)
_BETWEEN_ROUNDS_MS = const(4000)
_ROUNDS = const(3)
_ECHO_MS = const(100)  # a switch that closes this soon after a search pulse was only shaken


class BallSearch:
    def __init__(self, parts: "Parts", table: "Compiled", balls: "Balls") -> None:
        self._parts = parts
        self._balls = balls
        self._quiet_ms: int = 1000 * table["balls"]["search_s"]
        self._flippers: list[Compiled] = table["flippers"]
        self._kicker_coils = [row["coil"] for row in table["kickers"]]
        self._banks: list[Compiled] = table["drop_targets"]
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

    def _is_cradling(self, flipper: "Compiled") -> bool:
        switches, button = self._parts.switches, flipper["button"]
        held = scans_between(switches.changed_at[button], self._parts.bus.now)
        return bool(switches.active[button] and held < flipper["longest_hold"])

    def _begin_round(self, number: int) -> None:
        active = self._parts.switches.active
        self._round = number
        empty = [device for device in self._balls.devices if not device.count and device is not self._balls.trough]
        self._coils = self._kicker_coils + [row.table["coil"] for row in empty if row.table["coil"] is not None]
        self._coils += [bank["coil"] for bank in self._banks if not any(active[at] for at in bank["switches"])]
        self._parts.screen.message("BALL SEARCH", _BETWEEN_ROUNDS_MS)
        self._parts.bus.post("machine", "ball_search")
        self._timer.start(1)
