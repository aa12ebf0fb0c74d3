"""How often a sound machine hits each switch, found by simulating its own table."""

import io
from collections import Counter
from contextlib import redirect_stderr
from functools import cache
from pathlib import Path
from typing import NamedTuple

from backbox_host.common import bundle
from backbox_host.common.disk_cache import cached_value, digest
from backbox_host.diagnostics.doctor.ball_tally import BallTally
from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import rules_sources

VISIT_GAP_US = 1_000_000  # hits closer than this are one visit of the ball

_PLAY_S = 400


class UsualPlay(NamedTuple):
    visits: Counter[str]  # to each switch
    balls_that_hit: Counter[str]
    balls: int


def simulated_play(machine: MachineFile) -> UsualPlay:
    """It takes far longer than the rest of an examination, so it is kept until the machine or Backbox changes."""
    inputs = ("usual play", _simulator(), repr(machine), rules_sources(machine))
    with redirect_stderr(io.StringIO()):  # what the rules print in it would be taken for the trace's
        visits, balls_that_hit, balls = cached_value(inputs, lambda: _play(machine))
    return UsualPlay(Counter(visits), Counter(balls_that_hit), balls)


@cache
def _simulator() -> tuple[bytes, str]:
    from importlib.metadata import version  # which is slow to import

    packages = (bundle.FIRMWARE_PACKAGE, Path(__file__).parents[2])
    return digest(file.read_bytes() for package in packages for file in sorted(package.rglob("*.py"))), version(
        "pymunk"
    )


def _play(machine: MachineFile) -> tuple[dict[str, int], dict[str, int], int]:
    from backbox_host.simulation.playfield.simulation import (
        Simulation,  # the physics is slow to load, and seldom needed
    )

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
    return dict(visits), dict(tally.hit), tally.balls
