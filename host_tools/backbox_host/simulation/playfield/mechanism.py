"""What the table's mechanisms have in common."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from backbox_host.simulation.playfield.stage import Stage


class Mechanism(Protocol):
    @property
    def travel(self) -> float:
        """From 0 to 1."""

    @property
    def position(self) -> str | None:
        """The name of where it really is, whatever the firmware believes. None between two."""


class Armature:
    """What a held coil pulls in. It rides over the gaps in a hold, and drops out once the coil has stayed off.

    A weak coil cannot pull it in, unless `any_strength` will do.
    """

    _DROP_OUT_MS = 30
    _LEAST_STRENGTH = 0.6

    def __init__(
        self, stage: Stage, coil: str | None, moved: Callable[[], object] = bool, any_strength: bool = False
    ) -> None:
        self._stage, self._moved = stage, moved
        self._least_strength = 0 if any_strength else self._LEAST_STRENGTH
        self.is_in = False
        self._edges = 0
        if coil:
            stage.coil_handlers[coil].append(partial(self._changed, coil))

    def _changed(self, coil: str, on: bool) -> None:
        self._edges += 1
        if not on:
            self._stage.later(self._DROP_OUT_MS, partial(self._drop_out, self._edges))
        elif not self.is_in and self._stage.strengths[coil] >= self._least_strength:
            self.is_in = True
            self._moved()

    def _drop_out(self, edges: int) -> None:
        if self.is_in and edges == self._edges:
            self.is_in = False
            self._moved()
