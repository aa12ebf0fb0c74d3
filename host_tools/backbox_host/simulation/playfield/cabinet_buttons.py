"""Flippers that the controller does not see: each button carries the coil power, which comes through a relay."""

from backbox_host.machine.kinds.relays import Relay
from backbox_host.simulation.playfield.bat import Flipper
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.stage import Stage


class CabinetButtons:
    """Each bat's own EOS switch opens its power winding, and leaves it on the hold."""

    def __init__(self, stage: Stage, flippers: list[Flipper]) -> None:
        self._stage = stage
        relays = stage.machine.devices(Relay)
        self._bats = [(each, Armature(stage, relays[each.bat.relay].coil)) for each in flippers if each.bat.relay]
        sides = {flipper.bat.side for flipper, _ in self._bats}
        self.sides = tuple(side for side in ("left", "right") if side in sides)
        self._pressed: set[str | None] = set()

    def set(self, side: str, pressed: bool) -> None:
        if pressed:
            self._pressed.add(side)
        else:
            self._pressed.discard(side)

    def tap(self, side: str, ms: float) -> None:
        if side not in self._pressed:
            self.set(side, True)
            self._stage.later(ms, lambda: self.set(side, False))

    def step(self, step_s: float) -> None:
        for flipper, relay in self._bats:
            is_live = relay.is_in and flipper.bat.side in self._pressed
            flipper.drive(step_s, float(is_live and not flipper.at_eos), float(is_live))
