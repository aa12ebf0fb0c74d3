"""From a GPIO button's edge to its coil's edge, on the chip."""

import pytest

from backbox_host.emulator.remote import Remote
from support.on_chip import in_a_copy, powered_on
from support.sample_machines import bench

pytestmark = pytest.mark.chip

# The right flipper is on a chain and a high pin, and its button closes at rest.
MACHINE = bench(
    ('"gpio:3", kind = "button"', '"gpio:27", kind = "button", normally_closed = true'),
    ('"gpio:12"', '"chain:30"'),
    (', eos = "left_eos"', ""),
    (', eos = "right_eos"', ""),
)
FLASH = range(0x10000000, 0x20000000)
PROBES = Remote("""
from backbox.board import button_interrupt
def use_micropythons_handler(machine):
    mem32[button_interrupt._vector] = button_interrupt._micropythons_handler
    return True
def turn_flippers_off(machine):
    machine.set_live(False)
    return True
""")


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=PROBES)
    wired.boot()
    return wired


def press_at(wired, time_us, button, length_us):
    at_rest = MACHINE.switches[button].normally_closed
    wired.contact_at(time_us, button, not at_rest)
    wired.contact_at(time_us + length_us, button, at_rest)


def followed(wired, after_scan_us, within_us=40):
    """Each instruction from the left button's edge to its coil's."""
    pressed_us = wired.next_scan_us() + 1000 + after_scan_us
    press_at(wired, pressed_us, "left_button", 3000)
    steps = wired.chip.follow(pressed_us, pressed_us + within_us)
    wired.chip.run_to(pressed_us + 22_000)
    kicked_us = wired.on_times_us("left_power")[-1][0]
    assert pressed_us < kicked_us < pressed_us + within_us
    return [step for step in steps if step.time_us <= kicked_us]


def flash_fetches(steps):
    """But for the instruction that the edge interrupts, and the few that MicroPython runs with interrupts off."""
    start = next(at for at, step in enumerate(steps) if not step.interrupts_off)
    assert start < 100
    return [step.pc for step in steps[start:] if step.pc in FLASH and step.pc != steps[start].pc]


def test_the_core_fetches_nothing_from_flash_wherever_in_a_scan_the_press_lands(wired):
    def scenario():
        for after_scan_us in range(0, 200, 7):
            steps = followed(wired, after_scan_us)
            assert sum(step.exception == wired.chip.pin_exception for step in steps) > 500
            assert flash_fetches(steps) == []

    in_a_copy(scenario)


def test_the_follower_sees_a_handler_in_flash(wired):
    def scenario():
        PROBES.ask(wired.chip, "use_micropythons_handler")
        assert flash_fetches(
            [step for step in followed(wired, 300, 1000) if step.exception == wired.chip.pin_exception]
        )

    in_a_copy(scenario)


def test_a_kick_is_whole_wherever_it_lands_and_whatever_the_other_button_does(wired):
    def scenario():
        for n in range(16):
            left_us = wired.next_scan_us() + 1000 + 13 * n
            right_us = left_us + 2 * n - 14
            press_at(wired, left_us, "left_button", 41_000)
            press_at(wired, right_us, "right_button", 36_000)
            wired.chip.run_for(62_000)
            left, hold, right = (wired.on_times_us(coil)[n:] for coil in ("left_power", "left_hold", "right_coil"))
            assert (len(left), len(hold), len(right), hold[0][0]) == (1, 1, 1, left[0][0])
            assert 11 < left[0][0] - left_us <= 30
            assert 11 < right[0][0] - right_us <= 70  # the chain takes 21 us to shift
            assert left[0][1] - left[0][0] == pytest.approx(40_000, abs=600)

    in_a_copy(scenario)


def test_a_flipper_that_has_been_turned_off_has_no_grant(wired):
    def scenario():
        PROBES.ask(wired.chip, "turn_flippers_off")
        press_at(wired, wired.chip.now_us, "left_button", 3000)
        wired.chip.run_for(5000)
        assert not any(wired.edges_us.values())

    in_a_copy(scenario)
