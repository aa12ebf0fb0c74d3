"""What each ribbon joins when a plug is crimped on wrongly, and what the main board says of itself."""

import pytest

from backbox.board import straps
from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, REVISION

RIBBONS = {
    "DRIVER BOARDS": cells.COIL_RIBBON,
    "LAMP BOARDS": cells.LAMP_RIBBON,
    "INPUT BOARDS": cells.INPUT_RIBBON,
    "MATRIX": cells.MATRIX_RIBBON,
}
FIRST_COIL_RIBBON = FIVE, GROUND, "CLOCK", GROUND, "LATCH", GROUND, "DATA", GROUND, "ENABLE", GROUND


def mistakes(marks, shifts):
    """Each gives the pairs of pins that it joins."""
    yield list(zip(marks, reversed(marks), strict=True))
    for shift in shifts:
        yield list(zip(marks, marks[shift:], strict=False))


def grounds_enable_at_both_ends(pairs):
    return {("ENABLE", GROUND), (GROUND, "ENABLE"), (GROUND, GROUND)} <= set(pairs)


@pytest.mark.parametrize(("marks", "shifts"), [(cells.COIL_RIBBON, (1, 2)), (cells.LAMP_RIBBON, (1,))])
def test_a_wrong_plug_disables_the_boards_on_both_sides_of_it(marks, shifts):
    assert all(map(grounds_enable_at_both_ends, mistakes(marks, shifts)))


def test_the_first_boards_ribbon_did_not():
    assert not any(map(grounds_enable_at_both_ends, mistakes(FIRST_COIL_RIBBON, (1,))))


@pytest.mark.parametrize("name", RIBBONS)
def test_a_wrong_plug_puts_no_supply_on_a_ground(name):
    for pairs in mistakes(RIBBONS[name], (1,)):
        assert (GROUND, GROUND) in pairs
        assert not [pair for pair in pairs if GROUND in pair and {FIVE, LOGIC} & set(pair)]


def test_each_ribbon_has_a_size_of_its_own():
    assert {name: boards()["main"].named(name).marks for name in RIBBONS} == RIBBONS
    assert len(set(map(len, RIBBONS.values()))) == len(RIBBONS)


def test_the_firmware_reads_the_main_boards_own_revision_and_shunt_from_its_straps():
    parts = boards()["main"].parts
    (port,) = (part for part in parts if part.kind.value == str(v.IDENTITY))
    code = sum({GROUND: 0, LOGIC: 1}[port.nets[pin - 1]] << bit for bit, pin in enumerate((1, 2, 3, 5)))
    assert straps.FIRST_REVISION + (code & straps.REVISION_BITS) == REVISION
    assert str(v.shunt(straps.SHUNTS_MILLIOHMS[code >> straps.SHUNT_SHIFT])) in {part.kind.value for part in parts}
