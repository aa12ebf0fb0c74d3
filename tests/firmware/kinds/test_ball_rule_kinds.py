"""Ball saves, multiballs, locks and ball holds with names, played with balls that move."""

import re

import pytest

from backbox import tables
from backbox_host import Cabinet, InputError
from backbox_host.machine.compiler import machine_files
from support.hand_played import game_file

ROOMY = (
    ('switches = ["hole"]', 'switches = ["hole", "out"]'),
    ('switches = ["t1", "t2", "t3"], jam_switch = "jam"', 'switches = ["t1", "t2", "t3", "jam"]'),
)


@pytest.fixture
def playing(tmp_path):
    """Four balls, and a saucer for two. `a` and `b` are the code that those switches run, where `x` is the device."""

    def play(sections, a="None", b="None", players=1, game="", setup="pass"):
        (tmp_path / "r.py").write_text(
            f'def setup(game):\n x = game.device("x")\n game.on("a.hit", lambda: {a})\n'
            f' game.on("b.hit", lambda: {b})\n {setup}\n'
        )
        machine = game_file(*ROOMY, extra=f'rules = "r.py"\n{game}\n{sections}', path=tmp_path / "m.toml")
        made.append(table := Cabinet(machine, balls=True))
        table.start_game(players)
        launch(table)
        return table

    made = []
    yield play
    assert [table.faults for table in made] == [[]]


def launch(table):
    table.plunge()
    table.hit("target")


def heard(table, device="x"):
    return [event.partition(".")[2] for event in table.events if event.startswith(f"{device}.")]


def balls_ended(table):
    return table.events.count("game.ball_ended")


def serves(table):
    return len(table.on_times("serve"))


def wait_for_balls(table, balls):
    for _ in range(100):
        if table.loose_balls >= balls:
            break
        table.advance(200)
    assert table.loose_balls == balls
    table.hit("target")


@pytest.mark.parametrize(
    ("ms", "events"),
    [
        (0, ["saved", "stopped"]),
        (2100, ["hurry_up", "saved", "stopped"]),
        (3100, ["hurry_up", "grace", "saved", "stopped"]),
        (5100, ["hurry_up", "grace", "expired", "stopped"]),
    ],
)
def test_a_ball_save_goes_through_its_stages(playing, ms, events):
    table = playing('[ball_saves]\nx = { seconds = 3, hurry_up_s = 1, start_on = "a.hit" }')
    table.hit("a")
    table.advance(ms)
    table.drain()
    assert (heard(table)[2:], balls_ended(table)) == (events, "saved" not in events)


def test_a_ball_save_stops_after_its_balls_and_waits_for_its_timer(playing):
    table = playing('[ball_saves]\nx = { seconds = 1, balls = 2, timer_starts = "by_rules" }', a="x.start()")
    table.hit("a")
    for ended in (0, 0, 1):
        wait_for_balls(table, 1)
        table.drain()
        assert balls_ended(table) == ended
    assert heard(table) == ["started", "saved", "saved", "stopped"]


def test_an_early_save_outlasts_the_time_and_counts_once(playing):
    table = playing("[ball_saves]\nx = { seconds = 1, grace_s = 0, balls = 0 }", a="x.start()", b="x.save_early()")
    for switch in "abb":
        table.hit(switch)
    table.advance(1500)
    for ended in (0, 1):
        wait_for_balls(table, 1)
        table.drain()
        assert balls_ended(table) == ended
    assert heard(table).count("saved_early") == 1


@pytest.mark.parametrize(("keys", "served"), [("", 2), (", waits_to_serve = true", 1)])
def test_an_early_save_can_serve_at_once_and_then_one_drain_is_free(playing, keys, served):
    rows = f"[ball_saves]\nx = {{ seconds = 4, grace_s = 0, balls = 0{keys} }}"
    table = playing(rows, a="x.start()", b="x.save_early(at_once=True)")
    table.advance(3000)  # for the trough to settle
    for switch in "abb":
        table.hit(switch)
    table.advance(4500)
    assert serves(table) == served
    assert heard(table).count("saved_early") == 1
    table.drain()
    assert balls_ended(table) == 0
    if served == 2:
        table.advance(2000)
        assert serves(table) == 2
        table.drain()
        assert balls_ended(table) == 1


def test_each_ball_save_can_have_its_own_early_ball_out(playing):
    rows = "".join(f'{name} = {{ seconds = 60, balls = 0, start_on = "game.ball_started" }}\n' for name in "xy")
    table = playing("[ball_saves]\n" + rows, a="x.save_early(True)", b='game.device("y").save_early(True)')
    for switch in "abab":
        table.advance(3000)
        table.hit(switch)
        table.advance(3000)
        table.hit("target")  # which shows that the new ball has left the lane
    assert serves(table) == 3
    table.drain()  # which was the first one's
    for switch in "ba":
        table.advance(3000)
        table.hit(switch)
    assert [heard(table, name).count("saved_early") for name in "xy"] == [2, 1]


def test_a_saved_ball_can_wait_for_the_rules_and_then_for_the_player(playing):
    keys = 'start_on = "game.ball_started", waits_to_serve = true, auto_launch = false'
    table = playing(f"[ball_saves]\nx = {{ {keys} }}", setup='game.on("left.hit", x.serve)')
    table._balls._wait_for_a_ball = lambda: None
    table.drain()
    table.advance(4000)
    assert serves(table) == 1
    table.hit("left")
    table.advance(4000)
    assert (serves(table), table.on_times("launch"), balls_ended(table)) == (2, [], 0)


def test_a_save_of_the_last_ball_lets_the_others_go(playing):
    table = playing(
        '[ball_saves]\nx = { seconds = 0, only_last_ball = true, start_on = "a.hit" }\n'
        '[multiballs]\ny = { save_s = 0, start_on = "a.hit" }'
    )
    table.hit("a")
    wait_for_balls(table, 2)
    table.drain()
    assert (heard(table), heard(table, "y")) == (["started"], ["started", "drained", "ended"])
    table.drain()
    assert (heard(table), balls_ended(table)) == (["started", "saved", "stopped"], 0)


def test_a_multiball_saves_adds_a_ball_and_restarts(playing):
    keys = "balls = 1, adds = true, save_s = 8, grace_s = 0, added_save_s = 0, restart_s = 3"
    table = playing(f"[multiballs]\nx = {{ {keys} }}", a="x.start_or_add_ball()")
    table.hit("a")
    wait_for_balls(table, 2)
    table.drain()
    table.advance(8000)
    table.drain()
    table.hit("a")
    wait_for_balls(table, 2)
    table.drain()
    table.advance(3000)
    first = ["started", "saved", "save_ended", "drained", "last_chance", "restarted", "ball_added"]
    assert (heard(table), table.loose_balls) == ([*first, "drained", "last_chance", "ended"], 1)


def test_the_rules_hear_that_a_tilt_has_ended_a_multiball(playing):
    table = playing(
        '[multiballs]\nx = { start_on = "a.hit" }',
        game="tilt_warnings = 0",
        setup='game.on("x.ended", lambda: game.post("over"))',
    )
    table.hit("a")
    table.hit("bob")
    assert (heard(table), heard(table, "rules")) == (["started", "save_ended", "ended"], ["over"])


@pytest.mark.parametrize(("replaces", "served_before"), [("", 3), (", replaces = 1", 2)])
def test_a_full_lock_feeds_its_multiball(playing, replaces, served_before):
    table = playing(
        f'[locks]\nx = {{ ball_devices = ["saucer"]{replaces} }}\n[multiballs]\ny = {{ balls = 3, locks = ["x"] }}',
        a='(game.device("y").start(), game.message("COUNT %d" % x.count))',
    )
    for _ in range(2):
        wait_for_balls(table, 1)
        table.shoot("saucer")
    table.advance(4000)
    assert (heard(table), serves(table), table.on_times("pop_out")) == (["locked"] * 2 + ["full"], served_before, [])
    table.hit("a")
    assert table.display[2] == "COUNT 0"
    wait_for_balls(table, 3)
    assert (serves(table), len(table.on_times("pop_out"))) == (3, 2)


@pytest.mark.parametrize(
    ("counts", "shown"), [("per_player", "1 1"), ("physical", "2 2"), ("lesser", "1 1"), ("per_turn", "1 1")]
)
def test_what_the_second_player_gets_of_the_first_ones_lock(playing, counts, shown):
    table = playing(
        f'[locks]\nx = {{ ball_devices = ["saucer"], balls = 3, counts = "{counts}" }}',
        a='game.message("%d %d" % (x.count, x.kept))',
        players=2,
    )
    table.shoot("saucer")
    wait_for_balls(table, 1)
    table.drain()
    launch(table)
    table.shoot("saucer")
    wait_for_balls(table, 1)
    table.hit("a")
    assert table.display[2] == shown


@pytest.mark.parametrize(("keys", "ejects"), [("", 1), (", empties = true", 2)])
def test_a_full_saucer_makes_room_for_the_next_player(playing, keys, ejects):
    table = playing(f'[locks]\nx = {{ ball_devices = ["saucer"]{keys} }}', a="game.end_ball()", players=2)
    for _ in range(2):
        table.shoot("saucer")
        wait_for_balls(table, 1)
    table.hit("a")
    table.advance(4000)
    assert (len(table.on_times("pop_out")), table.events.count("game.ball_started")) == (ejects, 1)


def test_a_hold_comes_before_a_lower_lock_and_serves_no_ball(playing):
    table = playing(
        '[ball_holds]\nx = { ball_devices = ["saucer"], balls = 1, priority = 1 }\n'
        '[locks]\ny = { ball_devices = ["saucer"] }',
        a="(x.release(), x.disable())",
    )
    table.shoot("saucer")
    table.advance(3000)
    assert (heard(table), heard(table, "y"), serves(table), table.loose_balls) == (["held", "full"], [], 1, 0)
    table.hit("a")
    wait_for_balls(table, 1)
    table.advance(1500)
    table.shoot("saucer")
    assert (heard(table)[2:], heard(table, "y")) == (["released"], ["locked"])


def test_a_machine_with_rules_is_flashed_with_its_keys(tmp_path):
    (tmp_path / "r.py").write_text("def setup(game): pass")
    machine = game_file(extra='rules = "r.py"\n[multiballs]\nx = { start_on = "a.hit" }', path=tmp_path / "m.toml")
    assert b"a.hit" in machine_files(machine)[tables.FILE_NAME]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ('[locks]\nx = { ball_devices = ["trough"] }', "'trough' is the trough"),
        ('[locks]\nx = { ball_devices = ["saucer"], counts = "physical", variable = "v" }', "is no player's"),
        ("[multiballs]\nx = { balls = 1 }", "no multiball"),
        ('[multiballs]\nx = { start_on = "a.hti" }', "is no event"),
        ("[ball_saves]\nx = { serve_delay_s = 1, waits_to_serve = true }", "Remove one"),
    ],
)
def test_mistakes_are_refused(section, message):
    with pytest.raises(InputError, match=re.escape(message)):
        game_file(extra=section)
