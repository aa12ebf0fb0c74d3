"""What a machine file may ask of the boards, and which boards the firmware is told that it suits."""

import pytest

from backbox_host import InputError
from backbox_host.common.errors import BackboxError
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.main_board import refuse_high_voltage
from backbox_host.machine.reader import parse_machine
from backbox_host.machine.warnings import machine_warnings

SENSING = "[board]\ncurrent_sense = true\n"


def machine(top="", port="chain:0", coil=""):
    text = f'{top}\n[switches]\na = {{ input = "{port}" }}\n[coils]\nb = {{ output = "chain:0", ohms = 10{coil} }}'
    return parse_machine(text, "machine.toml")


@pytest.mark.parametrize(
    ("top", "coil"), [("supply_volts = 70", ""), ("supply_volts = 53.5", ""), ("", ", volts = 70")]
)
def test_too_high_a_voltage_opens_with_a_warning_and_is_refused_for_the_boards(top, coil):
    opened = machine(top, coil=coil)
    assert ["53 V at most" in text for _, text in machine_warnings(opened)] == [True]
    with pytest.raises(BackboxError, match="53 V at most"):
        refuse_high_voltage(opened)
    with pytest.raises(InputError, match=r"machine.toml:\d+: .*53 V at most"):
        machine(top + "\n[board]\nmatrix_board = true", coil=coil)


@pytest.mark.parametrize("volts", [24, 53])
def test_the_ends_of_the_range_pass(volts):
    assert list(machine_warnings(machine(f"supply_volts = {volts}\n[board]\nmatrix_board = true"))) == []


def test_only_a_hand_wired_matrix_takes_the_sensing_pins():
    with pytest.raises(InputError, match="the matrix board does not need"):
        machine(SENSING, "matrix:0,0")
    assert "matrix_a0" not in compile_machine(machine(SENSING + "matrix_board = true", "matrix:0,0"))["board"]


@pytest.mark.parametrize(
    ("top", "port", "straps"),
    [
        ("", "chain:0", []),
        (SENSING + "[display]", "chain:0", [0]),
        (SENSING, "chain:0", [0]),
        (SENSING + "shunt_milliohms = 1", "chain:0", [4]),
        (SENSING + "shunt_milliohms = 7", "chain:0", []),
        ("", "gpio:1", None),
        ("[board]\nheartbeat = 0", "chain:0", None),
        ("[display]\naddress = 0x41", "chain:0", None),
    ],
)
def test_the_boards_that_it_suits_unless_it_may_not_ask(top, port, straps):
    assert compile_machine(machine(top, port))["board"].get("straps") == straps


def test_a_machine_with_no_driver_board_needs_no_sensing_and_suits_every_shunt():
    opened = parse_machine('[coils]\nb = { output = "gpio:11", ohms = 10 }', "machine.toml")
    assert compile_machine(opened)["board"]["straps"] == [0, 4, 8, 12]
