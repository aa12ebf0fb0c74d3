"""A machine's moving parts, which follow their coils but have no place on a table."""

from collections.abc import Callable
from functools import partial

from backbox_host.machine.kinds import diverters, motors, servos, up_posts
from backbox_host.machine.kinds.drop_targets import DropTargets
from backbox_host.machine.kinds.flippers import Flipper
from backbox_host.machine.layout_mechanisms import Carriage, RisingPost, ServoArm
from backbox_host.simulation.playfield.mechanism import Armature, Mechanism
from backbox_host.simulation.playfield.motors import Motor, Servo
from backbox_host.simulation.playfield.solenoids import Diverter, UpPost
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.strikers import LEAST_RESET_FORCE

NOWHERE = (0.0, 0.0)
_TRAVEL_S = 1.5
_SERVO_DEG = 90
_STROKE_MS = 27
_SETTLE_US = 5000


def add_mechanisms(stage: Stage, servo_pulse_us: Callable[[str], int]) -> dict[str, Mechanism]:
    """Those that have positions. A motor is quick enough for its own time-out."""
    devices = stage.machine.devices
    found: dict[str, Mechanism] = {name: Diverter(stage, name) for name in devices(diverters.Diverter)}
    for name in devices(up_posts.UpPost):
        found[name] = UpPost(stage, RisingPost(up_post=name, at=NOWHERE))
    for name in devices(servos.Servo):
        found[name] = Servo(stage, ServoArm(servo=name, pivot=NOWHERE, from_deg=0, to_deg=_SERVO_DEG), servo_pulse_us)
    for number, (name, motor) in enumerate(devices(motors.Motor).items()):
        part = Carriage(motor=name, points=(NOWHERE, NOWHERE), travel_s=min(_TRAVEL_S, motor.timeout_s / 3))
        found[name] = Motor(stage, part, number)
    return found


def add_bank(stage: Stage, bank: DropTargets) -> None:
    def move(switch: str, down: bool, force: float) -> None:
        if force >= LEAST_RESET_FORCE:
            stage.set_switch(switch, down)

    for coil in bank.reset_coils:  # only a table says which targets each one lifts
        for switch in bank.switches:
            stage.on_pulse(coil, partial(move, switch, False))
    for switch, coil in (bank.knock_down or {}).items():
        stage.on_pulse(coil, partial(move, switch, True))


class EndOfStroke:
    """A kick takes the bat to its EOS, where either winding keeps it."""

    def __init__(self, stage: Stage, flipper: Flipper) -> None:
        self._stage, self._switch, self._button = stage, flipper.eos, flipper.button
        self._fallen_us = 0
        self._stroke_ms = min(_STROKE_MS, 0.7 * stage.machine.coils[flipper.coil].pulse_ms)
        self._power = Armature(stage, flipper.coil, self._pulled)
        self._hold = Armature(stage, flipper.hold_coil, self._pulled)

    @property
    def _is_driven(self) -> bool:
        return self._power.is_in or self._hold.is_in

    @property
    def is_falling(self) -> bool:
        """Whether its button is up, and its EOS has yet to open and settle."""
        active = self._stage.active
        return (self._switch in active and self._button not in active) or self._stage.now_us < self._fallen_us

    def _pulled(self) -> None:
        if self._power.is_in:
            self._stage.later(self._stroke_ms, lambda: self._stage.set_switch(self._switch, self._is_driven))
        elif not self._is_driven:
            self._stage.set_switch(self._switch, False)
            self._fallen_us = self._stage.now_us + _SETTLE_US
