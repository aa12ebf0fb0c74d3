"""Measures how well the board's record finds worn contacts in simulated play.

docs/reference/diagnosing.md has the figures.

PYTHONPATH=tests python tests/support/wear_campaign.py worn|sound FIRST_SEED RUNS MACHINE...
"""

import random
import sys
from collections import Counter
from typing import NamedTuple

from backbox.core import health
from backbox_host.board.link.health import Health
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation

_WORN_AT_ONCE = 16


class Play(NamedTuple):
    games: int
    health: dict[str, Health]  # at the end
    hits: dict[str, int]  # that the table gave each switch, whatever its contact made of them
    ever_marked: set[str]
    ever_worse: set[str]


def played(machine, seed, games, worn=()):
    """It looks at the records at each frame, and stops after so many games."""
    simulation = Simulation(machine, seed, games, [Fault("worn", name) for name in worn])
    simulation.run.logs_raw = True
    names, records = list(machine.switches), simulation.run.machine.saver.wear.records
    hits, marked, worse, before, pressed = Counter(), set(), set(), [], {}
    give = simulation.contacts.set

    def count(time_us, switch, active):
        hits[switch] += bool(time_us and active and not pressed.get(switch))
        pressed[switch] = active
        give(time_us, switch, active)

    simulation.contacts.set = count
    for _ in simulation.play(1200 * games):
        if records != before:
            before = list(records)
            marked |= {name for name, row in zip(names, records, strict=True) if health.verdict(row) == health.WORN}
            worse |= {name for name, row in zip(names, records, strict=True) if health.is_worse(row)}
    found = dict(zip(names, map(Health.of, records), strict=True))
    return Play(len(simulation.run.finished_games), found, hits, marked, worse)


def main(kind, first_seed, runs, machines):
    """It prints each miss, and the totals so far after each run."""
    totals = Counter()
    for seed in range(first_seed, first_seed + runs):
        machine = load_machine(name := machines[seed % len(machines)])
        worn = random.Random(seed).sample(list(machine.switches), _WORN_AT_ONCE) if kind == "worn" else []
        play = played(machine, seed, 3 if worn else 5, worn)
        totals["games"] += play.games
        for what, switches in (("sound, marked", play.ever_marked), ("sound, getting worse", play.ever_worse)):
            for switch in switches - set(worn):
                totals[what] += 1
                print(name, seed, switch, what, flush=True)
        for switch in worn:
            hits, verdict = play.hits[switch], play.health[switch].verdict
            totals[f"worn, {'no' if not hits else '1 to 4' if hits < 5 else '5 or more'} hits, {verdict}"] += 1
            if verdict != "worn":
                print(name, seed, switch, hits, "hits", play.health[switch].words, flush=True)
        print(f"To seed {seed}:", dict(sorted(totals.items())), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
