"""Spinners that stop short. Friction takes about the same speed from every turn, however hard the hit."""

from collections import deque
from collections.abc import Iterator
from statistics import median

from backbox_host.diagnostics.doctor.finding import Check, Finding
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.replaying import RUN_ON_US

_COASTING_US = (15_000, 140_000)  # a faster turn is too coarsely timed, and a slower one may be the plate rocking
_MOST_LOSS = 6.0  # turns a second, each turn
_FEWEST_TURNS = 2
_STOPPED_US = 500_000


class Spinners(Check):
    def __init__(self, machine: MachineFile) -> None:
        super().__init__(machine)
        switches = [row.switch for row in machine.spinners.values()]
        self._edges_us = {(name, active): deque[int](maxlen=3) for name in switches for active in (False, True)}
        self._losses = {name: deque[tuple[float, int]](maxlen=21) for name in switches}

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        if (edges_us := self._edges_us.get((switch, active))) is None:
            return
        edges_us.append(time_us)
        if len(edges_us) == 3:
            turn_us, next_us = edges_us[1] - edges_us[0], time_us - edges_us[1]
            if _COASTING_US[0] <= turn_us <= _COASTING_US[1] and next_us > 0:  # a turn that it stopped in counts too
                self._losses[switch].append((1e6 / turn_us - 1e6 / next_us, edges_us[1]))

    def findings(self, end_us: int) -> Iterator[Finding]:
        for (name, active), edges_us in self._edges_us.items():
            if edges_us and end_us - RUN_ON_US - edges_us[-1] > _STOPPED_US:
                self.changed(end_us, name, active)
        if not self._losses:
            self.skipped.append(("spinner_drag", "No spinner is known."))
        for name, losses in self._losses.items():
            if len(losses) < _FEWEST_TURNS:
                self.skipped.append(("spinner_drag", f"{name} made too few fast turns to judge."))
            elif (loss := median(loss for loss, _ in losses)) > _MOST_LOSS:
                yield Finding(
                    "spinner_drag",
                    name,
                    next(time_us for loss, time_us in losses if loss > _MOST_LOSS),
                    f"The spinner on {name} drags, and stops short.",
                    f"Each turn cost it {loss:.0f} turns a second of speed, in its last {len(losses)} timings."
                    " A free one loses about 2.",
                    "Clean and oil its pivots, straighten its wire, and ease the pressure of the switch blade.",
                )
