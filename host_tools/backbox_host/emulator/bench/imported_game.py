"""A game that is written for MPF and then imported, whose rules hear every one of its targets."""

from collections.abc import Iterator
from pathlib import Path

from backbox_host.emulator.bench.commands.sample_game import Size
from backbox_host.emulator.bench.commands.sample_mpf import write_config
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.importer import import_machine

_SIZE = Size(switches=56)
TARGETS = [f"s_target{n}" for n in range(_SIZE.targets)]
_MISSIONS = 20
_RUNNING = 3  # from the ball's start. Each of the others waits for an earlier one to be won.
_SHOTS = 4


def _base() -> Iterator[str]:
    yield "mode: {start_events: ball_starting, priority: 100}\nvariable_player:"
    yield from (f"  {target}_active: {{score: {10 * n}}}" for n, target in enumerate(TARGETS, 1))


def _mission(number: int) -> Iterator[str]:
    """Its shots score and count, and twenty-five of them win it."""
    start = "ball_started" if number < _RUNNING else f"logicblock_count{number - _RUNNING}_complete"
    shots = {f"shot{number}x{n}": TARGETS[(_SHOTS * number + n) % len(TARGETS)] for n in range(_SHOTS)}
    hits = ", ".join(f"{shot}_hit" for shot in shots)
    yield f"mode: {{start_events: {start}, stop_events: logicblock_count{number}_complete, priority: {200 + number}}}"
    yield "shots:"
    yield from (f"  {shot}: {{switch: {target}}}" for shot, target in shots.items())
    yield f"counters:\n  count{number}: {{count_events: '{hits}', count_complete_value: 25}}"
    yield "variable_player:"
    yield from (f"  {shot}_hit: {{score: 5000}}" for shot in shots)


def imported_game(folder: Path) -> MachineFile:
    """Its files are written in `folder`."""
    modes = {"base": _base()} | {f"mission{n}": _mission(n) for n in range(_MISSIONS)}
    write_config(folder / "mpf", _SIZE)
    with (folder / "mpf/config/config.yaml").open("a") as config:
        config.write(f"modes: {list(modes)}\n")
    texts = {f"mpf/modes/{name}/config/{name}.yaml": ["#config_version=6", *lines] for name, lines in modes.items()}
    _write(folder, {name: "\n".join(lines) for name, lines in texts.items()})
    imported = import_machine(folder / "mpf", None, folder, "game")
    _write(folder, imported.files | {"game.toml": imported.text})
    return load_machine(folder / "game.toml")


def _write(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
