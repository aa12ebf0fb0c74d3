"""The order of the tests, and how they are shared among pytest-xdist's workers."""

import pytest
from xdist.scheduler import LoadFileScheduling

# These go first, so that no worker is left with a long run at the end.
LONGEST = (
    "tests/chip/test_game.py",
    "tests/chip/test_bench.py",
    "tests/chip/",
    "tests/host/playfield/test_simulation.py",
    "tests/host/doctor/",
    "tests/host/playfield/test_whole_games.py",
    "tests/host/test_mpf.py",
    "tests/host/console/",
)
# These are dealt out test by test. Any other file stays on one worker, to share its fixtures, such as a booted chip.
SPREAD = (
    "tests/chip/test_fault_campaign.py",
    "tests/chip/test_flash_and_flip.py",
    "tests/chip/test_heap.py",
    "tests/firmware/test_heat.py",
    "tests/host/doctor/test_recordings.py",
)


@pytest.fixture(scope="module", params=["pico2", pytest.param("pico", marks=pytest.mark.slow)])
def chip_name(request):
    """A test that takes this runs on the Pico 2, and again on the Pico in the slow tier."""
    return request.param


class Scheduling(LoadFileScheduling):
    def _split_scope(self, nodeid):
        file = nodeid.partition("::")[0]
        return nodeid if file in SPREAD else file


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in LONGEST])
