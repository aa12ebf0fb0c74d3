"""The campaign must fail on the first boards, in the ways that their review found."""

from dataclasses import replace

import pytest

from host.electronics.campaign.circuit import Circuit
from host.electronics.campaign.faults import NO_FAULT, faults
from host.electronics.campaign.judge import judge
from host.electronics.campaign.models import BoardModel, UnknownPartError
from host.electronics.campaign.netlists import Netlist, Part
from host.electronics.campaign.revisions import REVISION_1


def verdict_of(name, cabinet=REVISION_1):
    return judge(cabinet, faults(cabinet)[name])


def test_they_work_with_no_fault():
    verdict = judge(REVISION_1, NO_FAULT)
    assert (verdict.fuses, verdict.dead, verdict.failures) == ([], None, {})
    assert verdict.state[Circuit().node("driver", "FUSED")] > 52


def test_a_lug_on_a_switchs_ground_burns_the_link_and_turns_every_coil_on():
    verdict = verdict_of("lug on main SWITCHES A GND")
    assert verdict.dead.value == "0 Ω"
    assert sum("on unasked" in failure for failure in verdict.failures) == 12


@pytest.mark.parametrize(
    ("name", "failure"),
    [
        ("supply 48 V SUPPLY reversed", "supply C1 (10000 µF 63 V): reverse voltage"),
        ("supply 10000 µF 63 V on SUPPLY_48V and RESERVOIR_MINUS shorted", "the copper of SUPPLY_48V at supply C1"),
        ("lug on main FLIPPER SWITCHES SWITCH_GP2", "main A1 (Pico or Pico 2): 3V3"),
        ("two flippers switch off together after 8 ms", "(IRL540N): drain voltage"),
        ("driver POWER IN reversed", "(IRL540N): reverse gate voltage"),
        ("main 5 V IN reversed", "main U5 (74HCT541): reverse supply"),
        ("driver FROM MAIN SIDE reversed", "driver U1 (74HCT595): reverse supply"),
    ],
)
def test_the_reviews_other_findings(name, failure):
    assert any(failure in found for found in verdict_of(name).failures)


def test_a_shorted_coil_kills_its_driver_and_ends_at_the_fuse():
    verdict = verdict_of("driver coil 0 shorted")
    assert [str(part) for part in (verdict.dead, *verdict.fuses)] == [
        "driver Q1 (IRL540N)",
        "driver F1 (4 A slow fuse holder)",
    ]
    assert not verdict.failures


def test_the_verdict_follows_the_netlist():
    """With a fuse that is too large, the same short goes on to harm more."""
    driver = REVISION_1.netlists["driver"]
    parts = [replace(part, value="12.5 A slow fuse") if part.prefix == "F" else part for part in driver.parts]
    cabinet = replace(REVISION_1, netlists=REVISION_1.netlists | {"driver": replace(driver, parts=parts)})
    assert verdict_of("driver coil 0 shorted", cabinet).failures


@pytest.mark.parametrize(
    ("reference", "value"), [("U1", "NE555"), ("R1", "1 kΩ"), ("C1", "47 µF"), ("F1", "7 A slow fuse")]
)
def test_a_part_with_no_model_or_no_rating_is_an_error(reference, value):
    with pytest.raises(UnknownPartError):
        BoardModel(Circuit(), Netlist(), {}, ()).add(Part("main", reference, value, "", (0, 0), ("A", "B")))
