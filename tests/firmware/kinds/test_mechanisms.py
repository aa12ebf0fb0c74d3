"""Diverters, magnets, up-posts and servos, and the safe states of every mechanism."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from support.hand_played import HandPlayed
from support.mechanised import Mechanised

HELD = {"flap_coil", "magnet", "post_coil", "raise_it"}
SEARCH_SOON = "ball_search_s = 10"


@pytest.fixture
def table():
    return Mechanised().in_play()


@pytest.fixture
def busy(table):
    """Each is away from rest, and the hoist is between two switches."""
    table["flap"].on()
    table["points"].on()
    table["vortex"].grab(25_000)
    table["post"].up(25_000)
    table["arm"].move("out")
    table["hoist"].move("top")
    table.advance(100)
    table.release("low")
    table.advance(100)
    assert (table.coils_on(), table["arm"].pulse_us, table.pulses("throw")) == (HELD, 2000, [20])
    return table


@pytest.mark.parametrize("end", [lambda t: t.hit("bob"), lambda t: t.hit("slam"), Mechanised.drain])
def test_each_goes_to_rest_when_the_ball_is_over(busy, end):
    end(busy)
    busy.advance(200)
    assert (busy.coils_on(), busy["arm"].pulse_us, busy.pulses("unthrow")) == ({"lower_it"}, 1000, [20, 20])
    busy.press("low")
    busy["flap"].on()
    busy["arm"].move("out")
    busy.hit("ramp")
    assert (busy.coils_on(), busy["arm"].pulse_us, busy["hoist"].position) == (set(), 1000, "bottom")


@pytest.mark.parametrize(
    ("stop", "go_on"),
    [(lambda t: t.press("door"), lambda t: t.release("door")), (Mechanised.walk, lambda t: t.walk(False))],
)
def test_a_door_or_a_walk_stops_each_and_afterwards_all_but_what_holds_a_ball_go_back(busy, stop, go_on):
    stop(busy)
    busy.advance(5)
    busy["vortex"].grab()
    busy["arm"].move("half")
    busy.advance(6000)
    assert (busy.coils_on(), busy["arm"].pulse_us, busy["arm"].position) == (set(), 0, None)
    assert (busy["flap"].is_on, busy["post"].is_up, busy.heard("vortex")) == (False, False, ["grabbed", "released"])
    go_on(busy)
    busy.advance(140)
    assert (busy.coils_on(), busy["arm"].pulse_us, busy.pulses("unthrow")) == (set(), 0, [20])
    busy.advance(500)
    assert (busy.coils_on(), busy["arm"].pulse_us, busy.pulses("unthrow")) == ({"flap_coil", "raise_it"}, 2000, [20])
    assert (len(busy.pulses("raise_it")), len(busy.pulses("magnet")), busy.faults) == (2, 1, [])


def test_a_shutdown_stops_each_for_good(busy):
    busy["arm"].claim("half")
    busy.shut_down()
    assert (busy["arm"].pulse_us, busy["flap"].is_on, busy["vortex"].is_on) == (0, False, False)
    busy.hit("door")
    busy.advance(6000)
    assert (busy.coils_on(), busy["arm"].pulse_us, busy.faults) == (set(), 0, [("shutdown", "machine")])


def test_a_claim_outlasts_the_rules_a_tilt_and_the_door(table):
    claims = {"flap": "on", "points": "on", "post": "up", "arm": "half"}
    for name, position in claims.items():
        table[name].claim(position)
    table.advance(90)
    assert [table[name].position for name in claims] == [None] * 4
    table["flap"].off()
    table["arm"].move("out")
    table.hit("bob", 500)
    assert {name: table[name].position for name in claims} == claims
    table.hit("door", 500)
    assert (table.coils_on(), [table[name].position for name in claims]) == (set(), [None] * 4)
    table.advance(800)
    assert {name: table[name].position for name in claims} == claims
    for name in claims:
        table[name].claim(None)
    table.advance(600)
    assert [table[name].position for name in claims] == ["off", "off", "down", "in"]


def test_an_armed_diverter_is_on_for_its_time_from_the_last_hit(table):
    table.hit("ramp", 470)
    table.hit("ramp", 2000)
    table.rules.arm("flap", False)
    table.hit("ramp")
    assert (table.pulses("flap_coil"), table.heard("flap")) == ([pytest.approx(1500, abs=1)], ["on", "off"])


def test_a_hit_does_not_put_a_time_on_a_diverter_that_is_on_for_good(table):
    table["flap"].on()
    table.hit("ramp", 3000)
    assert table.is_on("flap_coil")


def test_a_shared_coil_is_held_until_the_last_lets_go(table):
    table["flap"].on(500)
    table["same_flap"].on(1000)
    table.rules.hold("flap_coil", 200)
    table.advance(2000)
    table["flap"].on(200)
    table.rules.hold("flap_coil", 700)
    table.advance(2000)
    assert table.pulses("flap_coil") == [1000, 700]


def test_a_claim_for_off_overrules_whoever_else_holds_the_coil(table):
    table["same_flap"].on()
    table.rules.hold("flap_coil", 9000)
    table.advance(500)
    table["flap"].claim("off")
    table.advance(60)
    assert (table.is_on("flap_coil"), table["flap"].position) == (False, None)
    table.advance(100)
    assert table["flap"].position == "off"
    table["flap"].claim(None)
    table.advance(10)
    assert table.is_on("flap_coil")


def test_a_latch_never_pulls_both_ways_and_ends_as_it_was_last_told(table):
    for _ in range(3):
        table["points"].on()
        table["points"].off()
        table.advance(15)
    table["points"].on()
    table.advance(500)
    pulses = sorted((*times, coil) for coil in ("throw", "unthrow") for times in table.on_times(coil))
    assert [coil for _, _, coil in pulses] == ["unthrow", "throw", "unthrow", "throw"]
    assert all(one[1] < other[0] for one, other in pairwise(pulses))


@pytest.mark.parametrize(
    ("keys", "fault"),
    [("ohms = 200, max_hold_s = 2", "held_too_long"), ("ohms = 2, winding_g = 20", "overheated")],
)
def test_a_hold_that_the_gate_ends_turns_every_sharer_off(keys, fault):
    table = Mechanised(("ohms = 200 }\nthrow", keys + " }\nthrow")).in_play()
    table["flap"].on()
    table["same_flap"].on()
    table.advance(3000)
    assert (table.faults, table.heard("flap"), table["same_flap"].is_on) == (
        [(fault, "flap_coil")],
        ["on", "off"],
        False,
    )
    table.advance(60_000)
    table["flap"].on(20)
    table.advance(500)
    assert table.pulses("flap_coil")[1:] == [20]


@pytest.mark.parametrize(
    ("name", "switch", "coil", "ms"), [("vortex", "eddy", "magnet", 2000), ("post", "orbit", "post_coil", 3000)]
)
def test_a_ball_that_rattles_on_the_switch_is_let_go_all_the_same(table, name, switch, coil, ms):
    table.hit(switch, 100)
    table.rules.arm(name)
    for _ in range(ms // 200 + 2):
        table.hit(switch, 170)
    assert (table.pulses(coil), table.is_on(coil)) == ([ms], False)
    table.advance(500)
    table.hit(switch)
    assert table.is_on(coil)


def test_a_fling_lets_go_and_pulls_again(table):
    table["vortex"].fling()
    table["vortex"].grab()
    table.advance(1900)
    table["vortex"].fling()
    table.advance(3000)
    (_, dropped), (pulled, ended) = table.on_times("magnet")
    assert (pulled - dropped, ended - pulled, table.heard("vortex")) == (250, 50, ["grabbed", "flung"])


@pytest.mark.parametrize("stop", [lambda t: t.hit("bob"), lambda t: t.hit("door"), lambda t: t["vortex"].release()])
def test_a_fling_that_is_stopped_does_not_pull(table, stop):
    table["vortex"].grab()
    table.advance(500)
    table["vortex"].fling()
    stop(table)
    table.advance(3000)
    assert (len(table.pulses("magnet")), table.heard("vortex")) == (1, ["grabbed", "released"])


def test_a_ball_on_a_magnet_for_30_s_is_not_searched_for():
    table = Mechanised(game=SEARCH_SOON).in_play()
    table["vortex"].grab(30_000)
    table.advance(33_000)
    assert (table.pulses("magnet"), table.faults, "machine.ball_search" in table.events) == ([30_000], [], False)


def test_a_servo_arrives_after_its_time(table):
    table["arm"].move("half")
    table.advance(490)
    assert (table["arm"].pulse_us, table["arm"].position, table.heard("arm")) == (1250, None, ["arrived"])
    table.advance(20)
    assert (table["arm"].position, table.heard("arm")) == ("half", ["arrived"] * 2)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda t: t["arm"].move("up"), "arm has no position 'up', only in, half, out"),
        (lambda t: t["hoist"].move(None), "hoist has no position None"),
        (lambda t: t["vortex"].grab(30_001), "vortex stays on for 1 to 30000 ms"),
        (lambda t: t["flap"].on(0), "flap stays on for 1 to"),
        (lambda t: t.rules.arm("points"), "points has no switch"),
        (lambda t: t["bank"].knock_down("a"), "bank has no knock-down coil for 'a'"),
        (lambda t: t.rules.pulse("lower_it"), "lower_it is a motor's"),
        (lambda t: t.rules.hold("raise_it", 100), "raise_it is a motor's"),
    ],
)
def test_a_wrong_order_is_an_error_and_moves_nothing(table, call, said):
    with pytest.raises(ValueError, match=said):
        call(table)
    table.advance(5)
    assert table.coils_on() == set()


def test_a_search_moves_each_in_turn_and_posts_nothing():
    table = Mechanised(game=SEARCH_SOON).in_play()
    while "machine.ball_search" not in table.events:
        table.advance(50)
    heard, widths = len(table.events), []
    for _ in range(35):
        table.advance(100)
        widths += [table["arm"].pulse_us] * (widths[-1:] != [table["arm"].pulse_us])
    assert [table.pulses(coil) for coil in ("flap_coil", "post_coil", "throw", "magnet")] == [[400], [400], [20], [10]]
    assert len({table.on_times(coil)[0][0] for coil in ("flap_coil", "post_coil", "throw", "raise_it")}) == 4
    assert (widths, table.events[heard:]) == ([1000, 1250, 2000, 1000], [])


def test_a_search_does_not_open_a_lock():
    shares = ('coil = "pop_out", points', 'coil = "flap_coil", eject_hold_ms = 200, points')
    table = Mechanised(shares, game=SEARCH_SOON).in_play()
    table.press("hole")
    table.advance(600)
    assert table.rules.lock("saucer")
    table.play_a_ball()
    table.advance(14_000)
    assert (len(table.pulses("post_coil")), table.pulses("flap_coil")) == (1, [])


@pytest.mark.parametrize("coil", ["flap_coil", "magnet", "post_coil"])
def test_the_coil_test_holds_for_half_a_second_however_often_it_is_asked(coil):
    table = Mechanised()
    answers = []
    for _ in range(4):
        answers.append(bool(table.try_coil(coil)))
        table.advance(100)
    table.advance(2000)
    assert (answers, table.pulses(coil)) == ([False, True, True, True], [500])


def test_the_coil_test_leaves_a_latch_thrown_until_a_game():
    table = Mechanised()
    for _ in range(2):
        assert table.try_coil("throw") == ""
        table.advance(3000)
    assert (table.pulses("throw"), table.pulses("unthrow")) == ([20, 20], [20])
    assert table.in_play().pulses("unthrow") == [20, 20]


def test_the_service_menu_steps_a_servo():
    table = Mechanised()
    for switch in ("service", "right", "start", "left", "left"):
        table.hit(switch)
    assert table.display[2:] == ["arm", "START: move"]
    widths = []
    for wait_ms in (100, 600, 600, 600):
        table.hit("start", wait_ms)
        widths.append(table["arm"].pulse_us)
    assert widths == [1250, 1250, 2000, 1000]


def test_a_machine_loads_none_of_them_unless_it_has_them():
    script = "import sys, json; from backbox.game.machine import Machine; from backbox.reflex.control import Reflex\n"
    script += "table = json.load(sys.stdin); Machine(table, Reflex(table)).start(); print(*sys.modules)"
    names = {
        "mechanisms.mechanism",
        "mechanisms.coil_mechanism",
        "mechanisms.latch",
        "mechanisms.knock_down",
        "coils.holds",
    }

    def loaded(table):
        text = json.dumps(table._run.table)
        modules = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True)
        return {name for name in names if f"backbox.{name}" in modules.stdout.split()}

    assert (loaded(HandPlayed()), loaded(Mechanised())) == (set(), names)
