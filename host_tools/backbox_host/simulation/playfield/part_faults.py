"""Faults in a machine's moving parts: when each begins, and how it is mended."""

from collections.abc import Callable
from functools import partial

from backbox_host.simulation.playfield.injection import WEAK_STRENGTH, Fault
from backbox_host.simulation.playfield.score_reels import ScoreReels
from backbox_host.simulation.playfield.stage import Stage

Repair = Callable[[], object]


class PartFaults:
    """`spoil` does to a world what only that world can, and returns what undoes it. Other kinds are passed over."""

    def __init__(self, stage: Stage, reels: ScoreReels, spoil: Callable[[Fault], Repair | None]) -> None:
        self._stage, self._reels, self._spoil = stage, reels, spoil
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
        elif fault.kind == "stuck_reel":
            drum = self._reels.drums[fault.device]
            drum.is_stuck = True
            repairs.append(drum.free)
        if repair := self._spoil(fault):
            repairs.append(repair)
