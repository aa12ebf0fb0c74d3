"""Faults in a machine's moving parts: when each begins, and how it is mended."""

from collections.abc import Iterable
from functools import partial

from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.playfield.faults import Fault, Repair
from backbox_host.simulation.playfield.injection import WEAK_STRENGTH
from backbox_host.simulation.playfield.stage import Stage


class PartFaults:
    """It weakens a coil itself, and tells every kind of device of each fault."""

    def __init__(self, stage: Stage, kinds: Iterable[SimulatedKind]) -> None:
        self._stage, self._kinds = stage, list(kinds)
        self._repairs: dict[Fault, list[Repair]] = {}

    def inject(self, fault: Fault) -> None:
        self._repairs.setdefault(fault, [])
        self._stage.later(fault.start_s * 1000 - self._stage.now_us / 1000, partial(self._begin, fault))

    def mend(self, fault: Fault) -> None:
        for repair in self._repairs.pop(fault, ()):
            repair()

    def _begin(self, fault: Fault) -> None:
        if (repairs := self._repairs.get(fault)) is None:  # it was mended before its time
            return
        if fault.kind == "weak_coil":
            self._stage.strengths[fault.device] = WEAK_STRENGTH
            repairs.append(partial(self._stage.strengths.update, {fault.device: 1.0}))
        repairs += filter(None, (kind.spoil(fault) for kind in self._kinds))
