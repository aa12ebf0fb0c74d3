from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from backbox_host.machine.keys.segments import lit_segments
from backbox_host.machine.kinds.reels import Reels
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures import sound_files
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.frame import Frame
from host.diagnostics.console.pages import open_tab

MODERN = load_machine("modern")
STILL = Frame(0, {}, (), (), frozenset(), frozenset())
NOTE_SOUNDS = """window.sounding = new Set();
  AudioBufferSourceNode.prototype.start = function (_, from) { sounding.add(Object.assign(this, { from })); };
  AudioBufferSourceNode.prototype.stop = function () { sounding.delete(this); }; 0"""


def test_the_console_serves_and_plays_only_the_machines_sounds(start_console, visit):
    console = start_console(simulated="modern")
    assert console.ask("GET", "/sound/0").body == Path(MODERN.sounds["theme"].file).read_bytes()
    paths = (f"/sound/{len(MODERN.sounds)}", "/sound/-1", "/sound/theme.wav", "/sound/../modern.toml")
    assert {console.ask("GET", path).status for path in paths} == {404}
    page = visit(console)
    page.evaluate(NOTE_SOUNDS)
    open_tab(page, "outputs")
    page.locator("#sound-tests button", has_text="theme").click()
    expect(page.locator("#outputs .playing")).to_have_text("theme")
    assert not page.evaluate("sounding.size")
    page.locator("#game-sound").click()
    console.until(lambda: page.evaluate("[...sounding].map(({ loop }) => loop)") == [True])
    open_tab(page, "game")
    console.until(lambda: not page.evaluate("sounding.size"))


def test_a_real_boards_displays_have_its_own_shapes(start_console, visit):
    page = visit(start_console(simulated="classic", is_simulator=False))
    open_tab(page, "outputs")
    page.locator("#display-tests button", has_text="All 4").click()
    expect(page.locator("#display-tests .on")).to_contain_text("All 4")
    digit = page.locator("#outputs .status g").first
    lit = digit.locator(".on").evaluate_all("(all) => all.map((each) => each.dataset.segment)")
    assert sorted(lit) == sorted(lit_segments("4", digit.locator("path").count() - 1))
    expect(page.locator("#display")).to_have_count(0)


def test_a_reel_steps_once_armed_and_a_key_works_the_cabinets_button(start_console, visit):
    console = start_console(simulated="reels")
    name, row = next(iter(console.simulation.machine.devices(Reels).items()))
    page = visit(console, "desktop")
    open_tab(page, "outputs")
    face = page.locator(f'#table [data-reels="{name}"] b').first
    before = int(console.facts()["frame"]["reels"][name][0])
    button = page.locator("#reel-tests button").first
    expect(button).to_be_disabled()
    page.locator("#arm-outputs").click()
    button.click()
    expect(face).to_have_text(str((before + 1) % 10))
    assert console.pulses(row.coils[0]) == 1
    page.keyboard.down("z")
    console.until(lambda: console.simulation.world.buttons._pressed == {"left"})


def test_playback_is_silent_until_a_click_and_follows_seeks_and_pauses(browser):
    frames = [replace(STILL, time_ms=ms, music="theme") for ms in (0, 900_000)]
    page = browser.new_page()
    page.set_content(playback_page(MODERN, frames, {}))
    page.evaluate(NOTE_SOUNDS)
    expect(page.locator("#playing")).to_have_text("theme")
    assert not page.evaluate("sounding.size")
    page.locator("#sound").click()
    page.wait_for_function("() => sounding.size === 1")
    page.keyboard.press("Home")
    assert page.evaluate("[...sounding].map((each) => [each.loop, each.from])") == [[True, 0]]
    page.keyboard.press("Space")
    assert not page.evaluate("sounding.size")

    follow = """([oneVoice, frames]) => frames
      .map(([time_ms, sounds]) => ({ time_ms, sounds, sounds_started: [], music: "tune" }))
      .map(voiceFollower({ sounds: [{ name: "ding", ms: 100 }], one_voice: oneVoice }))
      .at(-1).map(({ name, startMs }) => `${name} ${startMs}`)"""
    rung = [[0, []], [20, ["ding"]], [120, []]]
    assert page.evaluate(follow, [False, rung]) == ["ding 20", "tune 0"]
    assert page.evaluate(follow, [True, rung]) == ["ding 20", "tune 100"]
    assert page.evaluate(follow, [False, [*rung[:2], [40, []]]]) == ["tune 0"]
    page.close()


def test_a_sound_that_does_not_fit_is_named_and_one_that_was_not_heard_is_not_embedded(monkeypatch):
    monkeypatch.setattr(sound_files, "MOST_EMBEDDED_MB", 0.01)
    page = playback_page(MODERN, [replace(STILL, music="theme", sounds=("pick",))], {})
    assert "theme is left out: a page holds at most 0.01 MB" in page
    assert '[["pick","' in page
    assert '["nugget","' not in page
