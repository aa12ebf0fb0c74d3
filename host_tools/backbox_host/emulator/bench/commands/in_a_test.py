"""What a test does with the `cabinet` fixture, timed in this process."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from backbox_host.common.errors import BackboxError
from backbox_host.emulator.bench.commands.rows import Inputs, Row
from backbox_host.emulator.bench.commands.sample_game import Size
from backbox_host.simulation.cabinet import Cabinet

Result = TypeVar("Result")
_RUNS = 3
LABELS = {
    "new": "A new cabinet",
    "new_balls": "A new cabinet, with balls=True",
    "minute": "A minute of attract mode",
    "minute_balls": "A minute of attract mode, with balls=True",
    "start": "start_game and plunge",
    "hits": "100 hits in a game",
    "dmd": "Reading dmd",
    "drain": "drain",
    "power_cycle": "power_cycle",
}


def _one_test(inputs: Inputs) -> dict[str, float]:
    seconds: dict[str, float] = {}

    def timed(key: str, step: Callable[[], Result]) -> Result:
        start_s = time.thread_time()
        result = step()
        seconds[key] = time.thread_time() - start_s
        return result

    def start() -> None:
        cabinet.start_game()
        cabinet.plunge()

    def hit() -> None:
        for number in range(100):
            cabinet.hit(f"target{number % targets}")

    targets = Size().times(inputs.times).targets
    bare = timed("new", lambda: Cabinet(inputs.machine, active=["home0", "home1", "home2"]))
    timed("minute", lambda: bare.advance(60_000))
    cabinet = timed("new_balls", lambda: Cabinet(inputs.machine, balls=True))
    timed("minute_balls", lambda: cabinet.advance(60_000))
    timed("start", start)
    timed("hits", hit)
    timed("dmd", lambda: cabinet.dmd)
    timed("drain", cabinet.drain)
    if cabinet.score < 100 * 100 or cabinet.faults or bare.faults:
        raise BackboxError(f"The benchmark's game went wrong: {cabinet.score} points, {cabinet.faults + bare.faults}.")
    timed("power_cycle", cabinet.power_cycle)
    return seconds


def cabinet_rows(sizes: Sequence[Inputs]) -> Iterator[Row]:
    runs = [[_one_test(inputs) for _ in range(_RUNS)] for inputs in sizes]
    for key, label in LABELS.items():
        yield Row(f"cabinet_{key}", label, tuple(min(run[key] for run in of_a_size) for of_a_size in runs))
