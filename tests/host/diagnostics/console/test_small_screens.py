"""What must be in view on a phone, upright and sideways, with usual and with large text."""

from dataclasses import replace

from playwright.sync_api import expect

from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.frame import Frame
from host.diagnostics.console.conftest import SIZES
from host.diagnostics.console.pages import open_tab

TILTED = ("PLAYER 2      BALL 3", "       1,200", "        TILT", "")
STILL = Frame(0, {}, (), (), frozenset(), frozenset(), TILTED, music="theme")
OUT_OF_VIEW = """(parts) => parts.filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
  const shows = corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
  return !shows || part.scrollWidth > part.clientWidth + 1;
}).map((part) => part.id || part.textContent)"""


def assert_in_view(page, selector, count, text_sizes=(16, 24)):
    expect(page.locator(selector)).to_have_count(count)
    for width, height in ((360, 640), (640, 360), (667, 320)):
        page.set_viewport_size({"width": width, "height": height})
        for px in text_sizes:
            page.evaluate(f"document.documentElement.style.fontSize = '{px}px'")
            assert page.locator(selector).evaluate_all(OUT_OF_VIEW) == [], (width, height, px)


def test_the_playbacks_controls_and_the_turn_are_on_the_first_screen(browser):
    with browser.new_context(**SIZES["small phone"], reduced_motion="reduce") as context:
        for name, turns in (("modern", 0), ("reels", 1)):
            page = context.new_page()
            frame = STILL if name == "modern" else replace(STILL, music="")
            page.set_content(playback_page(load_machine(name), [frame], {}))
            page.evaluate("playbackReady")
            assert_in_view(page, "#play, #scrubber, .turn", 2 + turns)
        expect(page.locator(".turn")).to_have_text("PLAYER 2 BALL 3 TILT")
        assert page.locator(".turn").evaluate("(turn) => parseFloat(getComputedStyle(turn).fontSize)") >= 14


def test_the_console_shows_all_of_classics_lamps_beside_its_controls(start_console, visit):
    page = visit(start_console(simulated="classic"), "small phone")
    assert_in_view(page, "#table .lamps li, #controls .flipper, #controls .plunge", 13, text_sizes=[16])


def test_the_console_says_whose_ball_it_is_on_a_machine_with_only_reels(start_console, visit):
    page = visit(start_console(simulated="reels", games=1, is_simulator=False), "small phone")
    open_tab(page, "table")
    expect(page.locator("#table .turn")).to_contain_text("PLAYER 1 BALL 1")
    assert_in_view(page, "#table .turn", 1)
