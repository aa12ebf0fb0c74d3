"""A spinner's plate. Angles are in turns, and it is upright at each half turn.

    eighths of a turn   0   1   2   3   4   5   6   7   8
    one switch          ________################________
    two sensors: 0      ____################____________
                 1      ____________################____

The one switch changes where the plate lies flat, which a rocking plate never reaches.
"""

from abc import ABC, abstractmethod
from math import exp, floor

Edge = tuple[float, int, bool]  # fraction of the step, sensor, active

MM_PER_TURN = 75.0  # the ball meets the plate about 12 mm from its axle
TOP_TURNS_PER_S = 60.0
STIFFNESS = 60.0  # per second squared
DAMPING = 1.5  # per second

_TICK_S = 0.001  # a coasting plate keeps its own time, so that the caller's step cannot change where it ends
_INSTANT_S = 1e-12
_STALL_TURNS_PER_S = 0.5
_SETTLED_TURNS = 0.02

# The eighth at which a sensor changes, and what it changes to when the plate turns forwards.
_ONE_SWITCH = {2: (0, True), 6: (0, False)}
_TWO_SENSORS = {1: (0, True), 3: (1, True), 5: (0, False), 7: (1, False)}


class Plate(ABC):
    def __init__(self, two_sensors: bool) -> None:
        self.turns = 0.0  # the angle: signed, and never wrapped
        self.spins = 0  # half turns made the way that the ball went
        self.closures = 0  # of sensor 0
        self.moving = False
        self.drag = 1.0  # multiplies the damping
        self._cam = _TWO_SENSORS if two_sensors else _ONE_SWITCH
        self._speed = 0.0
        self._pushed = False
        self._tick_left_s = 0.0
        self._eighth = 0
        self._upright = 0  # the half turn that it last stood at or passed
        self._counting = 0  # the direction latched at the hit, or 0 once it has turned back

    def push(self, speed_mm_s: float) -> None:
        """The ball's signed velocity through the plate, which sets the plate's speed for the next step."""
        self._speed = max(-TOP_TURNS_PER_S, min(TOP_TURNS_PER_S, speed_mm_s / MM_PER_TURN))
        if speed_mm_s:
            self._counting = 1 if speed_mm_s > 0 else -1
        self._pushed = self.moving = True

    def step(self, dt_s: float) -> list[Edge]:
        if not self.moving:
            return []
        edges: list[Edge] = []
        if self._pushed:
            self._pushed, self._tick_left_s = False, dt_s
        done_s = 0.0
        while dt_s - done_s > _INSTANT_S:
            if self._tick_left_s <= _INSTANT_S:
                self._tick_left_s = _TICK_S
                self._coast()
                if not self.moving:
                    break
            span_s = dt_s - done_s
            if span_s > self._tick_left_s:
                span_s = self._tick_left_s
            before = self.turns
            self.turns += self._speed * span_s
            if floor(self.turns * 8) != self._eighth:
                self._cross(before, done_s / dt_s, span_s / dt_s, edges)
            self._tick_left_s -= span_s
            done_s += span_s
        return edges

    @abstractmethod
    def _coast(self) -> None:
        """Sets the speed for the next tick, or stops the plate."""

    def _cross(self, before: float, start: float, share: float, edges: list[Edge]) -> None:
        """Passes every eighth between the angle `before` and the present one."""
        target = floor(self.turns * 8)
        way = 1 if target > self._eighth else -1
        while self._eighth != target:
            mark = self._eighth + (way > 0)
            self._eighth += way
            if mark % 4 == 0:
                self._reach_upright(mark // 4, way)
            elif mark % 8 in self._cam:
                sensor, forwards = self._cam[mark % 8]
                active = forwards == (way > 0)
                self.closures += active and sensor == 0
                edges.append((min(1.0, start + share * (mark / 8 - before) / (self.turns - before)), sensor, active))

    def _reach_upright(self, half_turn: int, way: int) -> None:
        if way != self._counting:
            self._counting = 0
        elif half_turn != self._upright:  # leaving the place where it stood is no spin
            self.spins += 1
        self._upright = half_turn


class DampedPlate(Plate):
    """Slows down, and stops at any angle."""

    def _coast(self) -> None:
        self._speed *= exp(-DAMPING * self.drag * _TICK_S)
        self.moving = abs(self._speed) > _STALL_TURNS_PER_S


class SpringPlate(Plate):
    """Is weighted, so it rocks and then rests upright."""

    def _coast(self) -> None:
        half_turn = floor(self.turns * 2 + 0.5)
        lean = self.turns - half_turn / 2
        speed = self._speed = (self._speed - STIFFNESS * lean * _TICK_S) * exp(-DAMPING * self.drag * _TICK_S)
        if lean * lean + speed * speed / STIFFNESS < _SETTLED_TURNS * _SETTLED_TURNS:
            if half_turn != self._upright:  # with much drag it creeps up to upright, and never passes it
                self._reach_upright(half_turn, 1 if half_turn > self._upright else -1)
            self.turns, self._eighth, self.moving = half_turn / 2, half_turn * 4, False


_MODELS: dict[str, type[Plate]] = {"spring": SpringPlate, "damped": DampedPlate}


def make_plate(model: str, two_sensors: bool) -> Plate:
    return _MODELS[model](two_sensors)
