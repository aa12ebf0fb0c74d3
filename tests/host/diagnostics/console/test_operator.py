"""The console as an operator uses it, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.simulation import Simulation
from host.diagnostics.console.conftest import SIZES
from host.diagnostics.console.pages import arm, is_in_view, open_tab, tap_key

DEMO = load_machine("demo")


def test_a_stuck_switch_shows_its_level_and_its_fault_can_be_cleared_once_mended(console, visit):
    console.server.board_thread.order(lambda actions: actions._board.press("left_sling", True))
    console.until(lambda: console.is_active("left_sling") and console.facts()["state"]["faults"])
    page = visit(console)
    expect(page.locator('#map [data-switch="left_sling"]')).to_have_class(re.compile("active"))
    open_tab(page, "scope")
    page.locator("#probe").select_option(label="left_sling")
    expect(page.locator("#traces figcaption b")).to_have_text("active")
    open_tab(page, "health")
    expect(page.locator("#faults")).to_contain_text("chain input 0white-brown")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#refused")).to_contain_text("still active")
    console.server.board_thread.order(lambda actions: actions._board.press("left_sling", False))
    console.until(lambda: not console.is_active("left_sling"))
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#faults")).to_have_text("None.")


@pytest.mark.parametrize("size", ["phone", "sideways", "desktop"])
def test_the_coil_list_never_moves_and_disarm_stays_in_view(console, visit, size):
    page = visit(console, size)
    open_tab(page, "coils")
    first = page.locator("#coil-list button").first
    place = first.bounding_box()
    arm(page)
    console.cable.dropped = 5
    expect(page.locator("#dropped")).to_be_visible()
    assert first.bounding_box() == place
    page.locator("#coil-list button").last.scroll_into_view_if_needed()
    assert is_in_view(page.locator("#arm"))
    assert is_in_view(page.locator("#arming"))


def test_a_held_key_fires_once(console, visit):
    page = visit(console, "desktop")
    arm(page)
    page.locator("#coil-list button", has_text="knocker").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.locator("#arm").click()
    console.until(lambda: ("disarm",) in console.cable.calls and console.pulses("knocker"))
    expect(page.locator("#refused")).to_be_hidden()
    assert console.cable.calls.count(("pulse", "knocker")) == 1


def test_an_open_door_disarms_and_refuses_at_once(console, visit):
    page = visit(console)
    arm(page)
    console.server.board_thread.order(lambda actions: actions._board.press("coin_door", True))
    expect(page.locator("#arming")).to_have_text("The coils are off: the door is open.")
    expect(page.locator("#arm")).to_have_text("Arm")
    page.locator("#arm").click()
    expect(page.locator("#refused")).to_contain_text("the door is open")


def test_it_says_who_is_playing_and_the_keys_work_after_a_click(start_console, visit):
    console = start_console(games=1000)
    page = visit(console, "desktop")
    expect(page.locator("#player")).to_contain_text("automatic player")
    for plunges, control in enumerate(('[data-tab="scope"]', "#sound", "#probe"), 1):
        page.locator(control).click()
        page.keyboard.press("Escape")
        page.keyboard.press("Space")
        console.until(lambda plunges=plunges: console.cable.calls.count(("plunge", 1)) == plunges)
    expect(page.locator("#player")).to_have_text("You have the controls.")
    expect(page.locator("#sound")).to_have_text("Tones on")
    tap_key(console, page, "z", "left_button")


@pytest.mark.parametrize("size", ["phone", "sideways", "long sideways"])
def test_a_phone_shows_the_flippers_and_every_button(shared_console, visit, size):
    page = visit(shared_console, size)
    expect(page.locator("#controls button")).to_have_count(5)
    assert all(map(is_in_view, page.locator("#controls button, #map [data-bat]").all()))
    assert page.evaluate("byId('table').scrollHeight <= byId('table').clientHeight")


@pytest.mark.parametrize("size", ["phone", "sideways", "long sideways"])
def test_playback_has_its_scrubber_on_the_first_screen_and_keys_that_work_after_a_click(browser, size):
    simulation = Simulation(DEMO)
    frames = [simulation.frame() for _ in simulation.play(8)]
    with browser.new_context(**SIZES[size], reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_content(playback_page(DEMO, frames, simulation.finish()))
        page.evaluate("playbackReady")
        assert all(map(is_in_view, page.locator("#scrubber, #play, #table [data-bat]").all()))
        page.locator("#speed").click()
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#clock")).to_contain_text("0:05.02")
