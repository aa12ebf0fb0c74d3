"""What the table's mechanisms have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from pymunk import Vec2d

from backbox_host.simulation.playfield.stage import Stage

NOWHERE = (0.0, 0.0)  # the place of every part, on a machine with no table


class Lift(ABC):
    """A mechanism that the balls in a lock can ride on."""

    rest: str  # the position at which they get on
    position: str | None
    moved: Callable[[], None]  # called after each move

    @property
    @abstractmethod
    def place(self) -> Vec2d:
        """Where its first ball is now."""


class Armature:
    """What a held coil pulls in. It rides over the gaps in a hold, and drops out once the coil has stayed off.

    A weak coil cannot pull it in, unless `any_strength` will do.
    """

    _DROP_OUT_US = 30_000
    _LEAST_STRENGTH = 0.6

    def __init__(
        self, stage: Stage, coil: str | None, moved: Callable[[], object] = bool, any_strength: bool = False
    ) -> None:
        self._stage, self._moved = stage, moved
        self._least_strength = 0 if any_strength else self._LEAST_STRENGTH
        self.is_in = False
        self._drops_at_us: int | None = None  # None while the coil is on
        self._is_waiting = False
        if coil:
            stage.coil_handlers[coil].append(partial(self._changed, coil))

    def _changed(self, coil: str, on: bool) -> None:
        stage = self._stage
        self._drops_at_us = None if on else stage.now_us + self._DROP_OUT_US
        if not on:
            if not self._is_waiting:  # a hold has hundreds of gaps a second, and they share one wait
                self._drop_out()
        elif not self.is_in and stage.strengths[coil] >= self._least_strength:
            self.is_in = True
            self._moved()

    def _drop_out(self) -> None:
        self._is_waiting = False
        if self._drops_at_us is None or not self.is_in:
            return
        if (left_us := self._drops_at_us - self._stage.now_us) > 0:
            self._is_waiting = True
            self._stage.later(left_us / 1000, self._drop_out)
        else:
            self.is_in = False
            self._moved()


class Winding:
    """Turns a coil's edges into the share of each step that it was on."""

    def __init__(self, stage: Stage, coil: str | None) -> None:
        self._stage = stage
        self.busy = self._on = False
        self.rose_us = self._since_us = self._on_us = 0
        if coil:
            stage.coil_handlers[coil].append(self._changed)

    def _changed(self, on: bool) -> None:
        self._on_us += self._on * (self._stage.now_us - self._since_us)
        self._on, self._since_us, self.busy = on, self._stage.now_us, True
        if on:
            self.rose_us = self._stage.now_us

    def share(self, now_us: int, step_us: int) -> float:
        on_us = self._on_us + self._on * (now_us - self._since_us)
        self._on_us, self._since_us, self.busy = 0, now_us, self._on
        return on_us / step_us
