"""An operator who does what the walk asks, on a simulated machine, with no browser.

`PYTHONPATH=tests python -m host.diagnostics.console.walker FIRST_SEED WALKS` gives the figures in docs/verification.md.
"""

import sys
from collections import Counter
from random import Random

from backbox_host.diagnostics.console.strokes import Strokes
from backbox_host.diagnostics.console.walk import Walk
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on

HOLDS_MS = {"firm": (60, 300), "quick": (15, 60)}
MOST_PRESSES = 20


class Walker:
    def __init__(self, machine, faults=(), seed=1):
        self.simulation = Simulation(machine, seed, games=0, faults=faults)
        self.board = board_on(self.simulation)
        self.walk, self._strokes = Walk(self.board), Strokes(machine)
        self.random, self.presses = Random(seed), Counter()
        self.wait(100)
        self.walk.begin()
        self.wait(100)

    def wait(self, ms):
        self.simulation.advance(1000 * ms)
        dropped = self.board.dropped
        edges = self.board.edges()
        self.walk.hear(self._strokes.feed(edges, self.board.now_us, self.board.dropped != dropped))

    def move(self, *switches, ms=100):
        """Takes each to its other level."""
        for switch in switches:
            self.board.press(switch, switch not in self.simulation.world.stage.active)
        self.wait(ms)

    def press(self, *switches, hand="firm"):
        self.presses.update(switches)
        self.move(*switches, ms=self.random.randint(*HOLDS_MS[hand]))
        self.move(*switches, ms=self.random.randint(120, 250))

    def marks(self):
        self.walk.look(self.board.state())
        return dict(zip(self.board.machine.switches, self.walk.marks(), strict=True))

    def marked(self, mark):
        return {name for name, row in self.marks().items() if row["mark"] == mark}

    def finish(self, hand="firm"):
        """A spinner is turned slowly, whatever the hand. A switch that gives no verdict in the end is skipped."""
        while name := next((name for name, row in self.marks().items() if not row["mark"]), None):
            if self.presses[name] == MOST_PRESSES:
                self.walk.skip(name)
            else:
                self.press(name, hand="firm" if self.board.machine.switches[name].kind == "spinner" else hand)


def campaign(seeds):
    """Each walk is of a machine with a third of its contacts worn. Counts (hand, worn or sound, mark or "presses")."""
    counts, machines = Counter(), [load_machine(name) for name in ("demo", "classic")]
    for seed in seeds:
        machine, hand = machines[seed % 2], list(HOLDS_MS)[seed // 2 % 2]
        worn = Random(seed).sample(list(machine.switches), len(machine.switches) // 3)
        walker = Walker(machine, [Fault("worn", name) for name in worn], seed)
        walker.finish(hand)
        for name, row in walker.marks().items():
            state = "worn" if name in worn else "sound"
            counts[hand, state, row["mark"]] += 1
            counts[hand, state, "presses"] += walker.presses[name]
    return counts


if __name__ == "__main__":
    first, walks = map(int, sys.argv[1:])
    for key, count in sorted(campaign(range(first, first + walks)).items()):
        print(*key, count)
