"""How soon a large game starts, with its files laid out as on a real board."""

import pytest

from backbox_host.emulator.bench.power_on import power_on_figures
from support.on_chip import require_image

pytestmark = pytest.mark.chip


def test_modern_is_playing_within_its_target_on_a_pico_2():
    require_image()
    [figure] = power_on_figures("pico2")
    print(figure)
    assert figure.met
