"""The board and the doctor mean the same by chatter and by dead."""

import random
from dataclasses import replace
from itertools import accumulate
from math import comb

import pytest

from backbox.game.switch_watch import is_beyond_chance, is_dead
from backbox_host import replay
from backbox_host.diagnostics.doctor.chatter import Chatter
from backbox_host.diagnostics.doctor.dead_switches import Silence
from backbox_host.machine.compiler import compile_machine
from host.diagnostics.doctor.fault_campaign import DEMO
from support.hand_played import HandPlayed, game_file

# The shortest and longest time from one closure to the next, in ms.
PACES = [(12, 29), (25, 120), (100, 100), (150, 250), (300, 450), (400, 900)]


def doctor_hears_chatter(switch, times_ms):
    check = Chatter(DEMO, compile_machine(DEMO)["switches"]["chatter"], False, True)
    for ms in times_ms:
        check.changed(1000 * ms, switch, True)
    check.hits = {switch: len(times_ms)}
    return bool(list(check.findings(0)))


@pytest.mark.parametrize("switch", ["lane_f", "left_sling", "left_button", "tilt_bob", "spinner_switch", "coin_slot"])
def test_they_agree_on_chatter_at_every_pace(switch, tmp_path):
    rng, verdicts = random.Random(switch), []
    for shortest, longest in PACES:
        for count in (6, 14, 20, 60):
            least = 24 if switch == "coin_slot" else 0  # its debounce is long
            periods = (max(least, rng.randint(shortest, longest)) for _ in range(count))
            times_ms = list(accumulate(periods, initial=1000))
            rows = "".join(f"{ms},{switch},closed\n{ms + 2},{switch},open\n" for ms in times_ms)
            (path := tmp_path / "trace.csv").write_text(f"time_ms,switch,state\n{rows}")
            on_board = any(fault["code"] == "chatter" for fault in replay(path, DEMO)["faults"])
            assert doctor_hears_chatter(switch, times_ms) == on_board, (shortest, count)
            verdicts.append(on_board)
    assert set(verdicts) == {False, True}


@pytest.mark.parametrize(("period_ms", "count", "chatters"), [(500, 99, False), (100, 17, False), (100, 18, True)])
def test_a_lane_may_have_14_hits_beyond_two_a_second(period_ms, count, chatters):
    assert doctor_hears_chatter("lane_f", range(1000, 1000 + count * period_ms, period_ms)) == chatters


@pytest.mark.parametrize(("past", "dead_after"), [([1] * 9, 9), ([0, 1] * 9, 27), ([], 90)])
def test_they_call_a_switch_dead_at_the_same_ball(past, dead_after):
    machine = game_file(extra="free_play = true\nballs_per_game = 9")
    table, silence = HandPlayed(machine), Silence(replace(machine, kickers={}), False, ["sling"])
    for ball, is_hit in enumerate(past + [0] * dead_after):
        by_doctor = [finding.device for finding in silence.findings(0) if finding.code == "dead"]
        assert (("dead", "sling") in table.faults, by_doctor) == (False, []), ball
        if not ball % 9:
            table.advance(25_000)
            table.hit("start")
        table.play_a_ball()
        if is_hit:
            table.hit("sling")
        table.drain()
        for switch in ("lane", "target", *["sling"] * is_hit):
            silence.changed(1 + 10_000_000 * ball, switch, True)
            silence.changed(2 + 10_000_000 * ball, switch, False)
    assert ("dead", "sling") in table.faults
    assert [finding.device for finding in silence.findings(0) if finding.code == "dead"] == ["sling"]


@pytest.mark.parametrize(("percent", "balls"), [(100, 9), (85, 9), (50, 24), (5, 90)])
def test_a_long_past_takes_longer_odds(percent, balls):
    for before in (1000, 1_000_000):
        assert next(after for after in range(99) if is_dead(before * percent // 100, before, after)) == balls


def test_whole_numbers_give_the_odds_to_within_a_ball():
    for before in range(5, 100, 7):
        for hit in range(before // 2 + 1, before + 1):
            exact = next(n for n in range(999) if comb(before + n, hit) > 10_000 * comb(before, hit))
            rounded = next(n for n in range(999) if is_beyond_chance(hit, before, n, 10_000))
            assert exact - 1 <= rounded <= exact
