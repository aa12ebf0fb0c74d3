"""The figures for replay: ten scoring rollovers, and an edge every 5 ms."""

import importlib.util
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from backbox_host.bench.figure import Figure
from backbox_host.errors import BackboxError
from backbox_host.harness.replaying import replay
from backbox_host.machines.reader import parse_machine
from backbox_host.traces import TraceWriter

_ROUNDS = 5
_ROLLOVERS = parse_machine(
    "[switches]\n" + "".join(f's{n} = {{ input = "chain:{n}", kind = "rollover", points = 100 }}\n' for n in range(10))
)

_MPF_FILES = {
    "config/config.yaml": "#config_version=6\nmodes: [base]\nswitches:\n"
    + "".join(f"  s{n}:\n    number: {n}\n" for n in range(10)),
    "modes/base/config/base.yaml": "#config_version=6\nmode:\n  start_events: ball_starting\nvariable_player:\n"
    + "".join(f"  s{n}_active:\n    score: 100\n" for n in range(10)),
    "measure.py": """
import os, sys, time
from mpf.tests.MpfFakeGameTestCase import MpfFakeGameTestCase
class Measure(MpfFakeGameTestCase):
    def get_config_file(self): return "config.yaml"
    def get_machine_path(self): return os.getcwd()
    def get_absolute_machine_path(self): return os.getcwd()
game, edges, best = Measure("setUp"), int(sys.argv[1]), 0
game.setUp()
game.start_game()
for round in range(1, int(sys.argv[2]) + 1):
    start = time.process_time()
    for edge in range(edges):
        game.machine.switch_controller.process_switch(f"s{edge % 10}", 1 - edge // 10 % 2)
        game.advance_time_and_run(0.005)
    best = max(best, edges / (time.process_time() - start))
    assert game.machine.game.player.score == 50 * edges * round
print(best)
""",
}


def _write_trace(path: Path, edges: int) -> Path:
    with path.open("w") as file:
        writer = TraceWriter(file)
        for edge in range(edges):
            writer.write(1_000_000 + 5000 * edge, f"s{edge % 10}", edge // 10 % 2 == 0)
    return path


def _replay_s(trace: Path) -> float:
    start = time.process_time()
    result = replay(trace, _ROLLOVERS)
    if result["games"][0]["scores"] != [50 * result["edges"]]:
        raise BackboxError("The benchmark's trace replayed to the wrong score.")
    return time.process_time() - start


def _peak_bytes(trace: Path) -> int:
    tracemalloc.start()
    try:
        replay(trace, _ROLLOVERS)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _mpf_edges_per_s(folder: Path, edges: int) -> float | None:
    if not importlib.util.find_spec("mpf"):
        return None
    for name, text in _MPF_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    command = [sys.executable, "measure.py", str(edges), str(_ROUNDS)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BackboxError(f"MPF could not run the baseline. Install mpf 0.81. It said:\n{done.stderr}")
    return float(done.stdout.split()[-1])


def replay_figures(edges: int) -> list[Figure]:
    """Times are CPU time, and the best of several rounds. Without MPF installed, the rate has no target."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        short, long = _write_trace(folder / "short.csv", edges), _write_trace(folder / "long.csv", 10 * edges)
        rounds = [(sum(_replay_s(short) for _ in range(10)) / 10, _replay_s(long)) for _ in range(_ROUNDS)]
        short_s, long_s = map(min, zip(*rounds, strict=True))
        growth = _peak_bytes(long) / _peak_bytes(short)
        mpf = _mpf_edges_per_s(folder, edges)
    return [
        Figure("replay_edges_per_s", "Replay of raw contacts", "edges/s", edges / short_s, mpf, at_least=mpf),
        Figure("replay_time_growth", "Replay time at 10 times the length", "x", long_s / short_s, at_most=11),
        Figure("replay_memory_growth", "Replay memory at 10 times the length", "x", growth, at_most=1.2),
    ]
