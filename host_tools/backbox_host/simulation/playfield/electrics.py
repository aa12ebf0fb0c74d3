"""Between the firmware's coil outputs and the table: faults in drivers and windings, and the current sensor."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy

from backbox.reflex import meter
from backbox.reflex.header import FAR, METER
from backbox_host.electronics.circuit.coil_model import CoilCircuit
from backbox_host.machine.fuses import banks, flipper_fuses
from backbox_host.machine.windings import AIR_C
from backbox_host.simulation.playfield.injection import ELECTRICAL_FAULTS, Fault
from backbox_host.simulation.run import Run
from backbox_host.simulation.runner import NEVER_US

_HOT_C = 120


class Electrics:
    """`pulled(time_us, coil, on)` is told of what really works each coil's mechanism.

    The meter runs at every scan while a current flows or the sensor is faulty. It is not run while all is quiet.
    """

    def __init__(self, run: Run, seed: int, faults: Sequence[Fault], pulled: Callable[[int, str, bool], None]) -> None:
        self._run, self._machine, self._pulled = run, run.file, pulled
        self.circuit = CoilCircuit(run.file, seed)
        self._senses = run.file.board.current_sense
        self._due = sorted((row for row in faults if row.kind in ELECTRICAL_FAULTS), key=lambda row: row.start_s)
        self.is_needed = self._senses or bool(self._due)
        self._sound = deepcopy(self.circuit)
        self._begun: list[Fault] = []
        self._pulls = dict.fromkeys(run.file.coils, False)
        self._feeble: set[str] = set()
        self._shorted: list[str] = []
        self._has_power = self._sensor_is_faulty = self._beats = False
        self._m = m = run.reflex.memory
        self._inject_due(0)
        self.next_us = 0 if self.is_needed else NEVER_US  # when `step` next has work, if the firmware does not run
        if self._senses:
            for at in range(meter.MOST_SAMPLES):  # as the board does before its heartbeat begins
                m[m[METER] + meter.SAMPLES + at] = self.circuit.read_rail() << 16 | self.circuit.read_current()
            m[m[METER] + meter.COUNT] = meter.MOST_SAMPLES
            run.add_meter(self._sample)

    def step(self, now_us: int) -> None:
        beats = not self._run.reflex.is_blocked()
        if beats == self._beats and now_us < self.next_us:
            return
        self._inject_due(now_us)
        self._beats = beats = not self._run.reflex.is_blocked()
        if self._senses:
            self.circuit.run_to(now_us)
            self.circuit.set_heartbeat(beats)
        self.next_us = int(self._due[0].start_s * 1e6) if self._due else NEVER_US
        if self.circuit.switches_at_us < math.inf:
            self.next_us = 0
        has_power = self.circuit.has_power if self._senses else beats or self.circuit.is_cut_off_shorted
        if has_power != self._has_power:
            self._has_power = has_power
            for name in self._shorted:
                self._pull(now_us, name)

    def drive(self, time_us: int, name: str, on: bool) -> None:
        if self._senses:
            self.circuit.drive(time_us, name, on)
            self._run.longest_jump = 1
        else:
            self.circuit.coils[name].is_driven = on
        self._pull(time_us, name)

    def _pull(self, time_us: int, name: str) -> None:
        coil = self.circuit.coils[name]
        is_on = coil.is_driven or (coil.is_shorted and self._has_power)
        pulls = is_on and not coil.is_open and name not in self._feeble
        if pulls != self._pulls[name]:
            self._pulls[name] = pulls
            self._pulled(time_us, name, pulls)

    def _sample(self, time_us: int) -> None:
        circuit, m = self.circuit, self._m
        circuit.run_to(time_us)
        meter.step(m, circuit.read_current(), circuit.read_rail())
        if circuit.conducting or self._sensor_is_faulty:
            return
        at = m[METER]
        if not (m[at + meter.TRIPPED] or m[at + meter.EXCESS] or m[at + meter.LIMIT]):
            self._run.longest_jump = FAR

    def inject(self, fault: Fault) -> None:
        if fault.kind not in ELECTRICAL_FAULTS:
            return
        self._due = sorted([*self._due, fault], key=lambda row: row.start_s)
        self.next_us = 0
        if not self.is_needed:  # the coils have been working the table directly
            self.is_needed = True
            for name, edges_us in zip(self._machine.coils, self._run.coil_edges_us, strict=True):
                if len(edges_us) % 2:
                    self.circuit.coils[name].is_driven = True
                    self._pulls[name] = True

    def mend(self, fault: Fault, now_us: int) -> None:
        """Faults may overlap, so it makes every part sound, and puts the other faults back."""
        if fault in self._due:
            self._due.remove(fault)
        if fault not in self._begun:
            return
        self._begun.remove(fault)
        self.next_us = 0
        self._before_a_change(now_us)
        circuit, sound = self.circuit, self._sound
        circuit.farads, circuit.supply_amps = sound.farads, sound.supply_amps
        circuit.short_cut_off(False)
        circuit.current, circuit.rail = deepcopy((sound.current, sound.rail))
        self._feeble, self._shorted, self._sensor_is_faulty = set(), [], False
        for name, coil in circuit.coils.items():
            coil.ohms, coil.henries = sound.coils[name].ohms, sound.coils[name].henries
            coil.is_open = coil.is_shorted = False
        if fault.kind == "hot_coil":
            circuit.coils[fault.device].celsius = AIR_C
        for other in self._begun:
            if other.kind != "hot_coil":  # which goes on cooling
                self._inject(other)
        for name in circuit.coils:
            circuit.changed(name)
            self._pull(now_us, name)

    def _before_a_change(self, now_us: int) -> None:
        if self._senses and now_us:
            self._run.catch_up(now_us - 1)
            self.circuit.run_to(now_us)
            self._run.wake()
        if self._senses:
            self._run.longest_jump = 1

    def _inject_due(self, now_us: int) -> None:
        while self._due and self._due[0].start_s * 1e6 <= now_us:
            self._begun.append(fault := self._due.pop(0))
            self._before_a_change(now_us)
            for name in self._inject(fault):
                self.circuit.changed(name)
                if now_us:
                    self._pull(now_us, name)

    def _inject(self, fault: Fault) -> list[str]:
        """Returns the coils that it has changed."""
        circuit, kind, name = self.circuit, fault.kind, fault.device
        if kind.endswith("_sensor"):
            reading, self._sensor_is_faulty = circuit.rail if name == "rail" else circuit.current, True
            reading.stuck_at = {"missing_sensor": 0, "stuck_sensor": 2000}.get(kind)
            reading.noise = 150 if kind == "noisy_sensor" else 1
            return []
        if kind == "weak_supply":  # a dried-out reservoir, behind a supply that is too small
            circuit.farads, circuit.supply_amps = circuit.farads / 40, 3.125
            return []
        if kind == "shorted_cutoff":
            circuit.short_cut_off(True)
            return []
        if name not in circuit.coils:
            name = self._machine.flippers[name].coil
        coil, changed = circuit.coils[name], [name]
        if kind == "shorted_driver":
            coil.is_shorted = True
            self._shorted.append(name)
        elif kind == "shorted_coil":  # half of its turns
            coil.ohms, coil.henries = coil.ohms / 2, coil.henries / 4
        elif kind == "wrong_winding":
            gain = (4 if coil.ohms > 15 else 130) / coil.ohms
            coil.ohms, coil.henries = coil.ohms * gain, coil.henries * gain
            self._feeble |= {name} if gain > 1 else set()
        elif kind == "hot_coil":
            coil.cool(circuit.now_us)
            coil.celsius = _HOT_C
        else:
            changed = self._on_its_fuse(name) if kind == "blown_fuse" else changed
            for each in changed:
                circuit.coils[each].is_open = True
        return changed

    def _on_its_fuse(self, name: str) -> list[str]:
        fused = [*(bank.coils for bank in banks(self._machine)), *flipper_fuses(self._machine).values()]
        return next(coils for coils in fused if name in coils)
