"""When the playfield has gone quiet with a ball on it, moves each thing that a ball could be resting on."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, aged, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.balls.ball_device import BallDevice
    from backbox.core.device import Device
    from backbox.parts import Parts
    from backbox.tables import FlipperRow

    class Searched(Protocol):
        devices: list[BallDevice]
        plunger: BallDevice | None
        wanted: int

        def may_wait_for_ever(self) -> bool: ...
        def pump(self) -> None: ...
        def should_be_heard(self) -> bool: ...
        def may_be_waiting(self) -> bool: ...
        def stop_waiting(self) -> None: ...
        def mark_balls_lost(self) -> None: ...


_BETWEEN_COILS_MS = const(150)
_BETWEEN_ROUNDS_MS = const(4000)
_ROUNDS = const(3)
_UNSEARCHED_MS = const(300_000)  # until a silent ball is given up, if the search is off or it may be in the lane
_PLUNGE_MS = const(60_000)  # for someone who has come back to a waiting ball to plunge it
_LOOK_MS = const(1000)
_MOST_LOOKS = const(180)  # that find something which may be holding the ball
_FLIP_MS = const(100)
_PROBE_MS = const(6000)  # for a ball from the device that was kicked to hit something


class BallSearch:
    @boot_only
    def __init__(self, parts: "Parts", search_s: int, flippers: "list[FlipperRow]", balls: "Searched") -> None:
        """A `search_s` of 0 moves nothing."""
        self._parts = parts
        self._balls = balls
        self._is_on = search_s > 0
        self._quiet_ms = 1000 * search_s or _UNSEARCHED_MS
        self._flippers = [(row["button"], row["longest_hold"]) for row in flippers]
        self._timer = Timer(parts.bus, self._step)
        self._moves: list[tuple[Device, int, bool]] = []  # still to make: a coil or -1, and whether it goes alone
        self.round = self._looks = 0
        self._has_searched = False
        self._found = self._again = False  # whether this search, and the one before it, turned a ball up
        self._impatient = Timer(parts.bus, self._stop_waiting)
        self.in_doubt = False  # a hit was put down to the search's own shaking, but may have been the ball
        self._probed: BallDevice | None = None
        self._searched = False  # in vain, since the last sign of a ball
        self._heard_at = parts.bus.now
        parts.bus.hourly.append(self._age)

    def _age(self) -> None:
        self._heard_at = aged(self._heard_at, self._parts.bus.now)

    def quiet_ms(self) -> int:
        return scans_between(self._heard_at, self._parts.bus.now) // SCANS_PER_MS

    def heard(self) -> None:
        """A ball has moved."""
        self._heard_at, self._looks = self._parts.bus.now, 0
        if self._probed:
            self._probed.counter.missed_a_ball(self._again and not self._probed.counter.touched)
        self._found = self._found or self.round > 0
        if self.round or self._searched or not self._timer.running:
            self.restart()

    def restart(self) -> None:
        self._heard_at = self._parts.bus.now
        self.round, self._searched, self._probed = 0, False, None
        self._moves = []
        self._timer.start(_LOOK_MS)

    def pressed(self, _: int) -> None:
        """Someone is at the buttons. If nothing has moved for minutes, and still does not, they have no ball."""
        if not self._impatient.running and self.quiet_ms() > _UNSEARCHED_MS:
            self._impatient.start(_PLUNGE_MS)

    def _stop_waiting(self) -> None:
        if self.quiet_ms() > _UNSEARCHED_MS:
            self._balls.stop_waiting()

    def search_once(self) -> None:
        """One round, for a ball that is known to be missing."""
        if self._is_on:
            self._begin_round(_ROUNDS)

    def has_just_flipped(self) -> bool:
        now, changed_at = self._parts.bus.now, self._parts.switches.changed_at
        return any(scans_between(changed_at[button], now) < _FLIP_MS * SCANS_PER_MS for button, _ in self._flippers)

    def _step(self) -> None:
        parts, left_ms = self._parts, self._quiet_ms - self.quiet_ms()
        if not (self.round or self._balls.should_be_heard()):
            return
        if not (self.round or self._searched) and self._looks < _MOST_LOOKS and parts.may_hold_a_ball():
            self._looks += 1
            self.restart()
        elif left_ms > 0 and not self.round:
            self._timer.start(min(left_ms, _LOOK_MS))
        elif (
            parts.reflex.is_blocked()
            or parts.bus.wait.running
            or (parts.scoring and any(map(self._is_cradling, self._flippers)))
        ):
            self.restart()
        elif self._moves:
            self._timer.start(self._move())
        elif not self._balls.should_be_heard() or left_ms > 0:
            self.round = 0
            self._timer.start(_LOOK_MS)
        elif self.round < _ROUNDS and self._is_on and not self._searched:
            self._begin_round(self.round + 1)
        elif self.in_doubt:
            self.in_doubt = False
            self._timer.start(2 * _BETWEEN_ROUNDS_MS)
        elif self._may_turn_up():
            self.round, self._searched = 0, True
            self._timer.start(_LOOK_MS)
        else:
            self.restart()
            self._balls.mark_balls_lost()

    def _may_turn_up(self) -> bool:
        """The ball may be in a lane that has no switch, or behind the ball that is on the lane's switch."""
        balls = self._balls
        if balls.may_be_waiting() and balls.may_wait_for_ever():
            return True
        if balls.wanted and balls.plunger and balls.plunger.count and not balls.plunger.broken:
            return True
        is_in_lane = balls.may_be_waiting() or (balls.plunger and balls.plunger.count)
        return bool(is_in_lane) and self.quiet_ms() < _UNSEARCHED_MS

    def _is_cradling(self, flipper: "tuple[int, int]") -> bool:
        switches, (button, longest_hold) = self._parts.switches, flipper
        held = scans_between(switches.changed_at[button], self._parts.bus.now)
        return bool(switches.active[button] and held < longest_hold)

    def _move(self) -> int:
        """Moves things up to the next pulse, and returns the time until the one after."""
        while self._moves:
            device, coil, is_probe = self._moves.pop(0)
            self._probed = device if is_probe else None  # type: ignore[assignment]
            if coil < 0:
                device.search()
            elif coil in device.search_coils():  # a ball may have come in since the round began
                self._parts.supply.pulse(coil, None, bool)
            if is_probe:
                return _PROBE_MS
            if coil >= 0 and any(move[1] >= 0 for move in self._moves):
                return _BETWEEN_COILS_MS
        return _BETWEEN_ROUNDS_MS

    def _begin_round(self, number: int) -> None:
        """A device that has seen no ball since the last search may hide one on a dead switch, so it is tried alone."""
        self.round, self._moves = number, []
        if number == 1:
            self._found, self._again = False, self._found
        for device in self._balls.devices if number == 1 else ():
            if any(map(device.counter.moved_lately, device.counter.switches)):
                self._again = False  # a ball that rattles about is not hidden
            if self._has_searched and not device.counter.touched and device.may_be_searched():
                self._moves += [(device, (device.search_coils() + [-1])[0], True)] * (
                    1 + self._again
                )  # it may fall back
            device.counter.touched = False
        self._has_searched = self._has_searched or number == 1
        for turn in range(4):
            for each in self._parts.devices:
                if turn == each.SEARCH_TURN:
                    self._moves += [(each, coil, False) for coil in [-1] + each.search_coils()]
        self._parts.screen.message("BALL SEARCH", _BETWEEN_ROUNDS_MS)
        self._parts.bus.post("machine", "ball_search")
        self._balls.pump()
        self._timer.start(1)
