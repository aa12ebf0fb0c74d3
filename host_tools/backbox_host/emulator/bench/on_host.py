"""The figures for replay: ten scoring rollovers, and an edge every 5 ms."""

import importlib.util
import json
import tempfile
import tracemalloc
from pathlib import Path

from backbox_host.board.bare_board_test.figure import Figure
from backbox_host.common.errors import BackboxError
from backbox_host.emulator.bench.stopwatch import backbox, python
from backbox_host.simulation.replaying import replay
from backbox_host.traces import TraceWriter

_EDGES = 200_000
_RUNS = 5
_TIMES_MPF = 4
_ROLLOVERS = "[switches]\n" + "".join(
    f's{n} = {{ input = "chain:{n}", kind = "rollover", points = 100 }}\n' for n in range(10)
)

_FILES = {
    "machine.toml": _ROLLOVERS,
    "config/config.yaml": "#config_version=6\nmodes: [base]\nswitches:\n"
    + "".join(f"  s{n}:\n    number: {n}\n" for n in range(10)),
    "modes/base/config/base.yaml": "#config_version=6\nmode:\n  start_events: ball_starting\nvariable_player:\n"
    + "".join(f"  s{n}_active:\n    score: 100\n" for n in range(10)),
    "measure.py": """
import asyncio, os, sys, time
from mpf.core.logging import LogMixin
from mpf.tests.MpfFakeGameTestCase import MpfFakeGameTestCase
class Measure(MpfFakeGameTestCase):
    def get_config_file(self): return "config.yaml"
    def get_machine_path(self): return os.getcwd()
    def get_absolute_machine_path(self): return os.getcwd()
game, edges = Measure("setUp"), int(sys.argv[1])
LogMixin.unit_test = False  # the harness turns it on, and with it logging that a real game does not have
game.setUp()
game.start_game()
switches = [game.machine.switches[f"s{n}"] for n in range(10)]
switches = [(switch.hw_switch.number, switch.platform) for switch in switches]
async def feed():
    process = game.machine.switch_controller.process_switch_by_num
    for edge in range(edges):
        number, platform = switches[edge % 10]
        process(number, 1 - edge // 10 % 2, platform)
        await asyncio.sleep(0.005)
start = time.process_time()
game.loop.run_until_complete(feed())
print(time.process_time() - start)
assert game.machine.game.player.score == 50 * edges
""",
}


def _write_trace(path: Path, edges: int) -> Path:
    with path.open("w") as file:
        writer = TraceWriter(file)
        for edge in range(edges):
            writer.write(1_000_000 + 5000 * edge, f"s{edge % 10}", edge // 10 % 2 == 0)
    return path


def _replay_s(trace: Path) -> float:
    output, spent_s = backbox(trace.parent, "replay", trace.name, "--machine", "machine.toml", "--json")
    result = json.loads(output)
    if result["games"][0]["scores"] != [50 * result["edges"]]:
        raise BackboxError("The benchmark's trace replayed to the wrong score.")
    return spent_s


def _mpf_s(folder: Path, edges: int) -> tuple[float, float]:
    """MPF's time as a whole command, and for the edges alone."""
    output, spent_s = python(folder, "measure.py", str(edges))
    return spent_s, float(output.split()[-1])


def _peak_bytes(trace: Path) -> int:
    tracemalloc.start()
    try:
        replay(trace, trace.with_name("machine.toml"))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def replay_figures(scale: float) -> list[Figure]:
    """Backbox and MPF take turns at the same edges, each as a whole command. Without MPF, there is no ratio."""
    edges = int(_EDGES * scale)
    target = _TIMES_MPF if scale >= 1 else None  # a shorter run is too much start-up to be judged
    has_mpf = importlib.util.find_spec("mpf") is not None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in _FILES.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text)
        short, long = _write_trace(folder / "short.csv", edges // 10), _write_trace(folder / "long.csv", edges)
        _replay_s(short)  # the first run of each compiles its bytecode
        if has_mpf:
            _mpf_s(folder, 20)
        short_s, long_s, mpf_s = [], [], []
        for _ in range(_RUNS):
            short_s.append(_replay_s(short))
            long_s.append(_replay_s(long))
            if has_mpf:
                mpf_s.append(_mpf_s(folder, edges))
        _peak_bytes(short)  # the first replay in a process fills caches
        growth = _peak_bytes(long) / _peak_bytes(short)
    mpf_rate = edges / min(mpf_s)[0] if has_mpf else None
    figures = [Figure("replay_edges_per_s", "Replay of raw contacts", "edges/s", edges / min(long_s), mpf_rate)]
    if has_mpf:
        ratios = [(whole / ours, alone / ours) for ours, (whole, alone) in zip(long_s, mpf_s, strict=True)]
        worst, worst_alone = map(min, zip(*ratios, strict=True))
        figures += [
            Figure("replay_times_mpf", f"Speed over MPF's, worst of {_RUNS} runs", "x", worst, at_least=target),
            Figure("replay_times_started_mpf", "The same, leaving out MPF's start-up", "x", worst_alone),
        ]
    return [
        *figures,
        Figure("replay_time_growth", "Replay time at 10 times the length", "x", min(long_s) / min(short_s), at_most=11),
        Figure("replay_memory_growth", "Replay memory at 10 times the length", "x", growth, at_most=1.2),
    ]
