"""Score reels as drums of ten digits, which know nothing of the score."""

import random
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from backbox_host.common.markup import tag
from backbox_host.machine.kinds import reels
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair
from backbox_host.simulation.playfield.stage import Stage

_RETURN_MS = 15  # the spring turns the drum once the coil lets go
_NEEDED_FORCE = (0.4, 0.7)  # to draw the pawl over the next tooth, which differs from stroke to stroke


def _reel_coils(machine: MachineFile) -> dict[str, str]:
    return {coil: coil for row in machine.devices(reels.Reels).values() for coil in row.coils}


class SimulatedReels(SimulatedKind):
    ORDER = 190
    FAULTS: ClassVar = {"stuck_reel": FaultKind("never turns its reel", "reel's coil", _reel_coils)}

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._rows = self.machine.devices(reels.Reels)
        self.drums: dict[str, Drum] = {}

    def connect(self) -> None:
        """They start wherever the last game left them, which is anywhere."""
        for row in self._rows.values():
            for coil, switch in zip(row.coils, row.switches, strict=True):
                self.drums[coil] = Drum(self.stage, coil, switch, random.Random(f"reel {self.stage.seed} {coil}"))

    def digits(self) -> dict[str, str]:
        """What each row shows, from left to right."""
        return {name: "".join(str(self.drums[coil].digit) for coil in row.coils) for name, row in self._rows.items()}

    def frame_fields(self) -> dict[str, Any]:
        return {"reels": self.digits()}

    def spoil(self, fault: Fault) -> Repair | None:
        if fault.kind != "stuck_reel":
            return None
        drum = self.drums[fault.device]
        drum.is_stuck = True
        return drum.free

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        return [name for row in machine.devices(reels.Reels).values() for name in row.switches]

    @classmethod
    def chimes(cls, machine: MachineFile) -> list[str]:
        rows = machine.devices(reels.Reels).values()
        by_value = sorted((int(value), coil) for row in rows for value, coil in (row.chimes or {}).items())
        return [coil for _, coil in by_value]

    @classmethod
    def score_windows(cls, machine: MachineFile) -> Iterator[tuple[str, str]]:
        """The zeros of a row's unit are painted on."""
        for name, row in sorted(machine.devices(reels.Reels).items(), key=lambda item: item[1].player):
            turning = [tag("span", tag("b", "0"), class_="reel")] * len(row.coils)
            painted = [tag("span", "0", class_="painted")] * str(row.unit).count("0")
            yield f"player_{row.player}", tag("div", *turning, *painted, data_reels=name)


class Drum:
    def __init__(self, stage: Stage, coil: str, switch: str, rng: random.Random) -> None:
        self._stage, self._switch, self._random = stage, switch, rng
        self.digit = rng.randrange(10)
        self.is_stuck = self._is_turning = False
        stage.set_switch(switch, self.digit == 0)
        stage.on_pulse(coil, self._let_go)

    def free(self) -> None:
        self.is_stuck = False

    def _let_go(self, force: float) -> None:
        if force >= self._random.uniform(*_NEEDED_FORCE) and not (self.is_stuck or self._is_turning):
            self._is_turning = True
            self._stage.later(_RETURN_MS, self._arrive)

    def _arrive(self) -> None:
        self.digit, self._is_turning = (self.digit + 1) % 10, False
        self._stage.set_switch(self._switch, self.digit == 0)
