"""Which tier each test is in, their order, how pytest-xdist's workers share them, and which chips they run on."""

import os

import pytest
from xdist.scheduler import LoadFileScheduling

from backbox_host import InputError
from backbox_host.board.flashing.chips import CHIPS
from backbox_host.emulator.image import find_image
from support.on_chip import NO_EMULATOR, NO_IMAGE
from support.real_data import OUTSIDE_DATA

# These go first, so that no worker is left with a long run at the end.
LONGEST = (
    "tests/chip/test_game.py",
    "tests/chip/",
    "tests/host/simulation/playfield/test_simulation.py",
    "tests/host/diagnostics/doctor/",
    "tests/host/simulation/playfield/test_whole_games.py",
    "tests/host/mpf/test_mpf.py",
    "tests/host/diagnostics/console/",
)
# These are dealt out test by test. Any other file stays on one worker, to share its fixtures, such as a booted chip.
SPREAD = (
    "tests/chip/test_heap.py",
    "tests/firmware/reflex/test_heat.py",
    "tests/host/diagnostics/doctor/test_recordings.py",
)
# In a run of the whole suite, these join the slow tier, and so does each on a chip or in the console's browser that is
# not listed as quick. Those are the ones that guard the coils, and one look at the page.
LONG = (
    "tests/firmware/core/test_stack_depth.py::test_random_layouts",
    "tests/host/diagnostics/doctor/test_campaign.py::test_seeded_faults",
    "tests/host/mpf/test_mpf.py::test_mpf_plays_a_game",
)
QUICK = (
    "tests/chip/test_button_path.py",
    "tests/chip/test_fault_campaign.py",
    "tests/chip/test_kicker_path.py",
    "tests/chip/test_power_on.py",
    "tests/chip/test_sensing.py",
    "tests/chip/test_shutdown.py",
    "tests/host/diagnostics/console/test_small_screens.py",
)


@pytest.fixture(scope="module", params=["pico2", pytest.param("pico", marks=pytest.mark.slow)])
def chip_name(request):
    """A test that takes this runs on the Pico 2, and again on the Pico in the slow tier."""
    return request.param


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """So that no test meets a pulse that the user has tuned on a simulator, or leaves one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


class Scheduling(LoadFileScheduling):
    def _split_scope(self, nodeid):
        file = nodeid.partition("::")[0]
        return nodeid if file in SPREAD else file


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in () if config.getoption("file_or_dir") else items:
        is_heavy = item.get_closest_marker("chip") or "browser" in item.fixturenames
        if item.nodeid.startswith(LONG) or (is_heavy and not item.nodeid.startswith(QUICK)):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in LONGEST])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if (
        os.environ.get("CI")
        and report.skipped
        and not hasattr(report, "wasxfail")
        and item.get_closest_marker("chip")
        and not any(excuse in str(report.longrepr) for excuse in (NO_IMAGE, OUTSIDE_DATA))
    ):
        report.outcome, report.longrepr = "failed", f"With CI set, a chip test may not skip. {report.longrepr}"
    return report


def has_image(chip):
    try:
        return bool(find_image(chip))
    except InputError:
        return False


def pytest_unconfigure(config):
    """The last line of a run names any chip that could not be tested."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    without_image = [chip.title for chip in CHIPS.values() if not has_image(chip.name)]
    if len(without_image) == len(CHIPS):
        warning = "NO CHIP WAS TESTED: there is no MicroPython image"
    elif any(NO_EMULATOR in str(report.longrepr) for report in reporter.stats.get("skipped", [])):
        warning = "NO CHIP WAS TESTED: the emulator cannot run"
    elif without_image:
        warning = f"THE {without_image[0].upper()} WAS NOT TESTED: there is no MicroPython image for it"
    else:
        return
    reporter.write_sep("!", f"{warning}. See Tests in docs/internals/architecture.md", red=True, bold=True)
