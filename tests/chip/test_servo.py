"""A servo's signal at its pin, on a board that has eight flippers too."""

from itertools import pairwise

import pytest

from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import parse_machine
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

PIN = 13
EIGHT = range(8)
MACHINE = parse_machine(
    "\n".join(
        [
            "[switches]",
            *(f'b{n} = {{ input = "gpio:{n}", kind = "button" }}' for n in EIGHT),
            "[coils]",
            *(f'c{n} = {{ output = "chain:{n}", pulse_ms = 20, hold_duty = 0.1 }}' for n in EIGHT),
            "[flippers]",
            *(f'f{n} = {{ button = "b{n}", coil = "c{n}" }}' for n in EIGHT),
            "[servos]",
            f'arm = {{ output = "gpio:{PIN}", positions = {{ in = 0.2, out = 0.9 }}, rest = "in" }}',
        ]
    )
)
ORDERS = Remote("""
def move(machine):
    machine.device("arm").move("out")
def exception(machine):
    raise ValueError
def shut_down(machine):
    machine.reflex.shut_down(8)
""")


@pytest.fixture(scope="module")
def running(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=ORDERS)
    edges_us = []
    wired.chip.watch(PIN, lambda _: edges_us.append(wired.chip.now_us))
    wired.boot()
    wired.chip.run_until(lambda: len(edges_us) >= 4, 1e6, "servo signal")
    return wired, edges_us


def test_its_pulse_follows_its_position(running):
    wired, edges_us = running

    def scenario():
        ORDERS.order(wired.chip, "move")
        wired.chip.run_for(70_000)
        widths = [end - start for start, end in zip(edges_us[::2], edges_us[1::2], strict=False)]
        assert sorted({round(width, -1) for width in widths}) == [1200, 1900] == [round(widths[n], -1) for n in (0, -1)]
        assert {round(later - earlier, -2) for earlier, later in pairwise(edges_us[::2])} == {20_000}

    in_a_copy(scenario)


@pytest.mark.parametrize("order", ["exception", "shut_down"])
def test_a_shutdown_leaves_its_pin_low(running, order):
    wired, edges_us = running

    def scenario():
        ordered_us = wired.chip.now_us
        ORDERS.order(wired.chip, order)
        wired.chip.run_for(100_000)
        assert (len(edges_us) % 2, edges_us[-1] < ordered_us + 25_000) == (0, True)

    in_a_copy(scenario)


def test_eight_flippers_kick_from_the_pin_interrupt_and_for_their_time(running):
    wired, _ = running

    def scenario():
        pressed_us = wired.chip.now_us + 1000
        for n in EIGHT:
            wired.contact_at(pressed_us, f"b{n}", True)
        wired.chip.run_for(30_000)
        kicks = [wired.on_times_us(f"c{n}")[0] for n in EIGHT]
        assert all(start - pressed_us < 150 and 19_000 < end - start < 21_000 for start, end in kicks), kicks

    in_a_copy(scenario)
