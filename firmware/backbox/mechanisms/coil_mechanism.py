"""A mechanism that a coil works, and that is otherwise at rest: a diverter, a magnet or an up-post."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.mechanisms.mechanism import BUSY, Mechanism
from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.mechanisms.mechanism import MechanismRow
    from backbox.parts import Parts

    class TwoWayRow(MechanismRow):
        """Its positions are the one at rest, and then the other."""

        coil: int
        switches: list[int]
        hold_ms: int
        move_ms: int
        at_ball_start: bool


_LOOK_MS = const(5)
_TEST_MS = const(500)
_LEAVING_MS = const(500)  # a ball that has been let go may close the switch again as it leaves
LONGEST_MS = const(3_600_000)


class TwoWay(Mechanism):
    """Its first two EVENTS are for going on and going off. The coil is held, unless a kind overrides `_power`."""

    CATCHES = True  # whether a ball stays on it

    @boot_only
    def __init__(self, parts: "Parts", row: "TwoWayRow") -> None:
        super().__init__(parts, row)
        self._coil, self._hold_ms, self._move_ms = row["coil"], row["hold_ms"], row["move_ms"]
        self._at_ball_start = row["at_ball_start"]
        self._has_switches = bool(row["switches"])
        self.tested_coils = [self._coil]
        self._on = self._positions[1]
        self._armed = self._said_on = self._moving = self._holding = False
        self._limit = Timer(parts.bus, self._time_is_up)
        self._leaving = Timer(parts.bus, bool)
        self._travel = Timer(parts.bus, self._look)
        for switch in row["switches"]:
            parts.switches.on(switch, True, self._hit)
        parts.holds.watchers.append(self._lost)

    @property
    def position(self) -> "str | None":
        return self._goal if self._arrived and self._is_powered_rightly() else None

    def arm(self, on: bool) -> None:
        """It can be armed only while a ball is in play."""
        if not self._has_switches:
            raise ValueError("%s has no switch, so it cannot be armed" % self.name)
        self._armed = on and self._parts.scoring

    def _claim_changed(self) -> None:
        if self._claimed and self._claimed != self.position:  # whoever else holds its coil may have moved it
            self._set_off()
        if self._claimed == self._rest and self._coil in self._parts.holds.wanted:
            self._parts.holds.stop(self._coil)  # the rules' own hold
        self._follow()

    def ball_started(self, kept: "dict[str, Any]") -> None:
        self._armed = self._at_ball_start
        super().ball_started(kept)

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        self._armed = False
        super().ball_ended(kept)

    def holds_ball(self) -> bool:
        return self.CATCHES and self._is_on() and not self._trial

    def _is_on(self) -> bool:
        return self._goal == self._on

    def _hit(self, _: int) -> None:
        """A ball that rattles on the switch of a magnet or a post must not keep itself there."""
        has_the_ball = self.CATCHES and (self._is_on() or self._leaving.running)
        is_on_for_good = self._wish and not self._limit.running
        if self._armed and not (has_the_ball or is_on_for_good):
            self._turn_on(self._hold_ms)

    def _turn_on(self, ms: "float | None") -> None:
        """For None, until it is turned off."""
        if ms is not None and not 1 <= ms <= self._longest_ms():
            raise ValueError("%s stays on for 1 to %d ms, not %s" % (self.name, self._longest_ms(), ms))
        if self._takes_orders():
            self._limit.stop()
            if ms:
                self._limit.start(int(ms))
            self._ask(self._on)

    def _longest_ms(self) -> int:
        return self._parts.coils.longest_hold_scans[self._coil] // SCANS_PER_MS or LONGEST_MS

    def _time_is_up(self) -> None:
        if self._wish:
            self._ask(None)

    def _test(self, _coil: "int | None") -> str:
        if self._parts.reflex.is_driven(self._coil):
            return BUSY
        self._trial = self._on
        self._tour_timer.start(min(_TEST_MS, self._longest_ms() // 2))
        self._follow()
        return ""

    def _follow(self) -> None:
        super()._follow()
        if not self._trial:  # which no rule should score
            self._announce()

    def _go(self) -> None:
        self._power(self._is_on())
        if self._goal:
            self._set_off()

    def _stop(self) -> None:
        self._travel.stop()
        self._power(False)
        self._announce()

    def _power(self, on: bool) -> None:
        holds = self._parts.holds
        if on:
            self._holding = True
            if not holds.start(self._coil, self._first_pulse_ms(), self):
                self._lost(self._coil)
        elif self._holding:
            holds.stop(self._coil, self)
            self._holding = False

    def _first_pulse_ms(self) -> "float | None":
        return None

    def _lost(self, coil: int) -> None:
        """The gate has ended the hold, and a fault says why. Only a new order starts another."""
        if coil == self._coil and self._holding:
            self._holding = False
            self._wish = self._goal = None
            self._end_trial()
            self._stop()

    def _is_powered_rightly(self) -> bool:
        return self._parts.reflex.is_driven(self._coil) == self._is_on()

    def _set_off(self) -> None:
        self._arrived = self._moving = False
        self._travel.start(1)

    def _look(self) -> None:
        """`move_ms` counts from when the coil has obeyed, since the gate or another holder may keep it waiting."""
        obeyed = self._is_powered_rightly()
        self._arrived, self._moving = obeyed and self._moving, obeyed
        if self._goal and not self._arrived:
            self._travel.start(self._move_ms if obeyed else _LOOK_MS)

    def _announce(self) -> None:
        if self._is_on() != self._said_on:
            self._said_on = not self._said_on
            if not self._said_on:
                self._let_leave()
            self._post(self.EVENTS[0 if self._said_on else 1])

    def _let_leave(self) -> None:
        self._leaving.start(_LEAVING_MS)
