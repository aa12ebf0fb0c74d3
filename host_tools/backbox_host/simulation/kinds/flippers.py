"""Carries a flipper's coil edges to its bat, through any fault in its windings."""

from backbox_host.machine.kinds.flippers import Flipper as Wiring
from backbox_host.simulation.playfield.bat import Flipper
from backbox_host.simulation.playfield.stage import Stage

DRIVE_FAULTS = ("slow_flipper", "fading_flipper", "weak_hold")

_SLOW_STRENGTH = 0.65
_FADE_US = 30_000_000
_WEAK_HOLD = 0.15
_LONGEST_HOLD_PULSE_US = 2000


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


class Drive:
    def __init__(self, stage: Stage, flipper: Flipper, wiring: Wiring) -> None:
        self.flipper = flipper
        self.faults: dict[str, int] = {}  # when each kind began
        self._stage, self._eos, self._coil = stage, wiring.eos, wiring.coil
        self._was_at_eos = False
        self._power, self._hold = Winding(stage, wiring.coil), Winding(stage, wiring.hold_coil)

    def set_fault(self, kind: str, present: bool) -> None:
        if present:
            self.faults[kind] = self._stage.now_us
        else:
            self.faults.pop(kind, None)
        self.reset_strength()

    def reset_strength(self) -> None:
        self.flipper.strength = self._stage.strengths[self._coil]

    def step(self, start_us: int, step_us: int) -> None:
        power = self._power.share(start_us, step_us) if self._power.busy else 0.0
        hold = self._hold.share(start_us, step_us) if self._hold.busy else 0.0
        if self.faults:
            power, hold = self._spoil(start_us, power, hold)
        flipper = self.flipper
        flipper.drive(step_us / 1e6, power, hold)
        if flipper.at_eos != self._was_at_eos:  # in between, a finger may work the switch
            self._was_at_eos = flipper.at_eos
            self._stage.set_switch(self._eos, flipper.at_eos)

    def _spoil(self, now_us: int, power: float, hold: float) -> tuple[float, float]:
        faults = self.faults
        if "slow_flipper" in faults:
            self.flipper.strength = _SLOW_STRENGTH
        elif "fading_flipper" in faults:
            self.flipper.strength = 1 - (1 - _SLOW_STRENGTH) * min(1, (now_us - faults["fading_flipper"]) / _FADE_US)
        if "weak_hold" in faults:
            hold *= _WEAK_HOLD
            if self.flipper.lift and now_us - self._power.rose_us < _LONGEST_HOLD_PULSE_US:
                power *= _WEAK_HOLD
        return power, hold
