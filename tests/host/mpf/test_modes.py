import ast
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from backbox_host.cli import main
from backbox_host.simulation.cabinet import Cabinet

HARDWARE = """\
#config_version=6
switches:
  s_go: {number: 1, tags: start}
  s_home: {number: 2}
  s_a: {number: 3, tags: "corner, left_flipper"}
  s_b: {number: 4, tags: right_flipper}
  s_c: {number: 5}
  s_d: {number: 7, events_when_activated: s_d_active}
  s_bob: {number: 6, tags: tilt_warning}
coils:
  c_serve: {number: 1}
ball_devices:
  home: {ball_switches: s_home, eject_coil: c_serve, tags: "trough, drain"}
game: {balls_per_game: 1}
"""
EACH_BALL = "mode: {start_events: ball_starting}\n"


@pytest.fixture
def write(tmp_path):
    def write_configs(machine_wide="", **modes):
        (tmp_path / "config").mkdir(exist_ok=True)
        listed = f"modes: [{', '.join(modes)}]\n"
        (tmp_path / "config/config.yaml").write_text(HARDWARE + listed + textwrap.dedent(machine_wide))
        for name, text in modes.items():
            folder = tmp_path / "modes" / "nested" / name / "config"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.yaml").write_text(text)
        return ["import-mpf", str(tmp_path), "--out", str(tmp_path / "m.toml"), "--json"]

    return write_configs


@pytest.fixture
def play(write, tmp_path):
    def start(machine_wide="", **modes):
        assert main(write(machine_wide, **modes)) == 0
        cabinet = Cabinet(tmp_path / "m.toml", balls=True)
        cabinet.start_game()
        return cabinet

    return start


def gain(cabinet, switch):
    before = cabinet.score
    cabinet.hit(switch)
    assert not cabinet.faults
    return cabinet.score - before


def test_conditions_mean_what_they_do_in_mpf(play):
    cases = {
        "current_player.unset == 0": True,
        "current_player.word == 'hi' and not current_player.unset": True,
        "machine.unset == None": True,
        "7 // 2 + 2 ** 3 == 11 if game.num_players == 1 else False": True,
        "mode.base.active and device.switches.s_b.state == 0": True,
        "settings.level > 1": True,
        "machine.unset < 1": False,
        "not machine.unset < 1": False,
        "current_player.word > 1": False,
        "True or missing_value": False,
        "players[1].score == 0": False,
    }
    rows = "".join(f'  "s_a_active{{{text}}}": {{score: {1 << at}}}\n' for at, text in enumerate(cases))
    machine_wide = """\
        player_vars: {word: {initial_value: hi, value_type: str}}
        settings: {level: {values: {1: Easy, 2: Hard}, key_type: int, default: 2}}
    """
    points = gain(play(machine_wide, base=f"{EACH_BALL}variable_player:\n{rows}"), "s_a")
    assert {text: bool(points >> at & 1) for at, text in enumerate(cases)} == cases


def test_a_higher_mode_blocks_one_variable_until_it_stops(play):
    cabinet = play(
        base=EACH_BALL + "variable_player: {sw_corner: {score: 1, laps: 1}, s_c_active: {score: current_player.laps}}",
        top="mode: {start_events: ball_starting, stop_events: s_b_active, priority: 200}\n"
        "variable_player: {sw_corner: {score: 100|block}}",
    )
    assert [gain(cabinet, switch) for switch in ("s_a", "s_c", "s_b", "s_a", "s_c")] == [100, 1, 0, 1, 2]


def test_a_switch_that_posts_its_own_event_is_heard_twice(play):
    cabinet = play(base=EACH_BALL + "variable_player: {s_d_active: {score: 1}}")
    assert gain(cabinet, "s_d") == 2


def test_a_draw_gives_every_event_before_any_comes_again(play):
    cabinet = play(
        base=EACH_BALL + "random_event_player: {s_a_active: {events: [one, two, three, 'never{False}']}}\n"
        "variable_player: {one: {score: 1}, two: {score: 2}, three: {score: 3}, never: {score: 9}}"
    )
    draws = [gain(cabinet, "s_a") for _ in range(9)]
    assert [sorted(draws[at : at + 3]) for at in (0, 3, 6)] == [[1, 2, 3]] * 3


def test_both_flippers_and_a_carousel_and_a_watched_condition(play):
    cabinet = play(
        base=EACH_BALL
        + """variable_player: {"carousel_item_selected{item=='two'}": {score: 20}, rich: {score: 300}}\n"""
        + 'event_player: {"{current_player.score > 0}": rich}',
        choice="mode: {start_events: ball_starting, code: mpf.modes.carousel.code.carousel.Carousel}\n"
        "mode_settings: {selectable_items: [one, two], next_item_events: s_c_active,"
        " select_item_events: flipper_cancel}",
    )
    assert gain(cabinet, "s_c") == 0
    cabinet.press("s_a")
    assert gain(cabinet, "s_b") == 320


def test_a_relay_holds_the_end_of_the_ball_and_the_game_then_ends_through_its_own_modes(play):
    cabinet = play(
        base=EACH_BALL + "queue_relay_player: {ball_ending: {post: asked, wait_for: answered}}\n"
        "event_player: {asked: answered|3s}\nvariable_player: {answered: {score: 7}, s_c_active: {score: 1}}",
        match="",
        high_score="",
        credits="",
    )
    cabinet.hit("s_c")
    cabinet.drain()
    cabinet.advance(10_000)
    events = [event.removeprefix("rules.") for event in cabinet.events]
    assert (cabinet.score, cabinet.faults) == (8, [])
    assert {"match_has_match", "match_no_match"} & set(events)
    assert events.index("answered") < events.index("ball_ended") < events.index("mode_attract_started", 20)


def test_a_wait_that_nothing_ends_is_given_up(play):
    cabinet = play(base=EACH_BALL + "queue_relay_player: {ball_ending: {post: asked, wait_for: never}}")
    cabinet.hit("s_c")
    cabinet.press("s_home")
    cabinet.advance(110_000)
    assert "rules.asked" in cabinet.events
    assert "rules.ball_ended" not in cabinet.events
    cabinet.advance(15_000)
    assert "rules.ball_ended" in cabinet.events


def test_what_is_not_carried_is_marked_counted_and_told_by_check(write, tmp_path, capsys):
    command = write(
        base="mode: {start_events: ball_starting, code: base.Mine}\nconfig: [more.yaml]\nlasers: {one: {}}\n"
        "event_player: {s_a_active: fine, 's_b_active{len(x) > 1}': lost, 's_c_active{a b}': lost}"
    )
    (tmp_path / "modes/nested/base/config/more.yaml").write_text("variable_player: {fine: {score: 5}}")
    assert main(command) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["modes"]["entries"], result["modes"]["carried"]) == (5, 2)
    assert len([note for note in result["notes"] if note["item"].startswith("modes.base.")]) == 4
    assert (tmp_path / "m_base.py").read_text().count("# NOT CARRIED") == 4
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert "only partly carried" in capsys.readouterr().err
    settings = ("--config", str(Path(__file__).parents[3] / "pyproject.toml"), "--no-cache", str(tmp_path))
    for tool in (["check"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *tool, *settings], check=True)


def test_a_configs_text_never_becomes_code(write, tmp_path):
    texts = ["evil()", "'); evil('", '"); evil("', "x\nevil()", "(evil())", "{evil()}", "evil.x", "[evil for x in y]"]
    rows = {f"s_a_active.{at}{{{text}}}": {"score": 1} for at, text in enumerate(texts)}
    rows |= {f"s_b_active.{at}": {text: 1} for at, text in enumerate(texts)}
    rows |= {f"s_c_active.{at}": {"v": {"action": "set", "string": text}} for at, text in enumerate(texts)}
    rows |= {text: {"score": text} for text in texts}
    posts = {f"s_a_active.{at}": {"name": {text: text}, text: None} for at, text in enumerate(texts)}
    assert main(write(base=json.dumps({"variable_player": rows, "event_player": posts}))) == 0
    nodes = list(ast.walk(ast.parse((tmp_path / "m_base.py").read_text())))
    assert any(isinstance(node, ast.Constant) and node.value == texts[1] for node in nodes)
    assert not [node for node in nodes if "evil" in (getattr(node, "id", ""), getattr(node, "attr", ""))]


def test_a_builders_rules_are_replaced_only_when_forced(write, tmp_path):
    command = write(base=EACH_BALL)
    (tmp_path / "m_base.py").write_text("mine")
    assert main(command) == 2
    assert [path.name for path in tmp_path.glob("m[._]*")] == ["m_base.py"]
    assert (tmp_path / "m_base.py").read_text() == "mine"
    assert main([*command, "--force"]) == 0
    assert "flow.mode(" in (tmp_path / "m_base.py").read_text()
