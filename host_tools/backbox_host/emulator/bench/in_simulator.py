"""The simulator's figures: a game of `modern`, and the demo's table padded out with more rollovers."""

import random
import tempfile
import time
from pathlib import Path

from backbox_host.board.bare_board_test.figure import Figure
from backbox_host.emulator.bench import stopwatch
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.table import table_of
from backbox_host.simulation.playfield.simulation import Simulation

_ROUNDS = 3
_MODERN_TARGET = 100  # times real time, on the computer for which the targets are stated
_MODERN_SHARE = 10  # it is played so many times as long as the demo, to take in its holds and multiballs


def _cpu_s(sensors: int, seconds: float) -> float:
    simulation, rng = Simulation(load_machine("demo"), games=1000), random.Random(1)
    stage, table = simulation.world.stage, table_of(simulation.machine)
    while len(stage.sensor_handlers) < sensors:
        x, y = rng.uniform(0, table.width), rng.uniform(0, table.height)
        stage.add_switch_sensor([(x, y), (x, y + 20)], 3, None)
    start = time.process_time()
    simulation.advance(int(seconds * 1e6))
    return time.process_time() - start


def _modern_figure(seconds: float) -> Figure:
    """The whole command, with its start."""
    with tempfile.TemporaryDirectory() as name:
        folder, words = Path(name), ("sim", "--machine", "modern", "--games", "100", "--seconds")
        stopwatch.backbox(folder, *words, "1")
        speed = seconds / stopwatch.backbox(folder, *words, str(seconds)).cpu_s
        target = _MODERN_TARGET / stopwatch.slowness(folder)
    return Figure("sim_modern", "`sim --machine modern`", "x real time", speed, at_least=target)


def simulator_figures(seconds: float) -> list[Figure]:
    rounds = [(_cpu_s(70, seconds), _cpu_s(700, seconds)) for _ in range(_ROUNDS)]
    few, many = map(min, zip(*rounds, strict=True))
    return [
        _modern_figure(_MODERN_SHARE * seconds),
        Figure("sim_speed", "Simulator at a 1 ms step, 70 sensors", "x real time", seconds / few, at_least=10),
        Figure("sim_sensor_cost", "Cost of a step with 700 sensors", "x", many / few, at_most=1.5),
    ]
