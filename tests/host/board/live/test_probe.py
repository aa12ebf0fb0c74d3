import importlib.metadata
import importlib.util
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from backbox_host import replay
from backbox_host.board.live.blinka import Pins
from backbox_host.board.live.debouncer import Debouncer
from backbox_host.board.live.pin_source import ENOUGH_HZ, PinSource, probed_machine


@pytest.fixture
def adapter(monkeypatch):
    """Stands in for Blinka. Its pins have no way to become outputs."""
    state = SimpleNamespace(has_pull_ups=True, pulls=[], released=[], reads_left=float("inf"))

    class DigitalInOut:
        __slots__ = ("_id",)

        def __init__(self, pin):
            self._id = pin.id

        def _pull(self, pull):
            if not state.has_pull_ups:
                raise NotImplementedError
            state.pulls.append((self._id, pull))

        pull = property(fset=_pull)

        @property
        def value(self):
            state.reads_left -= 1
            if state.reads_left < 0:
                raise OSError("unplugged")
            return self._id == 4

        def deinit(self):
            state.released.append(self._id)

    board = SimpleNamespace(board_id="FAKE", D4=SimpleNamespace(id=4), D5=SimpleNamespace(id=5))
    digitalio = SimpleNamespace(DigitalInOut=DigitalInOut, Pull=SimpleNamespace(UP="up"))
    for name, module in {"adafruit_blinka": SimpleNamespace(), "board": board, "digitalio": digitalio}.items():
        monkeypatch.setitem(sys.modules, name, module)
    return state


def sampled(period_us, closed_at_us):
    clock = SimpleNamespace(us=0)

    def read():
        clock.us += period_us
        return [not closed_at_us <= clock.us < closed_at_us + 1200]

    source = PinSource(probed_machine(["a"], None), Pins("FAKE", read, []), lambda: clock.us * 1000)
    changes = Debouncer(source.machine).feed(source.edges(), source.now_us + 50_000)
    return sum(change.active for change in changes), source.sampling()


def test_the_rate_that_is_called_enough_catches_every_short_closure():
    for closed_at_us in range(5000, 6000, 37):
        hits, sampling = sampled(10**6 // ENOUGH_HZ, closed_at_us)
        assert (hits, sampling["sample_rate_hz"], sampling["too_slow"]) == (1, ENOUGH_HZ, False)


def test_a_rate_that_misses_one_is_called_too_slow():
    assert sampled(2000, 4100) == (0, {"sample_rate_hz": 500, "longest_gap_ms": 2, "long_gaps": 10, "too_slow": True})


def test_pins_are_pulled_up_and_released(backbox, adapter):
    status, out, err = backbox("probe", "left=D4", "lane=d5", "--seconds", 0.01)
    assert (status, adapter.pulls, sorted(adapter.released)) == (0, [(4, "up"), (5, "up")], [4, 5])
    assert "at start lane d5 - active Sampled at" in " ".join(out.split())
    assert "pull-up" not in err


def test_missing_pull_ups_and_a_slow_rate_are_said(backbox, adapter, monkeypatch):
    adapter.has_pull_ups = False
    monkeypatch.setattr("backbox_host.board.live.pin_source.ENOUGH_HZ", 10**9)
    err = backbox("probe", "left=D4", "--seconds", 0.01)[2]
    assert "no pull-up on D4" in err
    assert "too slow for a closure of 1.2 ms" in err


def test_an_unplugged_adapter_is_one_message(backbox, adapter):
    adapter.reads_left = 5
    status, _, err = backbox("probe", "left=D4")
    assert (status, err) == (1, "FAKE stopped answering: unplugged. Check its cable.\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["left"], "such as left=D4"),
        (["a,b=D4"], "such as left=D4"),
        (["a=D4", "a=D5"], "switch a is given twice"),
        (["a=D4", "b=D4"], "Pin D4 is given twice"),
        (["a=D99"], "has no pin 'D99'"),
        ([f"s{at}=D4" for at in range(129)], "at most 128"),
        (["lane_aa=D4", "--machine", "bench"], "Did you mean 'lane_a'"),
    ],
)
def test_a_wrong_call_is_one_message(backbox, adapter, arguments, words):
    status, _, err = backbox("probe", *arguments, "--seconds", 0.01)
    assert (status, err.count("\n"), words in err, adapter.pulls) == (2, 1, True, [])


@pytest.mark.parametrize(("missing", "words"), [("adafruit_blinka", ".[probe]"), ("board", "No adapter")])
def test_a_missing_extra_or_adapter_is_one_message(backbox, adapter, monkeypatch, missing, words):
    monkeypatch.setitem(sys.modules, missing, None)
    status, _, err = backbox("probe", "a=D4")
    assert (status, err.count("\n"), words in err) == (2, 1, True)


def test_a_computer_without_pins_is_no_adapter(backbox, adapter, monkeypatch):
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(board_id="GENERIC_LINUX_PC"))
    status, _, err = backbox("probe", "a=D4")
    assert (status, err.startswith("No adapter with pins")) == (2, True)


@pytest.mark.skipif(not importlib.util.find_spec("adafruit_blinka"), reason="needs the probe extra")
def test_with_real_blinka(tmp_path):
    pins = ["high=Dx_INPUT_TRUE", "low=Dx_INPUT_FALSE"]
    done = subprocess.run(
        [sys.executable, "-m", "backbox_host", "probe", *pins, "--seconds=0.1", "--json", "--record=a.csv"],
        env=os.environ | {"BLINKA_OS_AGNOSTIC": "1"},
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
        check=True,
    )
    assert [switch["active"] for switch in json.loads(done.stdout)["switches"].values()] == [False, True]
    assert list(replay(tmp_path / "a.csv")["switches"]) == ["high", "low"]


@pytest.mark.parametrize(
    ("error", "package"),
    [(ModuleNotFoundError("No module", name="hid"), "hidapi"), (ImportError("libgpiod bindings not found"), "gpiod")],
)
def test_a_missing_driver_package_is_named_and_the_extra_has_it(backbox, monkeypatch, error, package):
    def import_module(name):
        if name == "board":
            raise error

    monkeypatch.setattr("backbox_host.board.live.blinka.importlib", SimpleNamespace(import_module=import_module))
    status, _, err = backbox("probe", "a=D4")
    assert (status, f"needs {package}" in err) == (2, True)
    assert any(row.startswith(package) and "probe" in row for row in importlib.metadata.requires("backbox"))
