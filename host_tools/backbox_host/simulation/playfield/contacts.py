"""Turns what the ball does to each switch into the raw edges of a bouncing, and perhaps faulty, contact."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from operator import itemgetter
from random import Random

from backbox_host.machine.keys.switches import KINDS, Switch
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.injection import FAULT_KINDS, Fault, resolve_fault
from backbox_host.simulation.playfield.shared_wires import MATRIX_FAULTS, Matrix, sharing_a_wire
from backbox_host.simulation.runner import NEVER_US

_BOUNCE_US = (1600, 4000)  # the median and the longest
_LIGHT_BOUNCE_US = {"spinner": (400, 900), "button": (600, 1400)}
_WORN_BOUNCE_US = (8000, 20_000)
_GRAZE_US = (800, 2000)
_SPIKE_US = (100, 700)
_SHORTEST_HIT_US = 2600  # the fastest ball over a rollover
_FIRM_US = 1050  # a healthy contact holds this long, which is two scans, at some point in the shortest hit


class _Cause(Enum):
    """What acts on a contact. Each overrides those before it."""

    BLADE = auto()
    CHATTER = auto()
    SPIKE = auto()
    FORCED = auto()
    NEXT_BURST = auto()  # no change: it is time to plan more chatter
    REWIRED = auto()  # no change: a fault has come or gone, so it may read otherwise


class _Contact:
    def __init__(self, index: int, name: str, switch: Switch, seed: int) -> None:
        self.index = index
        self.switch = switch
        self.random = Random(f"{seed} {name}")
        self.fault_random = Random(f"{seed} {name} faults")
        self.pressed = False
        self.changed_us = 0
        self.worn_from_us = self.wide_from_us = NEVER_US
        self.blade = self.chatter = self.active = False
        self.spikes = 0
        self.forced: bool | None = None

    @property
    def is_closed(self) -> bool:
        return self.active != self.switch.normally_closed

    def bounces(self, time_us: int, active: bool) -> list[int]:
        """The delays after an edge at which the blade leaves its new level and returns to it, by turns."""
        random = self.random
        if time_us >= self.worn_from_us:
            return self._burst(0, random.randint(*_WORN_BOUNCE_US), random.randint(2, 6))
        median_us, longest_us = _LIGHT_BOUNCE_US.get(self.switch.kind, _BOUNCE_US)
        length_us = max(100, min(longest_us, round(median_us * random.lognormvariate(0, 0.4))))
        if not active or length_us <= _SHORTEST_HIT_US - _FIRM_US:
            return self._burst(0, length_us, random.randint(1, 3))
        firm_from_us = random.randint(100, min(_SHORTEST_HIT_US, length_us - 100) - _FIRM_US)
        return self._burst(0, firm_from_us, random.randint(1, 2)) + self._burst(firm_from_us + _FIRM_US, length_us, 1)

    def _burst(self, start_us: int, end_us: int, bounces: int) -> list[int]:
        return [*sorted(self.random.sample(range(start_us + 1, end_us), 2 * bounces - 1)), end_us]


class Contacts:
    """Every switch starts at rest. A change dated before an edge already popped is moved up to that edge."""

    def __init__(self, machine: MachineFile, seed: int, faults: Sequence[Fault] = ()) -> None:
        self._contacts = {
            name: _Contact(at, name, row, seed) for at, (name, row) in enumerate(machine.switches.items())
        }
        self._changes: list[tuple[int, _Contact, bool]] = []  # from `set`, not yet put in order
        self._pending: list[tuple[int, int, _Contact, _Cause, bool]] = []  # sorted
        self._serial = count()
        self._popped_us = 0
        self.next_us = NEVER_US  # until then `pop` has nothing to do
        self._noisy: dict[str, list[tuple[int, _Contact]]] = {}
        self._machine = machine
        self._faults: list[Fault] = []
        self._matrix: Matrix | None = None
        for fault in faults:
            self.inject(fault)

    def set(self, time_us: int, switch: str, active: bool) -> None:
        """Calls between two looks may come in any order. At time 0 it gives the state at power-on, with no bounce."""
        self._changes.append((time_us, self._contacts[switch], active))
        self.next_us = 0

    def coil(self, time_us: int, coil: str, on: bool) -> None:
        """Either edge of a coil puts a spike on the switches that it disturbs."""
        for from_us, contact in self._noisy.get(coil, ()):
            if time_us >= from_us:
                start_us = max(time_us, self._popped_us) + contact.fault_random.randint(1, 50)
                self._plan(start_us, contact, _Cause.SPIKE, True)
                self._plan(start_us + contact.fault_random.randint(*_SPIKE_US), contact, _Cause.SPIKE, False)

    def pop(self, until_us: int) -> list[tuple[int, int, bool]]:
        """The raw edges up to and including `until_us`, in order: (time_us, switch index, contact closed)."""
        if self._changes:
            self._plan_changes()
        edges = []
        pending = self._pending
        while pending and pending[0][0] <= until_us:
            time_us, _, contact, cause, level = pending.pop(0)
            self._popped_us = time_us
            if cause is _Cause.BLADE:
                contact.blade = level
            elif cause is _Cause.CHATTER:
                contact.chatter = level
            elif cause is _Cause.SPIKE:
                contact.spikes += 1 if level else -1
            elif cause is _Cause.FORCED:
                contact.forced = level
            elif cause is _Cause.NEXT_BURST:
                self._plan_chatter(time_us, contact)
            active = contact.forced
            if active is None:
                active = (contact.blade or contact.chatter) != (contact.spikes > 0)
            if active != contact.active or (cause is _Cause.REWIRED and self._is_in_matrix(contact)):
                contact.active = active
                edges.append((time_us, contact.index, contact.is_closed))
        self.next_us = pending[0][0] if pending else NEVER_US
        if self._matrix:
            return [read for edge in edges for read in self._matrix.read(*edge)]
        return edges

    def _is_in_matrix(self, contact: _Contact) -> bool:
        return self._matrix is not None and contact.switch.input.bus == "matrix"

    def inject(self, fault: Fault) -> None:
        """Kinds that do not act on a contact are left to the rest of the simulator."""
        self._faults.append(fault := resolve_fault(fault, self._machine))
        self._spoil(fault, round(fault.start_s * 1e6))

    def mend(self, fault: Fault, time_us: int) -> None:
        """Faults may overlap, so it makes every contact sound, and puts the other faults back."""
        self._faults.remove(fault)
        self._pending = [row for row in self._pending if row[3] in (_Cause.BLADE, _Cause.SPIKE)]
        self._noisy.clear()
        if self._matrix:
            self._matrix.mend_all()
        for contact in self._contacts.values():
            contact.worn_from_us = contact.wide_from_us = NEVER_US
            contact.forced, contact.chatter = None, False
        for other in sorted(self._faults, key=lambda other: other.kind in (*MATRIX_FAULTS, "chattering")):
            self._spoil(other, max(time_us, round(other.start_s * 1e6)))  # what forces a level goes first, unbroken
        for contact in self._contacts.values():
            self._plan(time_us, contact, _Cause.REWIRED, False)

    def _spoil(self, fault: Fault, start_us: int) -> None:
        machine = self._machine
        fault = replace(fault, kind=FAULT_KINDS[fault.kind].acts_as or fault.kind)
        contact = self._contacts.get(fault.device)
        if contact is None:
            return
        if fault.kind in ("dead", "stuck"):
            self._plan(start_us, contact, _Cause.FORCED, fault.kind == "stuck")
        elif fault.kind == "chattering":
            self._plan(start_us, contact, _Cause.NEXT_BURST, False)
        elif fault.kind == "worn":
            contact.worn_from_us = min(start_us, contact.worn_from_us)
        elif fault.kind == "wide_gap":
            contact.wide_from_us = min(start_us, contact.wide_from_us)
        elif fault.kind in ("open_row", "open_column", "unplugged", "lost_supply"):
            for name in sharing_a_wire(machine, fault):
                active = fault.kind == "lost_supply" or machine.switches[name].normally_closed
                self._plan(start_us, self._contacts[name], _Cause.FORCED, active)
        elif fault.kind in MATRIX_FAULTS:
            closed = [each.index for each in self._contacts.values() if each.is_closed]
            self._matrix = self._matrix or Matrix(machine, closed)
            self._matrix.short(fault, start_us)
            self._plan(start_us, contact, _Cause.REWIRED, False)
        elif fault.kind == "noisy" and fault.coil:
            self._noisy.setdefault(fault.coil, []).append((start_us, contact))

    def _plan(self, time_us: int, contact: _Contact, cause: _Cause, level: bool) -> None:
        insort(self._pending, (time_us, next(self._serial), contact, cause, level))
        self.next_us = min(self.next_us, time_us)

    def _plan_changes(self) -> None:
        self._changes.sort(key=itemgetter(0))
        for time_us, contact, active in self._changes:
            if active == contact.pressed:
                continue
            contact.pressed = active
            time_us = contact.changed_us = max(time_us, contact.changed_us, self._popped_us)
            self._pending = [  # what is left of its last bounce never happens
                row for row in self._pending if row[2] is not contact or row[3] is not _Cause.BLADE or row[0] < time_us
            ]
            self._plan(time_us, contact, _Cause.BLADE, active)
            if time_us >= contact.wide_from_us:
                if active:
                    self._plan(time_us + contact.fault_random.randint(*_GRAZE_US), contact, _Cause.BLADE, False)
            elif time_us:
                for at, delay_us in enumerate(contact.bounces(time_us, active)):
                    self._plan(time_us + delay_us, contact, _Cause.BLADE, active == bool(at % 2))
        self._changes.clear()

    def _plan_chatter(self, time_us: int, contact: _Contact) -> None:
        """One burst of false closures, each of them long enough, and far enough from the last, to pass the debounce."""
        random, switch = contact.fault_random, contact.switch
        close_us = round(1000 * (switch.close_ms or KINDS[switch.kind].close_ms))
        open_us = round(1000 * (switch.open_ms or KINDS[switch.kind].open_ms))
        for _ in range(random.randint(8, 20)):
            time_us += open_us + random.randint(2000, 15_000)
            self._plan(time_us, contact, _Cause.CHATTER, True)
            time_us += close_us + random.randint(1000, 5000)
            self._plan(time_us, contact, _Cause.CHATTER, False)
        self._plan(time_us + random.randint(1_000_000, 4_000_000), contact, _Cause.NEXT_BURST, False)
