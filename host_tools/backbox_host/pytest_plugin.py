"""Gives every pytest run the `cabinet` fixture."""

import warnings
from collections.abc import Iterator

import pytest

from backbox_host.simulation.cabinet import Cabinet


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
    cabinet = Cabinet(name, **(mark.kwargs if mark else {}))
    yield cabinet
    for error in cabinet.rule_errors + cabinet.slow_handlers:  # play goes on after one, so a test could pass over it
        warnings.warn(error, stacklevel=1)
