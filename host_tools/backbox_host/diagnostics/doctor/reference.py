"""How often a sound machine hits each switch, found by simulating its own table."""

from collections import Counter

from backbox_host.diagnostics.doctor.ball_tally import BallTally
from backbox_host.machine.model import MachineFile

VISIT_GAP_US = 1_000_000  # hits closer than this are one visit of the ball

_PLAY_S = 400
_known: dict[str, tuple[Counter[str], BallTally]] = {}


def simulated_play(machine: MachineFile) -> tuple[Counter[str], BallTally]:
    """The visits to each switch, and the balls that hit it."""
    from backbox_host.simulation.playfield.simulation import (
        Simulation,  # the physics is slow to load, and seldom needed
    )

    if (key := repr(machine)) in _known:
        return _known[key]
    simulation = Simulation(machine, seed=-1, games=1000)
    visits: Counter[str] = Counter()
    tally = BallTally(machine)
    last_us: dict[str, int] = {}

    names = list(machine.switches)

    def hear(index: int) -> None:
        switch = names[index]
        visits[switch] += simulation.now_us - last_us.get(switch, -VISIT_GAP_US) >= VISIT_GAP_US
        last_us[switch] = simulation.now_us
        tally.hear(switch)

    for index in range(len(names)):
        simulation.run.machine.switches.on(index, True, hear)
    simulation.advance(_PLAY_S * 1_000_000)
    _known[key] = visits, tally
    return visits, tally
