"""The coils' circuit in time: the supply and its reservoir, the cut-off, each winding, and the two readings.

It is built from the machine file, and no part of it is quite as stated. The tests hold it to ngspice.

Only coils that conduct are stepped. The current in a flyback diode dies away, and an unloaded reservoir fills, in
closed form.
"""

import random
from dataclasses import dataclass
from math import exp, inf, log

from backbox_host.electronics.circuit import values as v
from backbox_host.machine.fuses import own_volts
from backbox_host.machine.model import MachineFile
from backbox_host.machine.sensing import VOLTS_A_COUNT, amps_a_count, usual_ohms
from backbox_host.machine.windings import AIR_C, Winding, winding_of

SOURCE_OHMS = 0.1  # the supply's own, and its wires'
RAIL_OHMS = 0.05  # the reservoir's own, the main fuse, the door and the cut-off
DRIVER_OHMS = 0.06  # a MOSFET, a fuse and the shunt
DIODE_VOLTS = 0.9
DROP_OUT_US, PULL_IN_US = 6000, 50_000  # of the cut-off: the soonest, and the latest

_STEP_US = 250
_STEADY_STEP_US = 500  # while the coils could draw only half of what the supply gives
_TOLERANCE = 0.05
_COPPER = 0.0039  # the rise in its resistance for each kelvin
_PLUNGER_WAIT_S, _STROKE_S = 0.005, 0.015
_FULL_SCALE = 4095


@dataclass(eq=False)
class Coil:
    """A plunger that goes in doubles the inductance, which makes the current dip."""

    ohms: float  # at 20 C
    henries: float
    joules_a_kelvin: float
    cooling_s: float
    own_volts: float
    celsius: float = AIR_C
    has_plunger: bool = True
    is_driven: bool = False
    is_shorted: bool = False  # its driver
    is_open: bool = False
    amps: float = 0  # stale while it does not conduct
    off_at_us: float = 0
    _pulled_s: float = 0
    _gain: float = 1  # of the inductance
    _cooled_at_us: float = 0

    @property
    def conducts(self) -> bool:
        return (self.is_driven or self.is_shorted) and not self.is_open

    def cool(self, now_us: float) -> None:
        self.celsius = AIR_C + (self.celsius - AIR_C) * exp((self._cooled_at_us - now_us) / 1e6 / self.cooling_s)
        self._cooled_at_us = now_us

    def feed(self, volts: float, dt_s: float) -> None:
        """`volts` is across the winding and its driver."""
        ohms = self.ohms * (1 + _COPPER * (self.celsius - 20))
        before, loop_ohms = self.amps, ohms + DRIVER_OHMS
        final = volts / loop_ohms
        amps = final + (before - final) * exp(-dt_s * loop_ohms / (self.henries * self._gain))
        if self.has_plunger and volts > 1 and self._gain < 2:
            self._pulled_s += dt_s
            if self._pulled_s > _PLUNGER_WAIT_S:
                gain = min(2.0, 1 + (self._pulled_s - _PLUNGER_WAIT_S) / _STROKE_S)
                amps, self._gain = amps * self._gain / gain, gain
        if amps <= 0:
            amps = self._let_go()
        self.amps = amps
        self.celsius += (before * before + amps * amps) / 2 * ohms * dt_s / self.joules_a_kelvin

    def coast(self, dt_s: float) -> None:
        """The flyback diode has the current, for however long. The winding gets what energy the diode does not."""
        ohms, henries = self.ohms * (1 + _COPPER * (self.celsius - 20)), self.henries * self._gain
        before, lag_s, final = self.amps, henries / ohms, -DIODE_VOLTS / ohms
        amps = final + (before - final) * exp(-dt_s / lag_s)
        if amps <= 0:
            amps, dt_s = self._let_go(), lag_s * log(1 - before / final)
        self.amps = amps
        coulombs = final * dt_s + lag_s * (before - amps)
        self.celsius += (henries * (before * before - amps * amps) / 2 - DIODE_VOLTS * coulombs) / self.joules_a_kelvin

    def _let_go(self) -> float:
        self._pulled_s, self._gain = 0, 1
        return 0


@dataclass
class Reading:
    """One input of the ADC, in counts."""

    offset: float
    noise: float = 3
    stuck_at: float | None = None

    def of(self, counts: float, rng: random.Random) -> int:
        read = round(rng.gauss(counts + self.offset if self.stuck_at is None else self.stuck_at, self.noise))
        return 0 if read < 0 else read if read < _FULL_SCALE else _FULL_SCALE


class CoilCircuit:
    """Times are microseconds, and never go back. Call `run_to` before changing anything."""

    def __init__(self, machine: MachineFile, seed: int) -> None:
        self._random = rng = random.Random(f"coils {seed}")
        self.coils = {name: self._coil(machine, name) for name in machine.coils}
        self.supply_volts = self.reservoir_volts = machine.supply_volts
        self.supply_amps, self.farads = v.SUPPLY_AMPS, v.RESERVOIRS * v.RESERVOIR.size
        self.current, self.rail = Reading(rng.uniform(10, 80)), Reading(rng.uniform(0, 12))
        self._amps_a_count = amps_a_count(machine) * rng.uniform(0.98, 1.02)
        self._volts_a_count = VOLTS_A_COUNT * rng.uniform(0.98, 1.02)
        self.has_power = self.is_cut_off_shorted = self._is_closed = self._beats = False
        self.switches_at_us = inf  # when the cut-off will next open or close
        self.conducting: list[Coil] = []
        self._siemens = 0.0
        self._amps = self._load = 0.0  # of all of those, and of those on the main supply
        self.now_us = 0.0

    def _coil(self, machine: MachineFile, name: str) -> Coil:
        ohms, stated = usual_ohms(machine, name), winding_of(machine, name)
        winding = Winding(ohms, machine.supply_volts, stated.grams)
        ohms *= self._random.uniform(1 - _TOLERANCE, 1 + _TOLERANCE)
        henries = winding.henries * self._random.uniform(0.8, 1.5)
        coil = Coil(ohms, henries, 0.385 * winding.grams, winding.cooling_s, own_volts(machine, name))
        coil.has_plunger = not machine.coils[name].continuous
        return coil

    def short_cut_off(self, shorted: bool) -> None:
        self.is_cut_off_shorted, self.has_power = shorted, shorted or self._is_closed

    def set_heartbeat(self, beats: bool) -> None:
        if beats != self._beats:
            self._beats = beats
            delay_us = PULL_IN_US if beats else DROP_OUT_US
            self.switches_at_us = inf if beats == self._is_closed else self.now_us + delay_us

    def changed(self, name: str) -> None:
        """Call it after changing a coil."""
        coil, conducting = self.coils[name], self.conducting
        if coil in conducting:
            conducting.remove(coil)
        elif coil.amps:
            coil.coast((self.now_us - coil.off_at_us) / 1e6)
        coil.off_at_us = self.now_us
        coil.cool(self.now_us)
        if coil.conducts:
            conducting.append(coil)
        elif coil.is_open:
            coil.coast(inf)
        self._siemens = 0.0
        for each in conducting:
            self._siemens += 1 / each.ohms
        self._add_up()

    def _add_up(self) -> None:
        amps = load = 0.0
        for coil in self.conducting:
            amps += coil.amps
            if not coil.own_volts:
                load += coil.amps
        self._amps, self._load = amps, load

    def drive(self, time_us: float, name: str, on: bool) -> None:
        self.run_to(time_us)
        self.coils[name].is_driven = on
        self.changed(name)

    def run_to(self, time_us: float) -> None:
        while (now_us := self.now_us) < time_us:
            end_us = time_us if time_us < self.switches_at_us else self.switches_at_us
            if self.conducting and self.has_power:
                is_steady = 2 * self.supply_volts * self._siemens < self.supply_amps
                step_us = _STEADY_STEP_US if is_steady else _STEP_US
                if now_us + step_us < end_us:
                    end_us = now_us + step_us
                self._step((end_us - now_us) / 1e6)
            else:
                self._rest((end_us - now_us) / 1e6)
            self.now_us = end_us
            if end_us == self.switches_at_us:
                self._is_closed, self.switches_at_us = self._beats, inf
                self.has_power = self._is_closed or self.is_cut_off_shorted

    def rail_volts(self) -> float:
        return self.reservoir_volts - RAIL_OHMS * self._load if self.has_power else 0

    def shunt_amps(self) -> float:
        """A flyback diode's current does not pass it."""
        return self._amps if self.has_power else 0

    def _step(self, dt_s: float) -> None:
        before, volts = self._load, self.reservoir_volts
        rail = volts - RAIL_OHMS * before
        for coil in self.conducting:
            coil.feed(coil.own_volts or rail, dt_s)
        self._add_up()
        load = (before + self._load) / 2
        final = self.supply_volts - SOURCE_OHMS * load
        unlimited = final + (volts - final) * exp(-dt_s / SOURCE_OHMS / self.farads)
        limited = volts + (self.supply_amps - load) * dt_s / self.farads
        self.reservoir_volts = unlimited if unlimited < limited else limited

    def _rest(self, dt_s: float) -> None:
        """With no load, the supply fills the reservoir at its limit, and for the last volt through its resistance."""
        if self.conducting:
            for coil in self.conducting:
                coil.coast(dt_s)
            self._add_up()
        lack = self.supply_volts - self.reservoir_volts
        if lack > SOURCE_OHMS * self.supply_amps:
            limited_s = min(dt_s, (lack / self.supply_amps - SOURCE_OHMS) * self.farads)
            lack -= self.supply_amps * limited_s / self.farads
            dt_s -= limited_s
        self.reservoir_volts = self.supply_volts - lack * exp(-dt_s / SOURCE_OHMS / self.farads)

    def read_current(self) -> int:
        return self.current.of(self.shunt_amps() / self._amps_a_count, self._random)

    def read_rail(self) -> int:
        return self.rail.of(self.rail_volts() / self._volts_a_count, self._random)
