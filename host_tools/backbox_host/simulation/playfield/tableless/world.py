"""A whole machine with no table. Each loose ball makes one random shot after another, until it drains."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.base_world import BaseWorld
from backbox_host.simulation.playfield.faults import Fault
from backbox_host.simulation.playfield.stage import SwitchContacts
from backbox_host.simulation.playfield.tableless.ball_network import BallNetwork
from backbox_host.simulation.playfield.tableless.see_saws import SeeSaws
from backbox_host.simulation.playfield.tableless.shots import hit, playfield_switches

_BETWEEN_SHOTS_MS = (300, 1300)
_DRAIN_CHANCE = 0.04  # at each shot but the first
_DEVICE_CHANCE = 0.1
# Rules that give a save for a common hit would never let a turn end. So in a long one the player tires, and for a
# minute at a time hits one switch and drains.
_TIRES_AFTER_US, _RUT_US = 180_000_000, 60_000_000


class TablelessWorld(BaseWorld):
    def __init__(
        self,
        machine: MachineFile,
        contacts: SwitchContacts,
        seed: int,
        faults: Sequence[Fault],
        see_saws: Sequence[tuple[str, str]] = (),
    ) -> None:
        super().__init__(machine, None, contacts, seed)
        for kind in self.kinds.values():
            kind.without_table()
        self.switches = playfield_switches(machine)
        self._see_saws = SeeSaws(self.stage, see_saws)
        self.loose: set[int] = set()
        self._turn_began_us: int | None = None
        self._pick_ups: Counter[int] = Counter()  # of each ball: one calls off the shot that it was making
        self._finish_building(faults)
        self._network = next(filter(None, (kind.ball_network() for kind in self.kinds.values())), BallNetwork())
        self._network.set_loose = self.put_down

    @property
    def all_are_home(self) -> bool:
        at_home = self._network.all_are_home
        return not (self.loose or self.stage.in_hand) if at_home is None else at_home

    @property
    def has_ball_to_plunge(self) -> bool:
        return self._network.has_ball_to_plunge

    def begin_turn(self) -> None:
        self._turn_began_us = self.stage.now_us

    def plunge(self, strength: float = 1) -> None:
        """A ball that is plunged too softly comes back."""
        self._network.plunge(strength**0.5)

    def _serve_by_hand(self) -> None:
        if self.all_are_home:
            self.put_down(0)

    def step(self, start_us: int, step_us: int) -> None:
        stage = self.stage
        stage.run_agenda(start_us)
        if stage.motions:
            stage.move(step_us / 1e6, stage.motions)

    def pick_up(self) -> int | None:
        if not self.loose:
            return None
        self.loose.remove(ball := min(self.loose))
        self._pick_ups[ball] += 1
        return ball

    def put_down(self, ball: int) -> None:
        self.loose.add(ball)
        self._roll(ball, self._pick_ups[ball], is_first=True)

    def drain(self, ball: int) -> None:
        self.drains += 1
        self._network.drain(ball)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> None:
        if not self._see_saws.hit(switch, roll_on):
            hit(self.stage, list(self.kinds.values()), switch, roll_on)

    def _roll(self, ball: int, pick_ups: int, is_first: bool = False) -> None:
        self.stage.later(self.stage.random.uniform(*_BETWEEN_SHOTS_MS), partial(self._shoot, ball, pick_ups, is_first))

    def _shoot(self, ball: int, pick_ups: int, is_first: bool) -> None:
        if pick_ups != self._pick_ups[ball]:
            return
        rng = self.stage.random
        turn_us = 0 if self._turn_began_us is None else self.stage.now_us - self._turn_began_us
        is_tired, switches = turn_us > _TIRES_AFTER_US, self.switches
        chance = 1 if is_first else 0 if is_tired else rng.random()
        with_room = self._network.open_to_a_shot()
        if chance < _DRAIN_CHANCE:
            self.loose.remove(ball)
            self.drain(ball)
        elif chance < _DRAIN_CHANCE + _DEVICE_CHANCE and with_room:
            self.loose.remove(ball)
            self.stage.inlets[rng.choice(with_room)](ball, 0)
        elif switches:
            switch = switches[turn_us // _RUT_US % len(switches)] if is_tired else rng.choice(switches)
            self.hit(switch, partial(self._roll, ball, pick_ups))
        else:
            self._roll(ball, pick_ups)
