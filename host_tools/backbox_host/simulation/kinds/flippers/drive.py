"""How a flipper's coils reach its bat, or with no table its EOS switch."""

from functools import partial

from backbox_host.machine.kinds import flippers, relays
from backbox_host.simulation.kinds.flippers.bat import Flipper
from backbox_host.simulation.playfield.mechanism import Armature, Winding
from backbox_host.simulation.playfield.stage import Stage

_SLOW_STRENGTH = 0.65
_FADE_US = 30_000_000
_WEAK_HOLD = 0.15
_LONGEST_HOLD_PULSE_US = 2000
_STROKE_MS = 27
_SETTLE_US = 5000


class Drive:
    """Carries a flipper's coil edges to its bat, through any fault in its windings."""

    def __init__(self, stage: Stage, flipper: Flipper, wiring: flippers.Flipper) -> None:
        self.flipper = flipper
        self.faults: dict[str, int] = {}  # when each kind began
        self._stage, self._eos, self._coil = stage, wiring.eos, wiring.coil
        self._was_at_eos = self._is_awake = False
        self._power, self._hold = Winding(stage, wiring.coil), Winding(stage, wiring.hold_coil)
        for coil in filter(None, (wiring.coil, wiring.hold_coil)):
            stage.coil_handlers[coil].append(self._wake)

    def _wake(self, _on: bool) -> None:
        if not self._is_awake:
            self._is_awake = True
            self._stage.animate(self._swing, self._stage.swings)

    def set_fault(self, kind: str, present: bool) -> None:
        if present:
            self.faults[kind] = self._stage.now_us
        else:
            self.faults.pop(kind, None)
        self.reset_strength()

    def reset_strength(self) -> None:
        self.flipper.strength = self._stage.strengths[self._coil]

    def _swing(self, dt_s: float) -> bool:
        start_us, step_us = self._stage.now_us, round(dt_s * 1e6)
        power = self._power.share(start_us, step_us) if self._power.busy else 0.0
        hold = self._hold.share(start_us, step_us) if self._hold.busy else 0.0
        if self.faults:
            power, hold = self._spoil(start_us, power, hold)
        flipper = self.flipper
        flipper.drive(dt_s, power, hold)
        if flipper.at_eos != self._was_at_eos:  # in between, a finger may work the switch
            self._was_at_eos = flipper.at_eos
            self._stage.set_switch(self._eos, flipper.at_eos)
        self._is_awake = not flipper.is_asleep or self._power.busy or self._hold.busy
        return self._is_awake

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


class RelayDrive:
    """A flipper that the controller does not see: its button carries the coil power, which comes through a relay.

    The bat's own EOS switch opens its power winding, and leaves it on the hold.
    """

    def __init__(self, stage: Stage, flipper: Flipper, relay: str) -> None:
        self._flipper, self._buttons = flipper, stage.buttons
        wake = partial(stage.animate, self._swing, stage.swings)
        self._relay = Armature(stage, stage.machine.devices(relays.Relay)[relay].coil, wake)
        self._buttons.listeners.append(wake)

    def _swing(self, dt_s: float) -> bool:
        flipper = self._flipper
        is_live = self._relay.is_in and self._buttons.is_pressed(flipper.bat.side)
        flipper.drive(dt_s, float(is_live and not flipper.at_eos), float(is_live))
        return not flipper.is_asleep


class EndOfStroke:
    """With no table, a kick takes the bat to its EOS, where either winding keeps it."""

    def __init__(self, stage: Stage, flipper: flippers.Flipper) -> None:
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
