"""The firmware's test for the main board, run against the resistors of the committed board."""

import re
import sys
from importlib.util import module_from_spec, spec_from_file_location
from types import SimpleNamespace

import pytest

from backbox_host.common import bundle
from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.reader import load_machine
from host.electronics.pcb.cabinet_wiring import Wiring

LOW_VOLTS, HIGH_VOLTS = 0.8, 2.0  # for the pad, and for the buffer's input too
PULLS_OHMS = (30e3, 110e3)


def resistors(boards):
    for part in boards.every("R|R_Pack04"):
        ends = [part.nets.values()] if part.symbol == "R" else [(part[f"R{n}.1"], part[f"R{n}.2"]) for n in range(1, 5)]
        if size := re.match(r"([\d.]+) ?(k?)", part.value):
            yield from ((*nets, float(size[1]) * (1000 if size[2] else 1)) for nets in ends if all(nets))


def held_by(boards, net, passed=()):
    """The voltage to which a chain of resistors ties a net, and their sum."""
    if (volts := {"GND": 0, "3V3": 3.3}.get(net[1])) is not None:
        return volts, 0
    for *nets, ohms in resistors(boards):
        for near, far in (nets, nets[::-1]):
            if near == net and far not in passed and (found := held_by(boards, far, (*passed, net))):
                return found[0], found[1] + ohms
    return None


def probe(monkeypatch, holds, pull_ohms, ask=lambda carrier: carrier.is_main_board()):
    """Returns the firmware's answer, and the highest voltage to which it pulled each pin up."""
    lifted = {}

    class Pin:
        IN, PULL_DOWN, PULL_UP = "in", 0, 3.3

        def __init__(self, number, mode, pull):
            assert mode == "in"
            volts, ohms = holds.get(number) or (pull, 0)
            self.volts = volts + (pull - volts) * ohms / (ohms + pull_ohms)
            if pull:
                lifted[number] = self.volts

        def value(self):
            assert not LOW_VOLTS < self.volts < HIGH_VOLTS
            return self.volts > LOW_VOLTS

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "machine", SimpleNamespace(Pin=Pin, mem32=[0] * 128))
        patch.setitem(sys.modules, "backbox.board.registers", SimpleNamespace(PADS=0))
        patch.setattr("time.sleep_us", bool, raising=False)
        spec = spec_from_file_location("carrier", bundle.FIRMWARE_PACKAGE / "board/carrier.py")
        spec.loader.exec_module(carrier := module_from_spec(spec))
    return ask(carrier), lifted


@pytest.fixture(scope="module")
def main_board():
    machine = load_machine("demo")
    boards = Wiring(fitting(machine, wiring_plan(machine)))
    return {pin: held_by(boards, boards.gpio(pin)) for pin in range(23)}


@pytest.mark.parametrize("pull_ohms", PULLS_OHMS)
@pytest.mark.parametrize("held_low", [(), (20,), (20, 2, 3, 4), (2, 3, 4, 5)], ids=str)
def test_the_main_board_is_known_with_no_driver_turned_on(main_board, pull_ohms, held_low, monkeypatch):
    """GPIO 20 may read low on USB power alone, and a switch's pin does while it is closed."""
    is_main_board, lifted = probe(monkeypatch, main_board | dict.fromkeys(held_low, (0, 2200)), pull_ohms)
    assert is_main_board
    assert max(lifted.values()) < 0.5


@pytest.mark.parametrize("pins", [(), (2, 3, 4, 5), (2, 3, 4, 5, 10, 11, 12, 13, 22)], ids=str)
def test_a_bare_pico_or_a_breadboard_is_not_and_has_no_coil_pin_pulled_up(main_board, pins, monkeypatch):
    is_main_board, lifted = probe(monkeypatch, {pin: main_board[pin] for pin in pins}, PULLS_OHMS[0])
    assert (is_main_board, lifted.keys() & {10, 11, 12, 13, 22}) == (False, set())


CLOSED_SWITCH, OPEN = (0, 1000), None


@pytest.mark.parametrize("pull_ohms", PULLS_OHMS)
@pytest.mark.parametrize("pin", [10, 11, 12, 13, 17, 18, 19, 20, 22])
def test_each_hazard_is_real_on_the_main_board(main_board, pull_ohms, pin, monkeypatch):
    holds = main_board | {10: main_board[11], 13: main_board[11]}  # with both jumpers on COIL
    for is_switch in (0, 1):
        found, lifted = probe(monkeypatch, holds, pull_ohms, lambda carrier: carrier.wrong_pin([[pin, is_switch]]))  # noqa: B023
        assert found == pin
        assert max(volts for each, volts in lifted.items() if each != 20) < 0.5


@pytest.mark.parametrize(
    ("hazard", "changes"),
    [
        ([13, 0], {13: OPEN}),
        ([20, 0], {20: (0, 4700)}),
        ([17, 0], {17: OPEN}),
        ([11, 1], {11: CLOSED_SWITCH, 21: OPEN}),
        ([11, 0], {11: OPEN}),
    ],
    ids=["servo by its jumper", "coil on 20", "chain moved", "closed switch", "servo on 11"],
)
def test_a_pin_without_the_boards_resistor_is_no_hazard(main_board, hazard, changes, monkeypatch):
    assert (
        probe(monkeypatch, main_board | changes, PULLS_OHMS[0], lambda carrier: carrier.wrong_pin([hazard]))[0] is None
    )
