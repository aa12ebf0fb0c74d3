"""MPF's ball saves, multiballs, locks, holds and extra balls, imported and played."""

import pytest

from backbox_host import Cabinet
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine

CONFIG = """#config_version=6
modes: [storm]
switches:
  s_start: {number: "1", tags: start}
  s_t1: {number: "2"}
  s_t2: {number: "3"}
  s_lane: {number: "4"}
  s_hole: {number: "5"}
  s_a: {number: "6"}
  s_b: {number: "7"}
coils: {c_serve: {number: "1"}, c_lane: {number: "2"}, c_hole: {number: "3"}}
ball_devices:
  trough: {ball_switches: "s_t1, s_t2", eject_coil: c_serve, eject_targets: lane, tags: "trough, home, drain"}
  lane: {ball_switches: s_lane, eject_coil: c_lane, mechanical_eject: true}
  hole: {ball_switches: s_hole, eject_coil: c_hole}
playfields: {playfield: {tags: default, default_source_device: lane}}
"""
MODE = "#config_version=6\nmode: {start_events: ball_starting, priority: 100}\n"


@pytest.fixture
def playing(tmp_path, capsys):
    def play(mode, machine_wide=""):
        for path, text in (
            ("config/config.yaml", CONFIG + machine_wide),
            ("modes/storm/config/storm.yaml", MODE + mode),
        ):
            (tmp_path / path).parent.mkdir(parents=True)
            (tmp_path / path).write_text(text)
        assert main(["import-mpf", str(tmp_path), "--out", str(tmp_path / "m.toml")]) == 0
        table = Cabinet(load_machine(str(tmp_path / "m.toml")), balls=True)
        table.start_game()
        table.plunge()
        table.hit("s_b")
        return table

    return play


def test_a_machine_wide_ball_save_counts_once(playing):
    table = playing(
        "variable_player: {ball_save_first_saving_ball: {score: 100 * balls}}",
        "ball_saves: {first: {enable_events: ball_started, active_time: 30s}}",
    )
    table.drain()
    table.plunge()
    table.hit("s_b")
    table.drain()
    assert (table.score, table.events.count("game.ball_ended"), table.faults) == (100, 1, [])


def test_a_lock_starts_a_multiball_that_has_the_name_of_its_mode(playing):
    table = playing("""
multiball_locks: {cell: {balls_to_lock: 1, lock_devices: hole}}
multiballs: {storm: {ball_count: 1 + current_player.cell_locked_balls, ball_locks: hole, shoot_again: 0,
  start_events: "s_a_active{device.multiball_locks.cell.locked_balls == 1}"}}
variable_player: {multiball_storm_started: {score: 1000 * balls}, multiball_storm_ended: {score: 5}}
""")
    table.hit("s_a")
    table.shoot("hole")
    table.plunge()
    table.hit("s_a")
    table.advance(2000)
    assert (table.score, table.loose_balls) == (2000, 2)
    table.drain()
    assert (table.score, table.faults) == (2005, [])


def test_a_multiball_that_is_stopped_while_idle_ends_at_the_next_drain_as_in_mpf(playing):
    table = playing("""
multiballs: {storm: {ball_count: 2, stop_events: s_b_active}}
variable_player: {multiball_storm_shoot_again_ended: {score: 10}, multiball_storm_ended: {score: 5}}
""")
    table.drain()
    assert (table.score, table.faults) == (15, [])


def test_a_plunge_by_hand_starts_a_ball_saves_time(playing):
    keys = "enable_events: ball_started, active_time: 1s, timer_start_events: balldevice_lane_ball_eject_success"
    table = playing(f"ball_saves: {{first: {{{keys}}}}}")
    table.advance(8000)
    assert "first_save.timer_started" not in table.events  # no switch is tagged, so MPF's 10 s must pass
    table.advance(4000)
    assert ("first_save.expired" in table.events, table.faults) == (True, [])


def test_a_ball_that_slips_out_of_a_lock_is_missing(playing):
    table = playing("""
multiball_locks: {cell: {balls_to_lock: 1, lock_devices: hole}}
variable_player: {balldevice_hole_ball_missing: {score: 9}}
""")
    table.shoot("hole")
    table.plunge()
    assert table.score == 0
    table.release("s_hole")
    table.advance(2000)
    assert table.score == 9


def test_a_hold_lets_its_ball_go_at_its_event(playing):
    table = playing("ball_holds: {wait: {hold_devices: hole, release_one_events: s_a_active}}")
    table.shoot("hole")
    table.advance(3000)
    assert table.on_times("c_hole") == []
    table.hit("s_a")
    table.advance(100)
    assert len(table.on_times("c_hole")) == 1


def test_a_group_limits_the_extra_balls_that_are_lit_and_won(playing):
    table = playing(
        """
extra_balls: {more: {group: all, light_events: s_a_active, max_per_game: 5}}
variable_player: {extra_ball_awarded: {score: 100}, extra_ball_group_all_award_disabled: {score: 1}}
""",
        "extra_ball_groups: {all: {max_lit: 2, max_per_ball: 1, award_lit_events: s_b_active}}",
    )
    for switch in ("s_a", "s_a", "s_a", "s_b", "s_b"):
        table.hit(switch)
    assert (table.score, table.events.count("game.extra_ball"), table.faults) == (102, 1, [])


def test_a_lock_with_a_device_that_is_missing_is_reported(playing, capsys, tmp_path):
    playing("multiball_locks: {cell: {balls_to_lock: 1, lock_devices: cave}}")
    assert "'cave' is not among the imported ball_devices" in capsys.readouterr().out
    assert "NOT CARRIED: multiball_locks.cell" in (tmp_path / "m_storm.py").read_text()
