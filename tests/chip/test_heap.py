"""The heap on the chips, against the estimate."""

import pytest

from backbox_host.board.flashing import in_flash
from backbox_host.board.flashing.heap import LATE_CODE, estimate_heaps
from support.heap_machines import MACHINES, measured

pytestmark = [pytest.mark.chip, pytest.mark.slow]

MOST_ERROR_BYTES = {"pico": 10_000, "pico2": 16_000}
TOO_LARGE_FOR_A_PICO = ("modern", "largest game", "many lights", "demo-man", "greek-gods", "trogdor")


@pytest.mark.parametrize("chip", MOST_ERROR_BYTES)
@pytest.mark.parametrize("name", MACHINES)
def test_the_estimate_errs_a_little_low(name, chip, tmp_path):
    machine = MACHINES[name](tmp_path)
    heap = estimate_heaps(machine)[chip]
    if name in TOO_LARGE_FOR_A_PICO and chip == "pico":
        assert not heap.starts
        return  # so there is nothing to measure
    assert_errs_a_little_low(machine, heap, name, chip)


@pytest.mark.parametrize("name", ["demo", "modern", "largest game", "long show"])
def test_so_it_does_with_the_code_in_the_flash(name, tmp_path, monkeypatch):
    monkeypatch.setattr(in_flash, "LARGE_RULES_BYTES", 0)
    machine = MACHINES[name](tmp_path)
    assert_errs_a_little_low(machine, estimate_heaps(machine)["pico2"], name, "pico2")


def assert_errs_a_little_low(machine, heap, name, chip):
    at_start, with_late_code = measured(machine, chip)
    errors = at_start - heap.free_bytes, with_late_code - (heap.free_bytes - heap.later[LATE_CODE])
    print(f"{name} on a {chip}: {at_start} free, errors {errors}, spare {heap.spare_bytes}")
    assert all(0 <= error <= MOST_ERROR_BYTES[chip] for error in errors)
