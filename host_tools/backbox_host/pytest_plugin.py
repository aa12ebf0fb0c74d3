"""Gives every pytest run the `cabinet` fixture."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path

import pytest

from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine, machine_path
from backbox_host.machine.source_files import files_of
from backbox_host.simulation.cabinet import Cabinet

_loaded: dict[Path, tuple[object, MachineFile]] = {}


def _stamp(path: Path, machine: MachineFile) -> object:
    """It changes when the machine file does, or a file that it names."""
    try:
        return path.read_bytes(), [(each.st_mtime_ns, each.st_size) for each in map(os.stat, files_of(None, machine))]
    except OSError:
        return object()


def loaded_machine(name: str | Path) -> MachineFile:
    """Many tests share a machine, and loading it can take longer than a test does."""
    path = machine_path(name).absolute()
    if path not in _loaded or _loaded[path][0] != _stamp(path, _loaded[path][1]):
        machine = load_machine(name)
        _loaded[path] = _stamp(path, machine), machine
    return _loaded[path][1]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("backbox_machine", "the machine file for the `cabinet` fixture", default="bench")


def pytest_configure(config: pytest.Config) -> None:
    mark = "machine([file], active=(), balls=False): the machine for the `cabinet` fixture"
    config.addinivalue_line("markers", mark)


@pytest.fixture
def cabinet(request: pytest.FixtureRequest) -> Iterator[Cabinet]:
    """The machine named by the test's `machine` mark, or else by the `backbox_machine` setting."""
    mark = request.node.get_closest_marker("machine")
    name = mark.args[0] if mark and mark.args else request.config.getini("backbox_machine")
    if isinstance(name, str):
        paths = (folder / name for folder in (request.config.rootpath, request.path.parent))
        name = next((path for path in paths if path.is_file()), name)
    cabinet = Cabinet(name if isinstance(name, MachineFile) else loaded_machine(name), **(mark.kwargs if mark else {}))
    yield cabinet
    for error in cabinet.rule_errors + cabinet.slow_handlers:  # play goes on after one, so a test could pass over it
        warnings.warn(error, stacklevel=1)
