"""What the rules can do with balls and pulses."""

import pytest

from backbox_host import InputError
from backbox_host.machine.warnings import machine_warnings
from support.hand_played import HandPlayed, game_file

SAUCER = 'kind = "saucer", switches = ["hole"], coil = "pop_out"'


@pytest.fixture
def playing(tmp_path):
    """A ball in play. Each keyword is an event, with `_` for its dot, and the code that it runs."""

    def play(*changes, players=1, extra="", **handlers):
        lines = [f' game.on("{event.replace("_", ".")}", lambda: {code})' for event, code in handlers.items()]
        (tmp_path / "r.py").write_text("\n".join(["def setup(game):", " pass", *lines]))
        table = HandPlayed(game_file(*changes, extra=f'rules = "r.py"\n{extra}', path=tmp_path / "m.toml"))
        table.start(players)
        table.play_a_ball()
        return table

    return play


def visit_saucer(table):
    table.press("hole")
    table.advance(1300)
    table.release("hole")
    table.advance(1100)


def test_a_held_ball_stays_in_play_with_no_other_served_and_no_search(playing):
    table = playing(saucer_entered='game.hold_ball("saucer")', a_hit='game.release_ball("saucer")')
    table.press("hole")
    table.advance(120_000)
    assert (table.pulses("pop_out"), table.pulses("serve"), table.pulses("sling_coil")) == ([], [20], [])
    table.hit("a")
    assert (table.pulses("pop_out"), table.faults) == ([20], [])


@pytest.mark.parametrize("switch", ["bob", "a"])
def test_a_tilt_or_a_failed_rule_lets_a_held_ball_go(playing, switch):
    table = playing(extra="tilt_warnings = 0", saucer_entered='game.hold_ball("saucer")', a_hit="1 // 0")
    table.press("hole")
    table.advance(5000)
    table.hit(switch)
    assert table.pulses("pop_out") == [20]


def test_virtual_locks_are_counted_for_each_player(playing):
    table = playing(
        (SAUCER, SAUCER.replace("saucer", "lock") + ", player_locks = 2"),
        players=2,
        a_hit='game.message("LOCKED %d" % game.locked("saucer"))',
    )
    for _ in range(3):
        visit_saucer(table)
    table.hit("a")
    assert (table.display[2], table.events.count("saucer.locked"), table.pulses("serve")) == ("LOCKED 2", 2, [20])
    table.drain()
    table.play_a_ball()
    table.hit("a")
    assert table.display[2] == "LOCKED 0"


@pytest.mark.parametrize(("locks", "ejects"), [('["saucer"]', 1), ("None", 1), ("[]", 0)])
def test_a_multiball_empties_only_its_own_locks(playing, locks, ejects):
    table = playing(saucer_entered='game.lock("saucer")', a_hit=f"game.multiball(2, {locks})")
    table.press("hole")
    table.play_a_ball()
    table.hit("a", 200)
    assert (len(table.pulses("pop_out")), len(table.pulses("serve"))) == (ejects, 3 - ejects)


@pytest.mark.parametrize(
    ("saves", "wait_ms", "saved"), [((0,), 0, 0), ((20, 1), 10_000, 1), ((1, 20), 10_000, 1), ((20, 0), 10_000, 1)]
)
def test_a_save_of_nothing_gives_none_and_a_short_one_cuts_no_other(playing, saves, wait_ms, saved):
    table = playing(a_hit=f"[game.save_ball(seconds) for seconds in {saves}]")
    table.hit("a", wait_ms or 20)
    table.drain()
    assert table.events.count("game.ball_saved") == saved


def test_a_short_save_leaves_the_balls_own(playing):
    table = playing(("ball_save_s = 0", "ball_save_s = 12"), a_hit="game.save_ball(1)")
    table.hit("a", 8000)
    table.drain()
    assert "game.ball_saved" in table.events


def test_a_ball_on_a_held_coil_is_not_searched_for(playing):
    table = playing(a_hit='game.hold("magnet", 30_000)')
    table.hit("a")
    table.advance(40_000)
    assert (table.pulses("sling_coil"), table.faults) == ([], [])
    table.advance(6000)
    assert table.pulses("sling_coil") == [10]


def test_with_the_search_off_nothing_moves_and_a_silent_ball_is_given_up(playing):
    table = playing(extra="ball_search = false")
    table.advance(299_000)
    assert table.faults == []
    table.advance(2000)
    assert (table.pulses("sling_coil"), table.faults) == ([], [("ball_missing", "machine")])


def test_chimes_do_not_hold_up_a_saucer(playing):
    table = playing(saucer_entered='[game.pulse("out_coil") for _ in range(30)]')
    table.press("hole")
    due_ms = table.now_ms + 500 + 750
    table.advance(2000)
    assert table.on_times("pop_out")[0][0] - due_ms < 65


def test_no_more_than_two_pulses_are_on_at_once(playing):
    coils = ("lift", "knock", "out_coil", "magnet")
    table = playing(a_hit=f"[game.pulse(coil) for coil in {coils}]")
    table.hit("a", 300)
    pulses = [pulse for coil in coils for pulse in table.on_times(coil)]
    assert (len(pulses), max(sum(on <= start < off for on, off in pulses) for start, _ in pulses)) == (4, 2)


def test_each_pulse_is_given_or_counted_as_dropped(playing):
    table = playing(a_hit='[game.pulse("knock") for _ in range(100)]')
    table.hit("a", 6000)
    (fault,) = table._machine.bus.faults
    assert (fault.code, fault.device, fault.count + len(table.pulses("knock"))) == ("pulse_dropped", "knock", 100)


def test_a_pulse_behind_an_open_door_is_a_fault_and_never_comes_late(playing):
    table = playing(game_coin='game.ball and game.pulse("knock")')
    table.press("door")
    table.hit("coin", 500)
    table.release("door")
    table.advance(1000)
    assert (table.pulses("knock"), table.faults) == ([], [("pulse_dropped", "knock")])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('switches = ["hole"], entrance_switch = "out", capacity = 2, coil = "pop_out"', "either switches"),
        ('entrance_switch = "hole", coil = "pop_out"', "go together"),
        ('switches = ["hole"]', "nothing could get a ball out"),
        ('switches = ["hole"], coil = "pop_out", to = "saucer"', "round for ever: saucer, saucer"),
        ('switches = ["hole"], coil = "pop_out", eject_hold_ms = 200', "Give its coil a hold_duty"),
        ('switches = ["hole"], coil = "magnet", eject_hold_ms = 900, eject_ms = 500', "before its coil let go"),
        ('switches = ["hole"], coil = "pop_out", mechanical = true', "with no coil and no route"),
        ('switches = ["hole"], route = { gate = "on" }', "'gate' is no diverter"),
        ('switches = ["hole"], route = ["gate"]', "a position"),
    ],
)
def test_a_ball_device_that_could_not_work_is_refused(keys, said):
    with pytest.raises(InputError, match=said):
        game_file((SAUCER, f'kind = "saucer", {keys}'))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (SAUCER, 'kind = "saucer", switches = ["hole"], mechanical = true', "nothing ejects its ball"),
        ('switches = ["hole"]', 'entrance_switch = "hole", capacity = 2', "Add a confirm_switch"),
        ("ball_save_s = 0", "balls = 4", "only 3 balls can be seen"),
        ('name = "Test"', 'unfinished = ["the import left out a lock"]', "left out a lock, and play may stop"),
    ],
)
def test_what_may_stop_play_is_a_warning(old, new, said):
    assert [said in what for _, what in machine_warnings(game_file((old, new)))].count(True) == 1
    assert not any(said in what for _, what in machine_warnings(game_file()))


def test_a_lock_keeps_no_ball_after_a_tilt(playing):
    table = playing((SAUCER, SAUCER.replace("saucer", "lock")), extra="tilt_warnings = 0")
    table.hit("bob")
    table.press("hole")
    table.advance(1300)
    assert (table.pulses("pop_out"), "saucer.locked" in table.events) == ([20], False)
