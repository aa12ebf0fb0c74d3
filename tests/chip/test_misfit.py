"""A machine whose pins could hold a coil on does not start on the main board, and does when it is wired by hand."""

import pytest

from backbox.reflex import reasons
from backbox_host.emulator.lcd import Lcd
from backbox_host.machine.reader import parse_machine
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

MACHINE = """
[switches]
button = {{ input = "gpio:2" }}
[coils]
kick = {{ output = "chain:0" }}
[servos]
flap = {{ output = "gpio:{pin}", positions = {{ shut = 0.5 }}, rest = "shut" }}
[display]
"""
# The levels at which its resistors hold the pins. test_carrier.py works them out from the board's files.
MAIN_BOARD = dict.fromkeys((10, 11, 12, 13, 17, 18, 19, 21, 22), False) | dict.fromkeys((2, 3, 4, 5, 20), True)


def with_a_servo_on(pin, resistors, chip_name):
    """Also returns the pins that the chip has driven against their resistors."""
    wired = powered_on(parse_machine(MACHINE.format(pin=pin), "machine.toml"), chip=chip_name)
    driven = set()
    for each in {*resistors, pin}:
        wired.chip.drive(each, resistors.get(each))
        wired.chip.watch(each, lambda _, each=each: driven.add(each), undriven=resistors.get(each, False))
    return wired, driven


def test_on_the_main_board_it_drives_nothing_and_says_why(chip_name):
    wired, driven = with_a_servo_on(12, MAIN_BOARD, chip_name)
    chip, lcd = wired.chip, Lcd(wired.chip, wired.machine.board, 0x27)
    lcd.plug_in()
    chip.run_until(lambda: ">>>" in chip.usb.text, 4e6, "prompt")
    assert "This is the main board, where the machine file's use of GPIO 12 could hold a coil on" in chip.usb.text
    assert [line.strip() for line in lcd.lines()] == [
        "OUT OF ORDER",
        "WRONG PINS",
        "GPIO 12 DOES NOT FIT",
        "RUN BACKBOX CHECK",
    ]
    assert (chip.scratch(0), wired.heartbeat_us, driven) == (reasons.WRONG_PINS, [], set())


@pytest.mark.parametrize(
    ("pin", "resistors"), [(12, {20: True}), (13, MAIN_BOARD | {13: None})], ids=["by hand", "jumper"]
)
def test_with_no_driver_on_its_pin_the_servo_runs(chip_name, pin, resistors):
    wired, driven = with_a_servo_on(
        pin, {each: level for each, level in resistors.items() if level is not None}, chip_name
    )
    wired.boot()
    wired.chip.run_until(lambda: pin in driven, 1e6, "servo pulse")
