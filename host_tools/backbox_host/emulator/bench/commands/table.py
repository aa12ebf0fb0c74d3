"""Times all three parts, on inputs that it makes for the purpose."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from backbox_host.emulator.bench import stopwatch
from backbox_host.emulator.bench.commands.in_a_test import cabinet_rows
from backbox_host.emulator.bench.commands.in_the_console import console_rows
from backbox_host.emulator.bench.commands.rows import LARGE, MOST_GROWTH, PLAY_S, Inputs, Row
from backbox_host.emulator.bench.commands.sample_game import Size
from backbox_host.emulator.bench.commands.whole_commands import command_rows


def _notes(slowness: float, quick: bool) -> list[str]:
    large = f"Large: {Size().times(LARGE)}, and {LARGE} times each length or number that is given."
    return [
        f"Usual: a game with {Size()}, and a trace of {PLAY_S} s.",
        "--quick leaves out the large inputs."
        if quick
        else f"{large} A command may take at most {MOST_GROWTH} times as long on it.",
        f"At its best, `backbox new` takes {1000 * slowness * stopwatch.REFERENCE_NEW_S:.0f} ms here, and "
        f"{1000 * stopwatch.REFERENCE_NEW_S:.0f} ms on the targets' computer. So they are scaled by {slowness:.2f}.",
    ]


def timed_table(quick: bool, tell: Callable[[str], None]) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows under each heading, and notes on them. `quick` leaves out the large inputs and the emulated chip."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sizes = [Inputs(folder / f"times{times}", times).write() for times in ([1] if quick else [1, LARGE])]
        slowness = stopwatch.slowness(folder)
        parts = {
            "Whole commands, in CPU time": command_rows(sizes, slowness, not quick, tell),
            "The cabinet fixture": cabinet_rows(sizes),
            "The console's server": console_rows(sizes),
        }
        return {heading: list(rows) for heading, rows in parts.items()}, _notes(slowness, quick)
