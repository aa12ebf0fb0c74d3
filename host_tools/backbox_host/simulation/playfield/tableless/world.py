"""A whole machine with no table. Each loose ball makes one random shot after another, until it drains."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.holders import holder_names
from backbox_host.simulation.playfield.injection import Fault, require_possible
from backbox_host.simulation.playfield.locks import states_of
from backbox_host.simulation.playfield.part_faults import PartFaults, Repair
from backbox_host.simulation.playfield.score_reels import ScoreReels
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.devices import BallDevices
from backbox_host.simulation.playfield.tableless.mechanisms import EndOfStroke, add_bank, add_mechanisms
from backbox_host.simulation.playfield.tableless.shots import Shots

_BETWEEN_SHOTS_MS = (300, 1300)
_DRAIN_CHANCE = 0.04  # at each shot but the first
_DEVICE_CHANCE = 0.1
# Rules that give a save for a common hit would never let a turn end. So in a long one the player tires, and for a
# minute at a time hits one switch and drains.
_TIRES_AFTER_US, _RUT_US = 180_000_000, 60_000_000


class TablelessWorld:
    escapes = 0

    def __init__(self, machine: MachineFile, contacts: Contacts, seed: int, faults: Sequence[Fault]) -> None:
        self.stage = stage = Stage(machine, None, contacts, seed)
        self.servo_pulse_us: Callable[[str], int] = lambda _name: 0
        self.mechanisms = add_mechanisms(stage, lambda name: self.servo_pulse_us(name))
        self.devices = BallDevices(stage, self.mechanisms, self.put_down)
        self._shots = Shots(stage)
        for bank in machine.drop_targets.values():
            add_bank(stage, bank)
        self._strokes = [EndOfStroke(stage, flipper) for flipper in machine.flippers.values() if flipper.eos]
        self.reels = ScoreReels(stage, seed)
        self.loose: set[int] = set()
        self.drains = 0
        self._turn_began_us: int | None = None
        self._pick_ups: Counter[int] = Counter()  # of each ball: one calls off the shot that it was making
        self.target_movers = {name: partial(stage.set_switch, name) for name in self._shots.drop_targets}
        self.holders = {name: self.devices.by_name[name] for name in holder_names(machine)}
        self.faults = PartFaults(stage, self.reels, self._spoil)
        for fault in faults:
            require_possible(fault, machine)
            self.faults.inject(fault)

    def _spoil(self, fault: Fault) -> Repair | None:
        if fault.kind not in ("stuck_ball", "lost_ball"):
            return None
        self._shots.add_trap(fault.device, for_good=fault.kind == "lost_ball")
        return partial(self._shots.clear_trap, fault.device)

    def states(self) -> dict[str, str]:
        return states_of(self.mechanisms, self.devices.by_name.values())

    @property
    def all_are_home(self) -> bool:
        if self.devices.by_name:
            return self.devices.at_home == self.devices.installed
        return not (self.loose or self.stage.in_hand)

    @property
    def has_ball_to_plunge(self) -> bool:
        return bool(self.devices.plunger and self.devices.plunger.count)

    @property
    def has_a_bat_falling(self) -> bool:
        return any(stroke.is_falling for stroke in self._strokes)

    def begin_turn(self) -> None:
        self._turn_began_us = self.stage.now_us

    def plunge(self, strength: float = 1) -> None:
        """A ball that is plunged too softly comes back."""
        if self.devices.plunger:
            self.devices.plunger.eject(strength**0.5)

    def lend_a_hand(self) -> None:
        """Does what the coils would, on a machine that has no ball devices."""
        if self.all_are_home:
            self.put_down(0)
        if self.stage.active.issuperset(self._shots.drop_targets):
            for switch in self._shots.drop_targets:
                self.stage.set_switch(switch, False)

    def coil_changed(self, time_us: int, coil: str, on: bool) -> None:
        self.stage.coil_changed(time_us, coil, on)

    def step(self, start_us: int, step_us: int) -> None:
        self.stage.run_agenda(start_us)
        if self.stage.motions:
            self.stage.move(step_us / 1e6)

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
        if self.devices.by_name:
            self.devices.drain(ball)

    def _roll(self, ball: int, pick_ups: int, is_first: bool = False) -> None:
        self.stage.later(self.stage.random.uniform(*_BETWEEN_SHOTS_MS), partial(self._shoot, ball, pick_ups, is_first))

    def _shoot(self, ball: int, pick_ups: int, is_first: bool) -> None:
        if pick_ups != self._pick_ups[ball]:
            return
        rng, devices = self.stage.random, self.devices
        turn_us = 0 if self._turn_began_us is None else self.stage.now_us - self._turn_began_us
        is_tired, switches = turn_us > _TIRES_AFTER_US, self._shots.switches
        chance = 1 if is_first else 0 if is_tired else rng.random()
        with_room = [name for name in devices.open_to_shots if devices.by_name[name].would_keep_a_ball]
        if chance < _DRAIN_CHANCE:
            self.loose.remove(ball)
            self.drain(ball)
        elif chance < _DRAIN_CHANCE + _DEVICE_CHANCE and with_room:
            self.loose.remove(ball)
            devices.enter(rng.choice(with_room), ball)
        elif switches:
            switch = switches[turn_us // _RUT_US % len(switches)] if is_tired else rng.choice(switches)
            self._shots.hit(switch, partial(self._roll, ball, pick_ups))
        else:
            self._roll(ball, pick_ups)
