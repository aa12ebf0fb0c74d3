"""The generator's measure of the narrowest neck, on shapes whose answer is known."""

import importlib
import shutil

import numpy as np
import pytest

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import box
from support.kicad_files import FOLDER

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="the generator needs a C compiler")

LEFT, RIGHT = box(1.1, 1.1, 9.1, 19.1), box(15.1, 1.1, 23.1, 19.1)


@pytest.fixture
def neck(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER.parent)
    necks, grid = (importlib.import_module(f"kicad_generator.{name}") for name in ("necks", "grid"))

    def measure(front=(), back=(), inner=(), vias=(), leads=()):
        layers = np.array([grid.covered(each, 110, 130) for each in ([LEFT, RIGHT, *front], back, inner)])
        ends = (grid.covered([end], 110, 130) for end in (LEFT, RIGHT))
        return necks.Conductor(layers, vias, leads).neck(*ends, enough=20)

    return measure


def test_a_neck_is_as_wide_as_its_narrowest_place(neck):
    assert neck() == 0
    assert 2.7 < neck([box(8, 5.1, 16, 8.1)]) <= 3
    assert 0.7 < neck([box(8, 5.1, 12, 12.1), box(11, 5.1, 16, 6.1)]) <= 1
    assert 4.5 < neck([box(8, 5.1, 16, 8.1), box(8, 12.1, 16, 14.1)]) <= 5


def test_a_slanting_neck_is_measured_across_itself(neck):
    assert neck([[(8, 3), (16, 11), (16, 11 + 3 * 2**0.5), (8, 3 + 3 * 2**0.5)]]) == pytest.approx(3, abs=0.2)


def test_another_layer_counts_only_through_vias_and_leads_and_an_inner_one_by_half(neck):
    strip, ends = [box(2, 5.1, 22, 9.1)], [(5, 7), (19, 7)]
    assert neck(back=strip) == 0
    assert neck(back=strip, vias=ends) == pytest.approx(limits.VIA_AS_WIDTH, abs=0.01)
    assert 3.7 < neck(back=strip, leads=ends) <= 4
    assert 1.8 < neck(inner=strip, leads=ends) <= 2


def test_widths_follow_the_formula():
    """For 8.4 A at 30 K, IPC-2221 gives 157.6 square mils: 2.9 mm of 1 oz copper, and a hair more."""
    assert [limits.copper_width(amps) for amps in (0.1, 2, 4, 6.3)] == [0.2, 1.2, 3.0, 5.5]
