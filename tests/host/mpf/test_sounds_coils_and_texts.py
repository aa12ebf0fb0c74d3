"""MPF's players of sounds, coils and segment displays, imported and then played."""

import wave

import pytest

from backbox_host import Cabinet
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.importer import import_machine

MACHINE = """\
#config_version=6
switches:
  s_go: {number: 1, tags: start}
  s_home: {number: 2}
  s_a: {number: 3}
  s_b: {number: 4}
  s_c: {number: 5}
coils:
  c_serve: {number: 1}
  c_bell: {number: 2, default_pulse_ms: 20, max_pulse_ms: 40}
  c_gate: {number: 3, default_hold_power: 0.25, max_hold_duration: 2s}
ball_devices:
  home: {ball_switches: s_home, eject_coil: c_serve, tags: "trough, drain"}
modes: [base, rush]
"""
BASE = "#config_version=6\nmode: {start_events: ball_started, priority: 100}\n"
RUSH = "#config_version=6\nmode: {start_events: s_b_active, stop_events: s_c_active, priority: 200}\n"


@pytest.fixture
def play(tmp_path):
    """Gives a cabinet with a ball in play, which also has the import's `report`, `counts` and `rows` of sounds."""

    def imported(machine="", base="", rush=""):
        texts = {"config/config": MACHINE + machine, "modes/base/config/base": BASE + base}
        for name, text in (texts | {"modes/rush/config/rush": RUSH + rush}).items():
            (path := tmp_path / f"{name}.yaml").parent.mkdir(parents=True)
            path.write_text(text)
        result, out = import_machine(tmp_path, None, tmp_path, "m"), tmp_path / "m.toml"
        for name, text in (result.files | {out.name: result.text}).items():
            (tmp_path / name).write_text(text)
        cabinet, modes = Cabinet(out, balls=True), result.rules.as_json()
        cabinet.report, cabinet.counts = " ".join(result.text.split()), (modes["carried"], modes["entries"])
        cabinet.rows = load_machine(out).sounds
        cabinet.start_game()
        cabinet.plunge()
        made.append(cabinet)
        return cabinet

    made = []
    yield imported
    assert [cabinet.faults for cabinet in made] == [[]]


def plays(cabinet):
    return {name: count for name, count in zip(cabinet.rows, cabinet._run.sound_plays, strict=True) if count}


def test_a_sound_plays_once_whether_its_row_or_the_rules_carry_it(play):
    cabinet = play(
        "sounds: {ding: {}, dong: {}}\nsound_player:\n  s_a_active: ding\n  s_b_active: ding\n"
        "  s_c_active: {dong: {delay: 1s}}\n"
    )
    for switch in ("s_a", "s_b", "s_c"):
        cabinet.hit(switch)
    assert (cabinet.rows["ding"].on, plays(cabinet)) == ("s_a.hit", {"ding": 2})
    cabinet.advance(1000)
    assert plays(cabinet) == {"ding": 2, "dong": 1}


def test_a_mode_has_pools_volumes_and_music_and_a_sound_with_no_file_has_a_track(play):
    cabinet = play(
        "sound_system: {tracks: {voice: {volume: 0.5}}}\n",
        "sounds: {one: {track: voice, volume: 0.5}, two: {track: voice, volume: -20db}}\n"
        "sound_pools: {calls: {sounds: 'one|2, two'}}\n"
        "sound_player:\n  s_a_active: calls\n  s_c_active{current_player.ball == 2}: unheard\n",
        "sound_player: {mode_rush_started: {tune: {loops: -1}}}\n",
    )
    rows = cabinet.rows
    assert (rows["one"].volume, rows["two"].volume, rows["calls"].pool) == (0.25, 0.05, ("one", "one", "two"))
    assert sorted(row.track for row in rows.values() if not row.pool) == [1, 2, 3, 4]
    for switch in ("s_a", "s_a", "s_a", "s_b"):
        cabinet.hit(switch)
    cabinet.advance(1100)
    assert cabinet.sounds == ["tune"]
    cabinet.hit("s_c")
    assert (cabinet.sounds, plays(cabinet), cabinet.counts) == ([], {"one": 2, "two": 1, "tune": 1}, (6, 6))


def test_a_pool_may_list_a_later_pool_but_not_itself(play):
    pools = "sound_pools: {outer: {sounds: 'inner, c'}, inner: {sounds: 'a, b'}, odd: {sounds: odd}}\n"
    cabinet = play(base=pools)
    assert (cabinet.rows["outer"].pool, cabinet.counts) == (("a", "b", "c"), (2, 3))
    assert "member of itself" in cabinet.report


def test_a_sound_blocks_a_lower_modes_and_posts_its_events(play, tmp_path):
    (folder := tmp_path / "modes/rush/sounds").mkdir(parents=True)
    with wave.open(str(folder / "loud.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    cabinet = play(
        base="sound_player: {s_a_active: soft}\nvariable_player: {it_is_over: {score: 7}}\n",
        rush="sound_player: {s_a_active: {loud: {block: true, events_when_stopped: it_is_over}}}\n",
    )
    for switch in ("s_a", "s_b", "s_a"):
        cabinet.hit(switch)
    assert (plays(cabinet), cabinet.rows["loud"].ms, cabinet.score) == ({"soft": 1, "loud": 1}, 500, 0)
    cabinet.advance(500)
    assert cabinet.score == 7


def test_a_sound_that_is_played_gets_a_track_before_those_that_are_not(play):
    spare = "".join(f"  spare{n}: {{}}\n" for n in range(260))
    cabinet = play(f"sounds:\n{spare}", "sound_player: {s_a_active: 'spare259, other'}\n")
    cabinet.hit("s_a")
    assert (len(cabinet.rows), sorted(cabinet.sounds)) == (256, ["other", "spare259"])


def test_loops_of_music_take_over_from_one_another_at_their_ends(play):
    cabinet = play(
        "sound_loop_sets: {verse: {sound: slow}, chorus: {sound: fast}}\n",
        rush="""\
sound_loop_player:
  mode_rush_started: {loops: {sound_loop_set: verse, events_when_played: in_verse}}
  in_verse: {loops: {sound_loop_set: chorus, events_when_looping: again}}
variable_player: {again: {score: 1}}
""",
    )
    cabinet.hit("s_b")
    heard = []
    for ms in (9000, 2000, 10_000):
        cabinet.advance(ms)
        heard.append((cabinet.sounds, cabinet.score))
        cabinet.hit("s_a")
    cabinet.hit("s_c")
    assert (heard, cabinet.sounds) == ([(["slow"], 0), (["fast"], 0), (["fast"], 1)], [])


def test_a_pulse_is_no_wider_than_was_asked_or_than_the_coil_allows(play):
    cabinet = play(
        base="coil_player:\n  s_a_active: c_bell\n  s_a_inactive: {c_bell: 30}\n"
        "  s_c_active: {c_bell: {pulse_ms: 200}}\n  s_c_inactive: {c_bell: {pulse_power: 0.5}}\n"
    )
    for switch in ("s_a", "s_c"):
        cabinet.hit(switch, 300)
        cabinet.advance(300)
    assert [end - start for start, end in cabinet.on_times("c_bell")] == [20, 30, 40, 10]
    assert "not 200" in cabinet.report


def test_a_hold_ends_with_its_mode_or_before_the_coils_limit_and_one_that_is_too_wide_is_left_out(play):
    cabinet = play(
        base="coil_player: {s_b_active: {c_bell: enable}, s_c_active: {c_gate: {action: enable, hold_power: 0.1}}}\n",
        rush="coil_player: {s_a_active: {c_gate: enable}}\n",
    )
    for switch in ("s_b", "s_a", "s_c"):
        cabinet.hit(switch)
    stopped_ms = cabinet.now_ms
    cabinet.advance(3000)
    assert stopped_ms - 100 < cabinet.on_times("c_gate")[-1][1] < stopped_ms
    for switch in ("s_b", "s_a"):
        cabinet.hit(switch)
    held_ms = cabinet.now_ms
    cabinet.advance(3000)
    assert 1800 < cabinet.on_times("c_gate")[-1][1] - held_ms < 2000
    assert (cabinet.on_times("c_bell"), cabinet.counts) == ([], (1, 3))


def test_segment_texts_lie_in_order_of_priority_expire_and_go_with_their_mode(play):
    cabinet = play(
        "segment_displays: {player1: {size: 6}, player2: {size: 6}}\n",
        "variable_player: {s_a_active: {laps: 1}}\n"
        "segment_display_player: {mode_base_started: {player2: {text: 'lap {current_player.laps}'}}}\n",
        "segment_display_player:\n  mode_rush_started: {player2: rush}\n"
        "  s_a_active: {player2: {text: go, key: brief, expire: 1s, flashing: all}}\n",
    )
    seen = []
    for switch in ("s_a", "s_b"):
        cabinet.hit(switch)
        seen.append(cabinet.segments["player2"])
    cabinet.hit("s_a")
    blinks = {cabinet.advance(100) or cabinet.segments["player2"] for _ in range(8)}
    cabinet.advance(300)
    seen.append(cabinet.segments["player2"])
    cabinet.hit("s_c")
    assert ([*seen, cabinet.segments["player2"]], blinks) == (["LAP 1", "RUSH", "RUSH", "LAP 2"], {"GO", ""})
    cabinet.advance(100)
    cabinet._machine.game.open_menu()
    assert "LAP" not in cabinet.segments["player2"]


def test_a_diverter_ignores_its_events_until_it_is_enabled(play):
    cabinet = play(
        """\
diverters:
  gate:
    activation_coil: c_gate
    activation_time: 100ms
    activate_events: s_a_active
    enable_events: s_b_active
    disable_events: s_c_active
"""
    )
    seen = []
    for switch in "s_a", "s_b", "s_a", "s_c", "s_a":
        cabinet.hit(switch)
        seen.append(cabinet._machine.game.rules.device("gate").is_on)
        cabinet.advance(500)
    assert seen == [False, False, True, False, False]


def test_a_long_pulse_is_said_to_reach_the_heat_limit(tmp_path):
    (tmp_path / "config.yaml").write_text(MACHINE.replace("20, max_pulse_ms: 40", "255"))
    notes = [note.item for note in import_machine(tmp_path).notes if "with the fault overheated" in note.text]
    assert notes == ["coils.c_bell"]
