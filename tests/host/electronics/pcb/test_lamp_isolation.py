"""Coil voltage on a lamp's wire must find no way to the logic."""

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import GROUND


def joined_to(board, net, apart_from):
    """The nets that parts lead to from this one."""
    reached, parts = {net}, [set(part.nets) - {""} for part in board.parts if part.kind.value not in apart_from]
    while more := {other for nets in parts if nets & reached for other in nets} - reached:
        reached |= more
    return reached


@pytest.mark.parametrize("name", ["matrix", "lamp"])
def test_only_the_isolator_and_a_large_resistor_join_the_lamps_to_the_logic(name):
    board, bridges = boards()[name], [str(v.LAMP_ISOLATOR), str(v.LAMP_GROUND_BLEED)]
    wires = {net for part in board.parts if part.name.startswith("LAMP") for net in part.nets if net}
    logic = joined_to(board, GROUND, bridges)
    assert len(wires) > 16
    assert wires <= joined_to(board, GROUND, [])
    assert not wires & logic
    assert v.LAMP_GROUND_BLEED.size > 100e3
    (isolator,) = (part for part in board.parts if part.kind.value == bridges[0])
    assert [net in logic for net in isolator.nets] == [True] * 8 + [False] * 8
