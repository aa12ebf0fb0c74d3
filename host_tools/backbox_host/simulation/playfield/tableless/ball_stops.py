"""With no table: devices, such as magnets, that keep a ball on a switch for as long as a coil is held."""

from collections.abc import Callable
from functools import partial

from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.stage import Stage

_LOOK_MS = 60


class BallStops:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._coils: dict[str, Armature] = {}

    def add(self, switch: str | None, coil: str) -> None:
        if switch:
            self._coils[switch] = Armature(self._stage, coil)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        if switch in self._coils:
            self._stage.set_switch(switch, True)
            self._stage.later(_LOOK_MS, partial(self._stay_while_held, switch, roll_on))
        return switch in self._coils

    def _stay_while_held(self, switch: str, roll_on: Callable[[], None]) -> None:
        if self._coils[switch].is_in:
            self._stage.later(_LOOK_MS, partial(self._stay_while_held, switch, roll_on))
        else:
            self._stage.set_switch(switch, False)
            roll_on()
