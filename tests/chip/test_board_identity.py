"""The firmware reads the main board's straps, and starts only a machine that suits it."""

import pytest

from backbox.reflex import reasons
from backbox_host.emulator.i2c import I2cBus
from backbox_host.emulator.lcd import Lcd
from backbox_host.machine.reader import parse_machine
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

MACHINE = """
{top}
[switches]
button = {{ input = "{port}" }}
[coils]
kick = {{ output = "chain:0", ohms = 10 }}
near = {{ output = "gpio:11", ohms = 10 }}
"""
SENSING = "[board]\ncurrent_sense = true\n"
AS_MADE, FIVE_MILLIOHMS, REVISION_3 = 0b0000, 0b1100, 0b0001
OUTPUT_PINS = (11, 17, 18, 19, 22)


def wired_for(chip_name, top="", port="gpio:2"):
    return powered_on(parse_machine(MACHINE.format(top=top, port=port), "machine.toml"), chip=chip_name)


def watch(chip, pins):
    driven = set()
    for pin in pins:
        chip.watch(pin, lambda _, pin=pin: driven.add(pin))
    return driven


@pytest.mark.parametrize(
    ("top", "port", "straps", "reason", "said", "shown"),
    [
        (SENSING, "gpio:2", FIVE_MILLIOHMS, "wrong_shunt", "Set shunt_milliohms = 5", "SHUNT_MILLIOHMS = 5"),
        ("", "gpio:2", REVISION_3, "later_board", "Update Backbox", "REVISION 3"),
        ("supply_volts = 70", "gpio:2", AS_MADE, "wrong_supply", "higher voltage", "VOLTAGE TOO HIGH"),
        ("", "matrix:0,0", AS_MADE, "wrong_matrix", "Set matrix_board = true", "SET MATRIX_BOARD"),
        ("", "gpio:2", AS_MADE, "no_sensing", "Set current_sense = true", "SET CURRENT_SENSE"),
    ],
    ids=["shunt", "revision", "supply", "matrix", "sensing"],
)
def test_a_misfit_drives_nothing_and_says_what_to_do(chip_name, top, port, straps, reason, said, shown):
    wired = wired_for(chip_name, top + "\n[display]", port)
    chip, lcd = wired.chip, Lcd(wired.chip, wired.machine.board, 0x27)
    lcd.straps, driven = straps, watch(chip, (*OUTPUT_PINS, 26, 27, 28))
    lcd.plug_in()
    chip.run_until(lambda: ">>>" in chip.usb.text, 4e6, "prompt")
    assert said in chip.usb.text
    assert [line.strip() for line in lcd.lines()[::2]] == ["OUT OF ORDER", shown]
    assert (reasons.NAMES[chip.scratch(0)], driven, lcd.violations) == (reason, set(), [])


@pytest.mark.parametrize(
    ("top", "port", "straps"),
    [(SENSING + "shunt_milliohms = 5", "gpio:2", FIVE_MILLIOHMS), ("supply_volts = 70", "matrix:0,0", None)],
    ids=["its own board", "by hand, with an I2C bus"],
)
def test_a_machine_starts(chip_name, top, port, straps):
    wired = wired_for(chip_name, top, port)
    bus = I2cBus(wired.chip, wired.machine.board)
    bus.straps = straps
    wired.boot()
    assert bus.clock_hz, "it never asked"


def test_pins_with_no_pull_up_are_left_alone(chip_name):
    wired = wired_for(chip_name)
    bus = I2cBus(wired.chip, wired.machine.board)
    for pin in (0, 1):
        wired.chip.drive(pin, None)
    driven = watch(wired.chip, (0, 1))
    wired.boot()
    assert (driven, bus.clock_hz) == (set(), 0)
