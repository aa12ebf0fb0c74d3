"""A ball device with more to it than switches and a pulse: a route, a held coil, a confirming switch or an entrance."""

from backbox.balls.ball_device import BallDevice
from backbox.coils.supply import POWER_UP_MS
from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import Owner
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow

_LOOK_MS = const(20)
_LONGEST_MOVE_MS = const(65_000)  # beyond any motor's own time-out
_RETURN_MS = const(3000)  # for an elevator to go back for a ball that it left behind
_SEARCH_MS = const(1000)
_PLUNGE_MS = const(5000)  # for a ball that the lane has not seen to be played; doubled at two retries
_SOONEST_MS = const(50)  # from a kick to the next device


class RoutedBallDevice(BallDevice):
    """Devices whose routes share a mechanism take turns with it."""

    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", balls: "Owner") -> None:
        if row["entrance"]:
            from backbox.balls.ball_entrance import EntranceCount

            self.counts_at_entrance = True
            self.counter = self._entrance = EntranceCount(parts, row, self.reconcile)
        super().__init__(parts, row, balls)
        self._route: list[tuple[Any, str]] = [(parts.device(name), place) for name, place in row["route"].items()]
        self._hold_coil_ms, self.is_mechanical = row["eject_hold_ms"], row["mechanical"]
        self._confirm_switch = row["confirm_switch"]
        self._passed = self._was_full = self._claimed = self._was_blocked = False
        self._moving_ms = 0
        self._look = Timer(parts.bus, self._make_way)
        self._coil_held = Timer(parts.bus, self._let_go_of_the_coil)
        self._search_over = Timer(parts.bus, self._let_go_of_the_route)
        parts.switches.on(row["confirm_switch"], True, self._confirmed)
        if self.counts_at_entrance:
            parts.switches.on(row["switches"][0], False, self._entrance_opened)

    def _entrance_opened(self, _: int) -> None:
        if self._balls.by_hand() and self.count >= self.room and self._entrance.has_rested() and not self.is_sending():
            self.lose()  # it was full, so a hand has taken one out
            self._balls.pump()

    def _can_eject(self) -> bool:
        return self.coil is not None or bool(self._route) or self.is_mechanical

    def _fire(self) -> None:
        self._search_over.stop()
        self._passed, self._was_full, self._moving_ms = False, False, 0
        self.counter.set_count(self.counter.seen())  # a ball that fell back over the entrance is no new one
        if self._failures and self.coil is None:
            self._let_go_of_the_route()
            self._look.start(_RETURN_MS)
        elif self._route:
            self._look.start(0)  # from a timer, which keeps the stack short
        else:
            self._make_way()

    def _make_way(self) -> None:
        """Waits for coil power and for the route, and then sends the ball."""
        is_found = not self.ejecting and (self.count or self.counter.timer.running)  # which ends a search of it
        if is_found or (self.target and self.target.count >= self.target.room):  # or another ball has taken the room
            self._stop_ejecting()
            self.reconcile()
            return
        blocked = self._parts.reflex.is_blocked()
        is_settled = blocked and not self.counter.timer.running
        if (is_settled or (self._failures and not self._claimed)) and self.is_short():  # it has gone after all
            self.confirm(False)
            return
        wait, self._was_blocked = blocked or self._was_blocked, blocked
        if wait or self._is_route_taken() or (self.target and self.target.counter.timer.running):
            self._look.start(POWER_UP_MS)
            return
        self._claim(True)
        if all(mechanism.position == place for mechanism, place in self._route):
            self._send()
        elif self._moving_ms < _LONGEST_MOVE_MS:
            self._moving_ms += _LOOK_MS
            self._look.start(_LOOK_MS)
        else:
            self._parts.bus.fault("eject_failed", self.name)
            self.give_up()

    def _is_route_taken(self) -> bool:
        mine = [mechanism for mechanism, _ in self._route]
        others = [each for each in self._parts.devices if isinstance(each, RoutedBallDevice) and each is not self]
        return any(mechanism in mine for other in others if other._claimed for mechanism, _ in other._route)

    def _claim(self, claimed: bool) -> None:
        if claimed != self._claimed:
            self._claimed = claimed
            for mechanism, place in self._route:
                mechanism.claim(place if claimed else None)

    def _send(self) -> None:
        if self.coil is not None and not self._hold_coil_ms:
            self._parts.supply.pulse(self.coil, self._parts.coils.retry_ms(self.coil, self._failures), self.fired)
            return
        if self.coil is not None:
            hold_ms = self._hold_coil_ms * (4 + min(self._failures, 2)) // 4
            self._parts.holds.start(self.coil, None, self)
            self._parts.supply.shaking.extend(hold_ms)
            self._coil_held.start(hold_ms)
        self.fired()

    def fired(self) -> None:
        self._passed = False
        self._was_full = self.counts_at_entrance and self.count >= self.room and self._entrance.is_full()
        super().fired()
        if not self.ejecting:
            self._search_over.start(_SEARCH_MS)

    def _time_up(self) -> None:
        """A ball that is in the lane after all is given the time to be played, and so to hit something."""
        lane = self.target
        if lane and self._is_served_blind(lane) and not self._waits:
            self._waits = 1
            self.flight.start(_PLUNGE_MS << min(self._failures, 2))
            if lane.coil is not None:
                self._parts.supply.pulse(lane.coil, None, bool)
        else:
            super()._time_up()

    def _is_served_blind(self, lane: BallDevice) -> bool:
        """Only the lane's switch says that the ball has gone. If that is dead, each retry would put another there."""
        if not self.counts_at_entrance or lane.kind != "plunger" or self._confirm_switch is not None:
            return False
        return self._balls.live == 1 and not (
            self.tested or self._was_full or lane.counter.timer.running or self._has_gone()
        )

    def _let_go_of_the_coil(self) -> None:
        self._parts.holds.stop(self.coil or 0, self)

    def _let_go_of_the_route(self) -> None:
        self._claim(False)

    def _confirmed(self, _: int) -> None:
        if self.flight.running:
            self._passed = True
            if not self.target and (self.counts_at_entrance or self.is_short()):
                self.confirm(False)

    def is_sending(self) -> bool:
        """A ball can roll off a mechanism before that is known to have arrived."""
        return self.flight.running or (self._look.running and self.ejecting and self.is_short())

    def _has_gone(self) -> bool:
        if self._passed or not self.counts_at_entrance:
            return self._passed or super()._has_gone()
        target = self.target
        if self._was_full and self._confirm_switch is None and not self.counter.holding():
            return True  # the balls behind it have moved up
        if not target or target.counter.blamed or target.counter.misses > 0:
            return self._confirm_switch is None and not (self._entrance.is_full() or self.counter.is_jammed())
        if self._is_another(target):
            return False
        if target.is_mechanical:  # this and a plunger can pass a ball on before it has settled
            return any(map(self.counter.moved_since, target.counter.switches))
        return target.counter.touched and (target.kind == "plunger" or target.counter.seen() > target.count)

    def _is_another(self, target: BallDevice) -> bool:
        """Whether a loose ball took the room there: it came too soon, or this one still lies on the entrance."""
        counter = self.counter
        scans = scans_between(counter.kicked_at, target.counter.first_touch)
        is_early = 0 <= scans < max(_SOONEST_MS, self._hold_coil_ms // 2) * SCANS_PER_MS
        is_here = counter.holding() and not counter.moved_since(counter.switches[0])
        return (
            bool(is_early or is_here) and self._balls.on_playfield > 0 and target.room == 1 and target.kind != "plunger"
        )

    def witnesses(self) -> "list[int]":
        if not self.counts_at_entrance or self._entrance.is_full():
            return super().witnesses()
        if self._confirm_switch is not None:
            return [self._confirm_switch]
        return self.target.counter.switches[:1] if self.target else []

    def reconcile(self) -> None:
        if not self._look.running:  # a ball may leave its switch as the mechanism carries it
            super().reconcile()

    def confirm(self, arrived: bool) -> None:
        if self.counts_at_entrance:
            self._entrance.one_left()
        if self._route and self.coil is not None and arrived and self._balls.on_playfield:
            self._search_over.start(self.flight.ms_left())  # what arrived may be another ball, and this one on its way
        super().confirm(arrived)

    def lose(self) -> None:
        self.counter.set_count(self.counter.seen() - 1)
        super().lose()

    def _stop_ejecting(self) -> None:
        self._look.stop()
        if self._search_over.running:
            pass
        elif self._route:
            self._parts.bus.later(self._let_go_of_the_route)  # which keeps the stack short
        else:
            self._claim(False)
        super()._stop_ejecting()

    def pause(self) -> None:
        self._search_over.stop()
        super().pause()
        self.halt()

    def halt(self) -> None:
        if self._coil_held.running:
            self._coil_held.stop()
            self._let_go_of_the_coil()

    def search_coils(self) -> "list[int]":
        return [] if self._route or self._hold_coil_ms else super().search_coils()

    def search(self) -> None:
        """An eject with no ball counted."""
        if (self._route or self._hold_coil_ms) and self.may_be_searched() and not self._look.running:
            self._failures = 0
            self._fire()
