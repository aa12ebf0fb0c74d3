import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import parse_fault
from host.diagnostics.console.pages import arm, open_tab, press, tap_key

DEMO = load_machine("demo")
MARKUP = "</script><img src=x> $name é"
ACTIVE = re.compile("active")
HIDE = """Object.defineProperty(document, "hidden", {value: true});
          document.dispatchEvent(new Event("visibilitychange"));"""
NOTE_TONES = """window.tones = [];
  OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {}; 0"""


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_press_shows_in_every_view(console, visit, size):
    page = visit(console, size)
    page.evaluate(NOTE_TONES)
    page.locator("#sound").click()
    open_tab(page, "switches")
    cell = page.locator("#grid button", has_text="left_button")
    expect(page.locator("#grid button", has_text="trough_1")).to_have_class(ACTIVE)
    page.keyboard.down("z")
    expect(cell).to_have_class(ACTIVE)
    console.until(lambda: 1320 in page.evaluate("tones"))  # so it is held for long enough to be timed
    page.keyboard.up("z")
    expect(cell).not_to_have_class(ACTIVE)
    console.until(lambda: 660 in page.evaluate("tones"))  # a tone follows the grid, once the bounce has ended
    assert page.evaluate("tones")[0] == 1320

    cell.click()
    expect(page.locator("#probed b")).to_have_text("left_button")
    expect(page.locator("#traces figcaption b")).to_have_text(
        [re.compile(r"\d+ raw"), *[re.compile("bounce [0-9]")] * 2]
    )
    assert page.locator("#traces path.clean").nth(1).get_attribute("d").startswith("M0 90H200V60")

    open_tab(page, "walk")
    expect(page.locator("#walking")).to_be_visible()
    press(console, "left_button", times=2)
    expect(page.locator("#walk-list .done", has_text="left_button")).to_contain_text("GPIO 2blue-violet")
    expect(page.locator("#walk-next b")).to_have_text("Press right_button")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("#walk-again").click()
    expect(page.locator("#walk-next b")).to_have_text("Press left_button")
    page.locator("#walk-skip").click()
    expect(page.locator("#walk-list .skipped")).to_contain_text("left_button")

    open_tab(page, "health")
    expect(page.locator("#hits li", has_text="left_button").locator("b")).to_have_text(re.compile("^3 /"))

    knocker = page.locator("#coil-list button", has_text="knocker")
    expect(knocker).to_be_disabled()
    arm(page)
    console.until(lambda: console.simulation.run.machine.supply.idle)  # coil power comes back after the walk
    knocker.click()
    console.until(lambda: console.pulses("knocker") == 1)
    open_tab(page, "scope")
    console.until(lambda: console.cable.calls[-1] == ("disarm",))


def test_a_game_is_played_from_the_page_and_no_coil_test_gets_into_it(console, visit):
    page = visit(console)
    page.locator("#controls button", has_text="Plunge").tap()
    console.until(lambda: ("plunge", 1) in console.cable.calls)
    page_id = arm(page)
    tap_key(console, page, "c", "coin_slot")
    tap_key(console, page, "s", "start_button")
    console.until(lambda: console.facts()["state"]["ball"] == 1)
    assert console.order("pulse", page=page_id, coil="chime").status == 409
    page.locator("#arm", has_text=re.compile("^Arm")).click()
    expect(page.locator("#refused")).to_contain_text("game")
    assert ("pulse", "chime") not in console.cable.calls

    open_tab(page, "table")
    expect(page.locator('#map [data-switch="shooter_lane"]')).to_have_class(ACTIVE)
    console.until(lambda: page.keyboard.press("ArrowDown") or not console.is_active("shooter_lane"))
    console.until(lambda: console.facts()["state"]["audits"].get("coins"))
    page.locator("#controls button", has_text="Right").hover()
    page.mouse.down()
    console.until(lambda: console.is_active("right_button"))


@pytest.mark.parametrize("how", ["closed", "hidden", "silent"])
def test_arming_and_held_keys_end_when_the_page_goes(console, visit, how):
    page = visit(console)
    page_id = arm(page)
    page.keyboard.down("z")
    console.until(lambda: console.is_active("left_button") and console.cable.calls.count(("arm",)) > 1)
    if how == "closed":
        page.close()
    elif how == "hidden":
        page.evaluate(HIDE)
    else:
        page.context.set_offline(True)
    console.until(lambda: ("disarm",) in console.cable.calls and not console.is_active("left_button"))
    assert "not armed" in console.order("pulse", page=page_id, coil="knocker").text
    assert console.pulses("knocker") == 0
    if how == "silent":
        expect(page.locator("#lost")).to_contain_text("The console does not answer")


def test_a_lost_link_and_dropped_edges_are_shown_and_the_link_comes_back_disarmed(console, visit):
    page = visit(console)
    arm(page)
    console.cable.pulled = True
    expect(page.locator("#lost")).to_contain_text("The cable is out.")
    console.cable.pulled, console.cable.dropped = False, 12
    expect(page.locator("#lost")).to_be_hidden()
    expect(page.locator("#dropped")).to_contain_text("dropped: at least 12")
    expect(page.locator("#arm")).to_have_text("Arm")
    assert console.cable.calls[-1] == ("disarm",)


def test_a_real_machine_has_a_map_but_no_controls_and_its_faults_are_listed(start_console, visit):
    faults = [parse_fault(text, DEMO) for text in ("stuck:left_sling", "chattering:lane_f")]
    page = visit(start_console(faults, is_simulator=False), "desktop")
    expect(page.locator('#map [data-switch="trough_1"]')).to_have_class(ACTIVE)
    expect(page.locator("#controls")).to_be_hidden()
    open_tab(page, "scope")
    expect(page.locator("#probed b")).to_have_text("lane_f")
    open_tab(page, "health")
    expect(page.locator("#faults")).to_contain_text("left_sling")


def test_text_stays_text_on_a_machine_without_a_table(start_console, visit):
    switches = {name: replace(switch, wire=MARKUP) for name, switch in DEMO.switches.items()}
    machine = replace(DEMO, name=MARKUP, switches=switches, table=None)
    page = visit(start_console(machine=machine, is_simulator=False))
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#walk-list li").first).to_contain_text(MARKUP)
    expect(page.locator('img, [data-tab="table"]')).to_have_count(0)
