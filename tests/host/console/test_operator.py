"""The console as an operator uses it, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from backbox_host.machines.reader import load_machine
from backbox_host.pictures.playback import playback_page
from backbox_host.playfield.injection import Fault
from backbox_host.playfield.simulation import Simulation
from host.console.conftest import SIZES
from host.console.pages import arm, open_tab, tap_key

DEMO = load_machine("demo")
WAKE_LOCK = """window.locks = 0;
  navigator.wakeLock.request = async () => (locks++, {released: false, release() { this.released = true; }}); 0"""


def work(console, switch, ms=80):
    """Moves a switch to its other level and back, as a finger would."""
    stage, before = console.simulation.world.stage, switch in console.simulation.world.stage.active
    hits = console.facts()["state"]["hits"][switch]

    def move(actions):
        actions._board.press(switch, not before)
        stage.later(ms, lambda: stage.set_switch(switch, before))

    console.server.board_thread.order(move)
    return lambda: console.facts()["state"]["hits"][switch] > hits


def is_in_view(locator):
    return locator.evaluate(
        """(part) => { const box = part.getBoundingClientRect();
          const view = part.closest("section")?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
          return box.top >= view.top && box.bottom <= view.bottom && box.right <= innerWidth && box.height > 0; }"""
    )


def test_the_scope_gives_the_consoles_bounce_and_can_hold_on_one_switch(start_console, visit):
    console = start_console([Fault("worn", "right_button")])
    page = visit(console)
    open_tab(page, "scope")
    console.until(work(console, "right_button", 150))
    readings = page.locator("#traces figcaption b")
    expect(readings).to_have_count(3)
    changes = [change for _, _, changes in console.server.board_thread.updates._rounds for change in changes]
    bounces_ms = [change.bounce_us / 1000 for change in (changes[0], changes[-1])]
    assert all(7 < ms < 21 for ms in bounces_ms)
    expect(readings).to_have_text([re.compile("raw edges"), *(f"bounce {ms:g} ms" for ms in bounces_ms)])
    page.locator("#hold").click()
    console.until(work(console, "lane_f"))
    expect(page.locator("#probed b")).to_have_text("right_button")
    page.locator("#hold").click()
    expect(page.locator("#probed b")).to_have_text("lane_f")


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


def test_a_walk_survives_a_reload_back_and_a_gap_and_ends_with_what_is_wrong(start_console, visit):
    console = start_console([Fault("chattering", "lane_f")])
    page = visit(console)
    page.evaluate(WAKE_LOCK)
    open_tab(page, "walk")
    expect(page.locator("#walking")).to_be_visible()
    console.until(lambda: page.evaluate("locks") == 1)
    console.until(work(console, "left_button"))
    page.reload()
    expect(page.locator("#walk-next b")).to_have_text("Press right_button")
    page.goto("about:blank")
    console.until(work(console, "right_button"))
    page.go_back()
    expect(page.locator("#walk-next b")).to_have_text("Press left_eos")
    page.context.set_offline(True)
    skipped = list(DEMO.switches)[10:18]
    for seen in [work(console, name, 900) for name in list(DEMO.switches)[2:] if name not in [*skipped, "lane_f"]]:
        console.until(seen)
    page.context.set_offline(False)
    for name in skipped:
        expect(page.locator("#walk-next b")).to_have_text(f"Press {name}")
        page.locator("#walk-skip").click()
    expect(page.locator("#walk-next b")).to_have_text("1 suspect, 8 skipped")
    expect(page.locator("#walk-next small")).to_have_text(
        [re.compile(r"lane_f \(chatter"), f"skipped: {', '.join(skipped)}"]
    )
    assert (any(console.simulation.run.coil_edges_us), console.facts()["state"]["ball"]) == (False, 0)

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#walk-again").click()
    page.locator("#walk-end").click()
    expect(page.locator("#walking")).to_be_hidden()
    assert (len(asked), ("walk", False) in console.cable.calls) == (1, True)
    expect(page.locator("#walk-count")).to_have_text("26 of 35")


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
    expect(page.locator("#player")).to_have_text("You are playing.")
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
