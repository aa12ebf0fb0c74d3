"""A ball that a coil test has served, and a stuck lane switch, on a phone."""

import pytest
from playwright.sync_api import expect

from backbox_host.simulation.playfield.injection import Fault
from host.diagnostics.console.pages import arm, open_tab, tap_key


def start_a_game(console, page):
    open_tab(page, "table")
    console.until(lambda: console.facts()["armed_by"] is None)
    tap_key(console, page, "c", "coin_slot")
    tap_key(console, page, "s", "start_button")
    console.until(lambda: console.facts()["state"]["ball"] == 1)


def wait_in_the_machines_time(console, seconds):
    for _ in range(seconds):
        then_us = console.simulation.now_us + 1_000_000
        console.until(lambda then_us=then_us: console.simulation.now_us > then_us)


def play_the_ball(console, page):
    page.locator("#controls button", has_text="Plunge").tap()
    console.until(lambda: console.facts()["state"]["scores"][0])


@pytest.mark.parametrize("is_stuck", [False, True], ids=["served by a test", "stuck lane switch"])
def test_a_game_begins_with_one_ball_in_the_lane(start_console, visit, is_stuck):
    console = start_console([Fault("stuck", "shooter_lane")] * is_stuck, simulated="modern")
    machine, page = console.simulation.run.machine, visit(console, "small phone")
    if not is_stuck:
        arm(page)
        console.until(lambda: machine.supply.idle)
        page.locator("#coil-list button", has_text="trough_eject").tap()
        console.until(lambda: machine.balls.plunger.count == 1)
    start_a_game(console, page)
    wait_in_the_machines_time(console, 4)  # longer than an eject's time, and than a ball too many is doubted for
    expect(page.locator('#map [data-part="ball"][display="inline"]')).to_have_count(1)
    assert (console.pulses("trough_eject"), machine.balls.trough.count) == (1, 4)
    assert [(fault.code, fault.device) for fault in machine.bus.faults] == [("stuck_closed", "shooter_lane")] * is_stuck
    play_the_ball(console, page)
    open_tab(page, "health")
    expect(page.locator("#faults .fault", has_text="shooter_lane")).to_have_count(int(is_stuck))
