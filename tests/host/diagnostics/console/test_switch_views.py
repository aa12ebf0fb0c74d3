"""Switches, Faults, Scope and Walk, on a small phone."""

import re

from playwright.sync_api import expect

from backbox_host.diagnostics.doctor.wires import matrix_lines
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from host.diagnostics.console.conftest import SIZES
from host.diagnostics.console.pages import is_in_view, open_tab, press

DEMO = load_machine("demo")
WAKE_LOCK = """window.locks = 0;
  navigator.wakeLock.request = async () => (locks++, {released: false, release() { this.released = true; }}); 0"""


def inject(console, fault, mend=False):
    def order(actions):
        (actions._board.simulator.mend if mend else actions._board.simulator.inject)(fault)

    console.server.board_thread.order(order)


def worst_ms(page):
    expect(page.locator("#worst li")).to_have_count(3)
    return [float(text.removesuffix(" ms")) for text in page.locator("#worst li b").all_text_contents()]


def test_a_page_that_is_opened_later_says_what_to_clean_and_what_is_getting_worse(start_console, visit):
    console = start_console([Fault("worn", "spinner_switch")])
    press(console, "lane_f", "lane_y", "spinner_switch", times=6)
    inject(console, "worn:lane_y")
    press(console, "lane_y", times=3)
    page = visit(console, "small phone")
    expect(page.locator("#fault-count")).to_have_text("1")
    open_tab(page, "switches")
    expect(page.locator("#to-clean b")).to_have_text(["Clean spinner_switch", "Getting worse: lane_y"])
    expect(page.locator("#to-clean")).to_contain_text("limit 7 ms")
    cells = page.locator("#grid button")
    expect(cells.nth(0)).to_have_text(re.compile("spinner_switch.*Worn: clean it"))
    expect(cells.nth(1)).to_have_text(re.compile("lane_y.*Getting worse"))
    assert is_in_view(cells.nth(1))

    cells.first.click()
    expect(page.locator("#worst .verdict")).to_have_text("Worn: clean it")
    expect(page.locator("#worst")).to_contain_text("limit 7 ms")
    worst = worst_ms(page)
    assert 21 > worst[0] >= worst[1] >= worst[2] > 7
    assert is_in_view(page.locator("#worst"))

    open_tab(page, "health")
    ranking = page.locator("#ranking li")
    expect(ranking.nth(0)).to_have_text(re.compile("spinner_switchWorn: clean it.*limit 7 ms"))
    expect(ranking.nth(1)).to_have_text(re.compile("lane_y.*of the last 12 over it; getting worse"))
    expect(ranking.nth(2)).to_have_text(re.compile("lane_fSound.*0 of the last 12 over it; steady"))
    expect(ranking.nth(3)).to_contain_text("Not tried yet")
    expect(page.locator("#faults")).to_contain_text("Clean spinner_switch")
    page.get_by_role("button", name="Cleaned").click()
    expect(page.locator("#faults")).to_have_text("None.")
    expect(ranking.first).to_contain_text("lane_y")
    assert console.order("cleaned", switch="nobody").status == 400


def test_the_scope_times_a_slow_spinner_keeps_its_worst_and_can_hold_on_it(start_console, visit):
    console = start_console([Fault("worn", "spinner_switch")], wear=lambda: None)  # as a Pico with no room for it
    page = visit(console, "small phone")
    open_tab(page, "scope")
    press(console, "spinner_switch", times=4)
    expect(page.locator("#worst .verdict")).to_have_text("Worn: clean it")
    readings, long = page.locator("#traces figcaption b"), re.compile(r"bounce ([7-9]|\d\d)(\.5)? ms")
    expect(readings).to_have_text([re.compile("raw edges"), long, long])
    inject(console, "worn:spinner_switch", mend=True)
    press(console, "spinner_switch")
    expect(readings.last).to_have_text(re.compile(r"bounce [01](\.5)? ms"))
    assert min(worst_ms(page)) > 7
    page.locator("#hold").click()
    press(console, "lane_f")
    expect(page.locator("#probed b")).to_have_text("spinner_switch")
    page.locator("#hold").click()
    expect(page.locator("#probed b")).to_have_text("lane_f")
    expect(page.locator("#worst")).to_contain_text("Press it once more.")
    expect(page.locator("#health-note")).to_contain_text("date from the console's start")


def test_a_walk_asks_again_survives_a_reload_and_a_gap_and_ends_with_what_is_wrong(start_console, visit):
    console = start_console([Fault("worn", "left_button"), Fault("worn", "lane_f")])
    page = visit(console, "small phone")
    headline = page.locator("#walk-next b")
    page.evaluate(WAKE_LOCK)
    open_tab(page, "walk")
    expect(page.locator("#walking")).to_be_visible()
    console.until(lambda: page.evaluate("locks") == 1)
    press(console, "left_button")
    expect(page.locator("#walk-next")).to_have_text(re.compile("Press left_button.*too long. Work it once more"))
    press(console, "left_button")
    expect(page.locator("#walk-list .suspect", has_text="left_button")).to_contain_text("Worn: clean it")
    page.reload()
    expect(headline).to_have_text("Press right_button")
    inject(console, "worn:left_button", mend=True)
    press(console, "left_button", times=2)
    expect(page.locator("#walk-list .done")).to_contain_text("left_button")

    page.context.set_offline(True)
    skipped = ["right_outlane", "spinner_switch"]
    press(console, *(name for name in list(DEMO.switches)[1:] if name not in skipped), times=2)
    page.context.set_offline(False)
    expect(page.locator("#walk-count")).to_have_text("33 of 35")
    for size in ("sideways", "small phone"):
        page.set_viewport_size(SIZES[size]["viewport"])
        page.locator("#walk-list li").last.scroll_into_view_if_needed()
        assert is_in_view(page.locator("#walk-skip"))
    page.locator("#walk-skip").dblclick()
    expect(headline).to_have_text("Slowly turn spinner_switch")
    expect(page.locator("#walk-count")).to_have_text("34 of 35")
    page.locator("#walk-skip").click()
    expect(headline).to_have_text("1 suspect, 2 skipped")
    rows = page.locator("#walk-list li")
    for at, words in enumerate(("lane_fchain input 5.*Worn", "right_outlanechain input 11", "spinner_switchchain")):
        expect(rows.nth(at)).to_have_text(re.compile(words))
    assert is_in_view(rows.first)
    assert (any(console.simulation.run.coil_edges_us), console.facts()["state"]["ball"]) == (False, 0)

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.locator("#walk-again").click()
    page.locator("#walk-end").click()
    expect(page.locator("#walking")).to_be_hidden()
    assert (len(asked), ("walk", False) in console.cable.calls) == (1, True)
    expect(page.locator("#walk-count")).to_have_text("35 of 35")


def test_a_shorted_row_is_suspect_and_none_of_it_is_ticked(start_console, visit):
    console = start_console([Fault("shorted_row", "lane_i")], simulated="classic")
    page = visit(console, "small phone")
    open_tab(page, "walk")
    expect(page.locator("#walking")).to_be_visible()
    press(console, "lane_i", "lane_s", times=2)
    expect(page.locator("#walk-list .done b")).to_have_text(["lane_s"])
    expect(page.locator("#walk-list .suspect b")).to_have_text(matrix_lines(console.simulation.machine)["matrix row 2"])
    expect(page.locator("#walk-list .suspect").first).to_have_text(re.compile("column 0, row 2.*All of matrix row 2"))
    expect(page.locator("#grid .verdict").first).to_have_text("Fault: shorted line")
    worst = dict(zip(console.simulation.machine.switches, console.facts()["worst"], strict=True))
    assert worst["lane_i"] == worst["left_coin"] == []

    inject(console, "shorted_row:lane_i", mend=True)
    open_tab(page, "health")
    page.locator("#faults button").tap()
    expect(page.locator("#ranking li", has_text="left_coin")).to_have_text("left_coinNot tried yet")
    expect(page.locator("#ranking li", has_text="lane_s")).to_contain_text("Sound")
