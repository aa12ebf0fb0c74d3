"""Plays one batch, as a process of its own. It reads a pickled `Job`, and writes its progress and then its `Played`."""

import pickle
import sys
from pathlib import Path
from typing import Any, NamedTuple

from backbox_host.common.errors import BackboxError
from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import pinned_texts
from backbox_host.simulation.batches.plan import Batch
from backbox_host.simulation.handler_watch import SlowHandlers
from backbox_host.simulation.playfield.faults import Fault
from backbox_host.simulation.playfield.simulation import Simulation

_FRAMES_BETWEEN_REPORTS = 500


class Job(NamedTuple):
    machine: MachineFile
    rules: dict[Path, str]
    batch: Batch
    faults: list[Fault]
    longest_game_s: float
    totals_only: bool


class Played(NamedTuple):
    report: dict[str, Any]
    guesses: list[str]
    slow_handlers: SlowHandlers
    holders: list[str]


def main() -> None:
    """Once nobody reads its progress, the next write ends it."""
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    machine, rules, batch, faults, longest_game_s, totals_only = pickle.load(sys.stdin.buffer)
    pinned_texts.update(rules)
    try:
        simulation = Simulation(machine, batch.seed, batch.games, faults, saved=batch.saved())
        simulation.run.totals_only = totals_only
        for frame, _ in enumerate(simulation.play(longest_game_s * batch.games, longest_game_s)):
            if not frame % _FRAMES_BETWEEN_REPORTS:
                send(simulation.starter.progress)
        report, watch = simulation.finish(), simulation.run.watch
        send(Played(report, simulation.guesses(), watch.worst if watch else {}, simulation.holders()))
    except BackboxError as error:
        send(error)
