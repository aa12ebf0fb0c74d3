"""The coils' circuit in time: the supply and its reservoir, the cut-off, each winding, and the two readings.

It is built from the machine file, and no part of it is quite as stated. The tests hold it to ngspice.
"""

import math
import random
from dataclasses import dataclass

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
_TOLERANCE = 0.05
_PLUNGER_WAIT_S, _STROKE_S = 0.005, 0.015
_FULL_SCALE = 4095


@dataclass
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
    amps: float = 0
    _pulled_s: float = 0
    _cooled_at_us: float = 0

    @property
    def conducts(self) -> bool:
        return (self.is_driven or self.is_shorted) and not self.is_open

    def cool(self, now_us: float) -> None:
        self.celsius = AIR_C + (self.celsius - AIR_C) * math.exp((self._cooled_at_us - now_us) / 1e6 / self.cooling_s)
        self._cooled_at_us = now_us

    def _inductance(self) -> float:
        return self.henries * (1 + max(0.0, self._pulled_s - _PLUNGER_WAIT_S) / _STROKE_S)

    def step(self, volts: float, dt_s: float) -> None:
        """`volts` is across the winding and its driver, or None of it while the flyback diode has the current."""
        ohms = self.ohms * (1 + 0.0039 * (self.celsius - 20))
        before, inductance = self.amps, self._inductance()
        if self.has_plunger and volts > 1:
            self._pulled_s = min(self._pulled_s + dt_s, _PLUNGER_WAIT_S + _STROKE_S)
        loop_ohms = ohms + DRIVER_OHMS * (volts >= 0)
        final = volts / loop_ohms
        amps = final + (before - final) * math.exp(-dt_s * loop_ohms / inductance)
        self.amps = 0 if self.is_open else max(0.0, amps * inductance / self._inductance())
        self.celsius += (before * before + self.amps * self.amps) / 2 * ohms * dt_s / self.joules_a_kelvin
        if not self.amps:
            self._pulled_s = 0


@dataclass
class Reading:
    """One input of the ADC, in counts."""

    offset: float
    noise: float = 3
    stuck_at: float | None = None

    def of(self, counts: float, rng: random.Random) -> int:
        counts = counts + self.offset if self.stuck_at is None else self.stuck_at
        return max(0, min(_FULL_SCALE, round(rng.gauss(counts, self.noise))))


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
        self.is_cut_off_shorted = self._is_closed = self._beats = False
        self._switches_at_us = math.inf
        self._live: list[Coil] = []
        self.now_us = 0.0

    def _coil(self, machine: MachineFile, name: str) -> Coil:
        ohms, stated = usual_ohms(machine, name), winding_of(machine, name)
        winding = Winding(ohms, machine.supply_volts, stated.grams)
        ohms *= self._random.uniform(1 - _TOLERANCE, 1 + _TOLERANCE)
        henries = winding.henries * self._random.uniform(0.8, 1.5)
        coil = Coil(ohms, henries, 0.385 * winding.grams, winding.cooling_s, own_volts(machine, name))
        coil.has_plunger = not machine.coils[name].continuous
        return coil

    @property
    def has_power(self) -> bool:
        return self._is_closed or self.is_cut_off_shorted

    @property
    def is_conducting(self) -> bool:
        return any(coil.conducts for coil in self._live)

    def set_heartbeat(self, beats: bool) -> None:
        if beats != self._beats:
            self._beats = beats
            delay_us = PULL_IN_US if beats else DROP_OUT_US
            self._switches_at_us = math.inf if beats == self._is_closed else self.now_us + delay_us

    def changed(self, name: str) -> None:
        """Call it after changing a coil."""
        coil = self.coils[name]
        coil.cool(self.now_us)
        if not any(each is coil for each in self._live):
            self._live.append(coil)

    def drive(self, time_us: float, name: str, on: bool) -> None:
        self.run_to(time_us)
        self.coils[name].is_driven = on
        self.changed(name)

    def run_to(self, time_us: float) -> None:
        while self.now_us < time_us:
            is_busy = self._live or abs(self.supply_volts - self.reservoir_volts) > 0.02
            end_us = min(time_us, self._switches_at_us, self.now_us + _STEP_US if is_busy else math.inf)
            if is_busy:
                self._step((end_us - self.now_us) / 1e6)
            self.now_us = end_us
            if end_us == self._switches_at_us:
                self._is_closed, self._switches_at_us = self._beats, math.inf

    def _load(self) -> float:
        return sum([coil.amps for coil in self._live if coil.conducts and not coil.own_volts]) * self.has_power

    def rail_volts(self) -> float:
        return self.reservoir_volts - RAIL_OHMS * self._load() if self.has_power else 0

    def shunt_amps(self) -> float:
        """A flyback diode's current does not pass it."""
        return sum([coil.amps for coil in self._live if coil.conducts]) * self.has_power

    def _step(self, dt_s: float) -> None:
        has_power, before = self.has_power, self._load()
        rail = self.reservoir_volts - RAIL_OHMS * before
        for coil in self._live:
            coil.step(coil.own_volts or rail if has_power and coil.conducts else -DIODE_VOLTS, dt_s)
        load = (before + self._load()) / 2
        self._live = [coil for coil in self._live if coil.amps or coil.conducts]
        final = self.supply_volts - SOURCE_OHMS * load
        unlimited = final + (self.reservoir_volts - final) * math.exp(-dt_s / SOURCE_OHMS / self.farads)
        self.reservoir_volts = min(unlimited, self.reservoir_volts + (self.supply_amps - load) * dt_s / self.farads)

    def read_current(self) -> int:
        return self.current.of(self.shunt_amps() / self._amps_a_count, self._random)

    def read_rail(self) -> int:
        return self.rail.of(self.rail_volts() / self._volts_a_count, self._random)
