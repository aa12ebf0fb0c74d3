"""The benchmark's counts, which do not depend on how fast this computer is."""

import pytest

from backbox_host.bench import on_chip
from on_chip import require_image

pytestmark = pytest.mark.chip


def test_nothing_is_lost_or_allocated_on_the_largest_machine(chip_name):
    require_image(chip_name)
    results = on_chip.measure(chip_name, baseline=False, seconds=0.15)
    zeros = ["unanswered", "spins_uncounted", "storm_uncounted", "burst_uncounted", "overflow_unreported"]
    assert {key: results[key] for key in [*zeros, "idle_allocated_bytes"] if results[key]} == {}
    assert results["flips"] >= 18
    assert results["overflow_reported"] > 0
