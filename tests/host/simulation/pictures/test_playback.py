import html
import json
import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from backbox_host.machine.layout import Insert
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.frames import frame_json
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.frame import Frame

DEMO = load_machine("demo")
MARKUP = "</script><!--<script>$run <img src=x> é"
NOTHING = frozenset()
PLUNGER = DEMO.table.plunger.at
BALLS = {0: (110, 220), 1: (400, 900), 2: PLUNGER}
FRAMES = [
    Frame(1000, {0: (100, 200), 1: (50, 50), 2: (400, PLUNGER[1]), 3: (7, 7)}, (10, 150), (0,), NOTHING, NOTHING),
    Frame(1020, BALLS, (350, 160), (0.5,), frozenset({"drop_1"}), frozenset({"left_pop"}), (MARKUP,), {"a": "#ff0000"}),
    Frame(1040, {}, (350, 160), (0.5,), NOTHING, NOTHING),
    Frame(9000, {}, (350, 160), (0.5,), NOTHING, NOTHING),
]
REPORT = {"faults": [{"time_ms": 1020, "code": MARKUP, "message": MARKUP}], "games": [{"scores": [1234500, 20]}]}

VISIT = """<script>playbackReady.then(async () => {
  const one = (selector) => document.querySelector(selector);
  const run = JSON.parse(one("#run").textContent);
  const frames = await decodeFrames(run.frames);
  const seen = { frames, between: frameAt(frames, 1010, run.physics), name: one("h1").textContent };
  one("[data-seek]").click();
  seen.fault = {
    lines: one("#display").textContent,
    drop: getComputedStyle(one('[data-switch="drop_1"] .drops')).display,
    lamp: one(".lamp").getAttribute("fill"),
    listed: [...document.querySelectorAll("li.active, li.firing")].map((item) => item.textContent),
    balls: document.querySelectorAll('[data-part="ball"][display="inline"]').length,
  };
  seen.keys = [".", "ArrowRight", "End", "Home", " "].map((key) => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    return [Number(one("#scrubber").value), one("#play").textContent];
  });
  document.body.textContent = JSON.stringify(seen);
});</script>"""


MECHANISMS = """<script>playbackReady.then(() => {
  const one = (selector) => document.querySelector(selector);
  const level = (ball) => ball.parentNode.dataset.level;
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "End", bubbles: true }));
  document.body.textContent = JSON.stringify({
    door: one('[data-mover="blast_door"]').getAttribute("transform"),
    state: one('[data-state="wagons"]').textContent,
    levels: [...document.querySelectorAll('[data-part="ball"][display="inline"]')].map(level),
    seats: document.querySelectorAll("[data-seat].active").length,
  });
});</script>"""


def visit(text, folder):
    """What a browser found on the page."""
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        pytest.skip("needs chromium on PATH")
    page = folder / "page.html"
    page.write_text(text, encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--virtual-time-budget=5000"]
    command = [browser, *flags, f"--user-data-dir={folder / 'profile'}", "--dump-dom", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=90, check=True).stdout
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    machine = replace(DEMO, name=MARKUP, table=replace(DEMO.table, inserts=(Insert(light="a", at=(9, 9)),)))
    return visit(playback_page(machine, iter(FRAMES), REPORT) + VISIT, tmp_path_factory.mktemp("playback"))


def test_mechanisms_move_and_balls_change_level(tmp_path):
    moved = replace(
        FRAMES[1], levels={0: 1, 2: -1}, travels={"blast_door": 0.5}, states={"wagons": MARKUP}, in_trough=2
    )
    found = visit(playback_page(load_machine("modern"), [FRAMES[0], moved], {}) + MECHANISMS, tmp_path)
    door = "translate(0 0) rotate(225) scale(1)"
    assert found == {"door": door, "state": MARKUP, "levels": ["-1", "0", "1"], "seats": 2}


def test_frames_survive_the_encoding(seen):
    assert seen["frames"] == [frame_json(frame) for frame in FRAMES]


def test_rolling_balls_are_interpolated_but_moved_served_and_drained_ones_are_not(seen):
    assert seen["between"]["balls"] == {"0": [105, 210], "1": [50, 50], "2": [400, PLUNGER[1]], "3": [7, 7]}


def test_bats_swing_the_short_way_and_plates_turn(seen):
    assert (seen["between"]["bats_deg"], seen["between"]["plates_turns"]) == ([0, 155], [0.25])


def test_clicking_a_fault_shows_its_moment(seen):
    listed = ["drop_1", "left_pop"]
    assert seen["fault"] == {"lines": MARKUP, "drop": "none", "lamp": "#ff0000", "listed": listed, "balls": 3}
    assert seen["name"] == MARKUP


def test_the_keyboard_steps_seeks_and_plays(seen):
    assert seen["keys"] == [[1040, "Play"], [6040, "Play"], [9000, "Play"], [1000, "Play"], [1000, "Pause"]]


def test_text_stays_text():
    page = playback_page(replace(DEMO, name=MARKUP), FRAMES, REPORT)
    assert page.count("<script") == page.count("</script") == 2
    assert "<img" not in page
    assert "1,234,500" in page


def test_the_page_names_no_outside_url():
    page = playback_page(DEMO, [], {}).replace('xmlns="http://www.w3.org/2000/svg"', "")
    assert not re.findall(r"://|\b(?:src|href)=|@import|url\((?!#)", page)


def test_ten_minutes_of_multiball_stay_small():
    chance = random.Random(1)

    def frames():
        for tick in range(30_000):
            balls = {number: (chance.uniform(0, 514), chance.uniform(0, 1067)) for number in range(3)}
            switches = frozenset(chance.sample(list(DEMO.switches), 2))
            yield Frame(tick * 20, balls, (chance.uniform(-25, 30), 150), (tick / 7,), switches, NOTHING, (str(tick),))

    assert len(playback_page(DEMO, frames(), {})) < 2_000_000
