"""The simulator as a bench, its chimes, and saves under --watch, on a small phone."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from backbox_host.diagnostics.console.bench import BENCH_ORDERS
from backbox_host.diagnostics.console.controls import controls_of, switch_keys
from backbox_host.machine.reader import load_machine
from backbox_host.machine.starter import write_starter
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.chimes import KNOCK, chimes_of
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from host.diagnostics.console.pages import open_tab, tap_key

NOTE_LOUDNESS = """window.heard = [];
  AudioBufferSourceNode.prototype.start = function (_, from) {
    heard.push(Math.max(...this.buffer.getChannelData(0).slice(0, 2000)));
  };
  AudioBufferSourceNode.prototype.stop = () => {}; 0"""


def switch(page, name):
    return page.locator(f'#bench-switches [data-name="{name}"]')


def open_part(page, name):
    page.locator(f'[data-part="bench-{name}"]').tap()
    assert page.evaluate("byId('bench').scrollWidth <= byId('bench').clientWidth")


def test_no_two_switches_or_controls_share_a_key():
    machine = load_machine("modern")
    keys = switch_keys(machine)
    assert set(keys) == set(machine.switches)
    given = [key[:2] for key in keys.values() if key]
    assert len(set(given)) == len(given) > 31
    assert not {code for code, _ in given} & {code for control in controls_of(machine) for code in control.keys}


def test_any_switch_is_tapped_held_or_keyed_and_a_fault_comes_and_goes(console, visit):
    page = visit(console, "small phone")
    open_tab(page, "bench")

    def hits(name):
        return console.facts()["state"]["hits"][name]

    expect(page.locator("#bench-switches button")).to_have_count(len(console.simulation.machine.switches))
    switch(page, "lane_f").tap()
    switch(page, "lane_f").tap()
    console.until(lambda: hits("lane_f") == 2 and not console.is_active("lane_f"))
    tap_key(console, page, switch_keys(console.simulation.machine)["lane_l"].code, "lane_l")
    page.locator("#find-switch").press_sequentially("lane_y\n")
    console.until(lambda: hits("lane_y") == 1)
    assert {name for name in console.simulation.machine.switches if hits(name)} == {"lane_f", "lane_l", "lane_y"}
    page.locator("#find-switch").fill("trough_3")
    expect(page.locator("#bench-switches button:visible")).to_have_count(1)

    page.locator("#latch").tap()
    switch(page, "trough_3").tap()
    expect(switch(page, "trough_3")).to_have_attribute("aria-pressed", "true")
    console.until(lambda: not console.is_active("trough_3"))
    page.locator("#latch").tap()
    expect(switch(page, "trough_3")).to_have_class(re.compile("active"))

    open_part(page, "faults")
    page.locator("#fault-kind").select_option("stuck")
    page.locator("#fault-device").select_option("lane_f")
    page.locator("#inject").tap()
    console.until(lambda: console.is_active("lane_f"))
    page.locator("#injected li", has_text="stuck:lane_f").locator("button").tap()
    console.until(lambda: not console.is_active("lane_f"))
    expect(page.locator("#injected")).to_have_text("None.")
    assert console.order("plunge-softly", percent="0").status == console.order("tap", switch="x" * 600).status == 400
    open_tab(page, "table")
    page.locator("#strength").select_option("70")
    page.locator("#controls button", has_text="Plunge").tap()
    console.until(lambda: ("plunge", 0.7) in console.cable.calls)


def test_a_machine_with_no_table_is_played_by_hand_and_its_events_are_listed(start_console, visit):
    console = start_console(simulated=replace(load_machine("demo"), table=None))
    simulation, page = console.simulation, visit(console, "small phone")
    open_tab(page, "bench")
    page.locator("#drain").tap()
    expect(page.locator("#refused")).to_contain_text("No ball is loose")
    for name in ("coin_slot", "coin_slot", "start_button"):
        switch(page, name).tap()
    expect(page.locator("#events")).to_contain_text("trough.ejected")
    page.locator("#bench-plunge").tap()
    console.until(lambda: simulation.world.loose)
    page.locator("#pick-up").tap()
    expect(page.locator("#in-hand")).to_have_text("1 ball is in your hand.")
    simulation.run.machine.game.play.player.vars["<b>"] = "<i>"
    switch(page, "left_target").tap()

    open_part(page, "events")
    expect(page.locator("#bench-modes")).to_contain_text("tailwind (")
    expect(page.locator("#events")).to_contain_text("tailwind.started")
    expect(page.locator("#variables")).to_contain_text("vars['<b>'] '<i>'")
    expect(page.locator("#events")).to_contain_text("game.ball_started")
    expect(page.locator("#events")).not_to_contain_text("shooter_lane.hit")
    page.locator("#with-switches").tap()
    page.locator("#find-event").fill("shooter_lane.h")
    expect(page.locator("#events li").first).to_contain_text("shooter_lane.hit")
    open_part(page, "play")
    holder = simulation.machine.ball_devices[page.locator("#holder").input_value()]
    before = console.facts()["state"]["hits"][holder.switches[0]]
    page.locator("#send-ball").tap()
    console.until(lambda: console.facts()["state"]["hits"][holder.switches[0]] > before and simulation.world.loose)
    page.locator("#drain").tap()
    console.until(lambda: simulation.world.drains)
    open_tab(page, "table")
    expect(page.locator("#controls")).to_be_visible()


def test_a_real_board_is_sent_none_of_the_bench_s_orders(start_console):
    console = start_console(is_simulator=False)
    given = {"switch": "lane_f", "to": "drain", "fault": "dead:lane_f", "percent": "50"}
    for path in BENCH_ORDERS:
        assert "Only a simulator" in console.order(path[1:], **given).text
    assert 'data-tab="bench"' not in console.server.page.html


@pytest.mark.parametrize("name", ["classic", "reels"])
def test_chimes_fall_in_pitch_and_ring_only_if_their_coils_pull(name):
    machine = load_machine(name)
    chimes = chimes_of(machine)
    assert chimes["high_chime"] > chimes["middle_chime"] > chimes["low_chime"] > chimes["knocker"] == KNOCK
    assert len(chimes) == 4
    simulation = Simulation(machine, games=0, faults=[Fault("open_coil", "low_chime")])
    simulation.advance(1_000_000)
    for coil in ("low_chime", "knocker"):
        simulation.electrics.drive(simulation.now_us, coil, True)
    assert list(simulation.frame().ringing) == ["knocker"]
    simulation.advance(1_100_000)
    assert not simulation.frame().ringing


def test_the_console_names_and_plays_a_chime_and_the_knocker(start_console, visit):
    console = start_console(simulated="classic")
    page = visit(console, "small phone")
    page.evaluate(NOTE_LOUDNESS)
    page.evaluate("""window.named = new Set();
      const line = document.querySelector("#backglass .playing");
      new MutationObserver(() => named.add(line.textContent)).observe(line, { childList: true })""")
    page.locator("#game-sound").tap()
    for count, coil in enumerate(("high_chime", "knocker"), 1):

        def rings(coil=coil, count=count):
            console.order("arm")
            console.order("pulse", coil=coil)
            return coil in page.evaluate("[...named].join()") and len(set(page.evaluate("heard"))) == count

        console.until(rings)
    assert all(0.2 < peak <= 1 for peak in page.evaluate("heard"))


def test_the_playback_page_names_and_plays_the_chimes(browser, tmp_path):
    simulation = Simulation(machine := load_machine("reels"))
    frames = []
    for _ in simulation.play(60):
        frames.append(simulation.frame())
        if frames[-1].ringing:
            break
    ((chime, _),) = frames[-1].ringing.items()
    held = [replace(frames[-1], time_ms=frames[-1].time_ms + 20 * at) for at in range(40)]
    (path := tmp_path / "run.html").write_text(playback_page(machine, held, {}))
    with browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(path.as_uri())
        expect(page.locator("#playing")).to_have_text(chime)
        page.evaluate(NOTE_LOUDNESS)
        page.locator("#sound").click()
        page.locator("#play").click()
        page.wait_for_function("() => heard.length === 1 && heard[0] > 0.2")


@pytest.fixture
def command():
    with ExitStack() as stack:

        def start(*words):
            line = [sys.executable, "-m", "backbox_host", *map(str, words)]
            process = stack.enter_context(
                subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            return process

        yield start


def test_the_page_shows_each_save_and_outlives_a_change_of_the_machine_file(tmp_path, command, visit):
    path, rules = write_starter(tmp_path)[0], tmp_path / "rules.py"
    sound, machine = rules.read_text(), load_machine(path)
    fault = f"dead:{list(machine.switches)[-1]}"
    simulator = command("sim", "--machine", path, "--serve", 0, "--watch", "--games", 0, "--fault", fault)
    link = re.search(r"socket://\S+", simulator.stderr.readline())[0]
    console = command("console", "--port", link, "--json")
    page = visit(SimpleNamespace(url=json.loads(console.stdout.readline())["urls"][0]), "small phone")
    open_tab(page, "bench")
    open_part(page, "faults")
    page.locator("#injected button").tap()
    expect(page.locator("#injected")).to_have_text("None.")
    page.locator("#inject").tap()
    expect(page.locator("#injected button")).to_be_visible()
    injected = page.locator("#injected").text_content()

    assert not page.evaluate("order('move-ball', {to: 'drain'})")
    rules.write_text(sound + "def (\n")
    expect(page.locator("#save-error")).to_contain_text(f"rules.py:{len(sound.splitlines()) + 1}:")
    rules.write_text(sound)
    expect(page.locator("#reloaded")).to_be_visible()
    assert page.locator("#refused").is_hidden()
    expect(page.locator("#save-error")).to_be_hidden()

    path.write_text(path.read_text().replace("[switches]\n", '[switches]\nbrand_new = { input = "chain:15" }\n'))
    expect(switch(page, "brand_new")).to_be_visible(timeout=60_000)
    expect(page.locator("#reloaded")).to_be_visible()
    expect(page.locator("#injected")).to_have_text(injected)
    switch(page, "brand_new").tap()
    open_part(page, "events")
    page.locator("#with-switches").tap()
    expect(page.locator("#events")).to_contain_text("brand_new.hit")
    assert console.poll() is None
