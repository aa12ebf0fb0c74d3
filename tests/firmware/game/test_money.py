"""Slots, prices, part credits and service credits. Money that was taken is never lost."""

import json
import random

import pytest

from backbox.game.pricing import bonus, tiers_of
from backbox_host import InputError
from backbox_host.machine.compiler import machine_json
from backbox_host.machine.reader import machine_from_document
from support.hand_played import HandPlayed, game_file
from support.three_eras import eras_file

DOOR = (
    "[coils]",
    'dollar = { input = "chain:20", kind = "coin" }\nescape = { input = "chain:21", kind = "button" }\n[coils]',
)
PRICING = """
[game.pricing]
slots = [{ switch = "dollar", value = 1 }, { switch = "coin", value = 0.25 }]
prices = [{ price = 0.50 }, { price = 2, credits = 5 }]
"""


def priced(keys="", pricing=PRICING):
    return game_file(DOOR, extra=f'service_credit_switch = "escape"\n{keys}\n{pricing}')


def plain(coins_per_credit, keys=""):
    return priced(f"coins_per_credit = {coins_per_credit}\n{keys}", "")


def game(table):
    return table._machine.game


def audits(table, *names):
    return [game(table).saved.data["audits"].get(name, 0) for name in names]


def line_after(table, *switches):
    for switch in switches:
        table.hit(switch)
    return next(line.strip() for line in table.display if "CREDITS" in line or "FREE" in line)


def pulse(table, on_ms, off_ms):
    table.press("coin")
    table.advance(on_ms)
    table.release("coin")
    table.advance(off_ms)


def games_left(table):
    till, count = game(table).till, 0
    while till.can_pay():
        count += till.pay()
    return count


@pytest.mark.parametrize(("pulses", "on_ms", "off_ms"), [(20, 50, 50), (80, 30, 30), (80, 50, 300), (80, 25, 100)])
def test_a_note_is_no_chatter(pulses, on_ms, off_ms):
    table = HandPlayed(plain(4))
    for _ in range(pulses):
        pulse(table, on_ms, off_ms)
    assert (line_after(table), table.faults) == (f"CREDITS {pulses // 4}", [])


def test_a_coin_switch_that_closes_at_an_uneven_pace_chatters():
    table, rng = HandPlayed(), random.Random(1)
    for _ in range(40):
        pulse(table, rng.randint(2, 10), rng.randint(25, 110))
    assert table.faults == [("chatter", "coin")]


def test_part_credits_show():
    table = HandPlayed(plain(4))
    lines = [line_after(table, "coin").removeprefix("CREDITS ") for _ in range(5)]
    assert lines == ["1/4", "1/2", "3/4", "1", "1 1/4"]
    table.hit("start")
    assert line_after(table, "coin") == "CREDITS 1/2"


def test_a_part_credit_takes_turns_on_the_status_display():
    table, seen = HandPlayed(eras_file(("ball_save_s = 0", "coins_per_credit = 4"))), set()
    for _ in range(7):
        table.hit("coin")
    for _ in range(6):
        table.advance(500)
        seen.add(list(table.segments.values())[-1])
    assert seen == {"1", "3/4"}


@pytest.mark.parametrize(
    ("coins", "credits"),
    [("q", "1/2"), ("d", "2"), ("dd", "5"), ("q" * 7, "3 1/2"), ("q" * 8, "5"), ("qqqdd", "6 1/2"), ("dddd", "10")],
)
def test_slots_have_values_and_prices_have_tiers(coins, credits):
    table = HandPlayed(priced())
    assert line_after(table, *({"q": "coin", "d": "dollar"}[coin] for coin in coins)) == f"CREDITS {credits}"
    quarters, dollars = coins.count("q"), coins.count("d")
    assert audits(table, "coins", "coins_1", "coins_2") == [len(coins), quarters, dollars]
    earned = [25 * quarters, 100 * dollars]
    assert audits(table, "earnings_1", "earnings_2", "earnings") == [*earned, sum(earned)]


def test_a_tier_counts_through_a_power_cut_but_not_through_a_start():
    table = HandPlayed(priced())
    table.hit("dollar")
    table.power_cycle()
    assert line_after(table, "dollar", "dollar", "start", "dollar") == "CREDITS 8"
    assert line_after(table, "dollar") == "CREDITS 11"


def test_no_coin_takes_a_bonus_away_whatever_the_operator_sets():
    rng = random.Random(2)
    for _ in range(300):
        tiers = tiers_of([(rng.randint(1, 6), 1)] + [(rng.randint(1, 30), rng.randint(0, 15)) for _ in range(3)])
        bonuses = [bonus(amount, tiers) for amount in range(70)]
        assert bonuses == sorted(bonuses)


def test_money_beyond_the_most_credits_waits_through_a_power_cut_and_a_rise_in_price():
    table = HandPlayed(priced("most_credits = 2"))
    assert line_after(table, "dollar", "dollar", "coin") == "CREDITS 2 1/2"
    assert not game(table).takes_coins()
    table.power_cycle()
    game(table).saved.data["settings"]["price_1"] = 100
    assert (games_left(table), game(table).till.text()) == (5, "CREDITS 1/4")


def test_money_that_comes_in_free_play_is_kept():
    table = HandPlayed(priced("free_play = true"))
    assert line_after(table, "dollar", "coin") == "FREE PLAY"
    table.hit("start")
    game(table).saved.data["settings"]["free_play"] = 0
    assert (game(table).till.text(), audits(table, "free_games", "paid_games")) == ("CREDITS 2 1/2", [1, 0])


def test_coins_from_before_there_were_prices_are_kept():
    table = HandPlayed(priced())
    game(table).saved.data["coins"] = 3
    assert line_after(table, "coin") == "CREDITS 2"


def test_a_service_credit_is_no_earning_and_its_game_is_free():
    table = HandPlayed(priced())
    assert line_after(table, "escape", "coin", "coin") == "CREDITS 2"
    table.hit("start")
    table.hit("start")
    names = "service_credits", "earnings", "free_games", "paid_games"
    assert audits(table, *names) == [1, 50, 1, 1]
    game(table).till.refund()
    assert audits(table, *names) == [1, 50, 1, 0]
    game(table).till.refund()
    assert (table.credits, audits(table, *names)) == (2, [1, 50, 0, 0])


def test_clearing_takes_every_kind_of_credit_and_leaves_the_earnings():
    table = HandPlayed(priced("most_credits = 1"))
    line_after(table, "dollar", "coin", "escape")
    game(table).till.clear()
    table._run.wake()
    table.advance(100)
    table.power_cycle()
    assert (line_after(table), audits(table, "earnings")) == ("CREDITS 0", [125])
    assert (line_after(table, "dollar"), games_left(table), audits(table, "paid_games")) == ("CREDITS 1", 2, [2])


def test_the_copy_that_a_board_hands_out_has_the_prices():
    machine = priced()
    assert machine_from_document(json.loads(machine_json(machine)), "").game == machine.game


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('{ switch = "dollar", value = 1 }, ', "", "the coin slot 'dollar' has no value"),
        ('"dollar"', '"target"', "'target' is no coin slot"),
        ('"dollar"', '"coin"', "'coin' is there twice"),
        ('"dollar"', '"dolar"', "Did you mean 'dollar'"),
        ("0.25", "0.255", "more than 2 decimals"),
        ("value = 1 ", "value = 5000 ", "5000 is too much"),
        ("price = 0.50", "price = 0.001", "more than 2 decimals"),
        ("price = 0.50", "price = 0.50, credits = 2", "that of one credit"),
        ("price = 2", "price = 0.5", "from the lowest up"),
        ("credits = 5", "credits = 3", "the lower prices give more"),
        ("{ price = 0.50 }, { price = 2, credits = 5 }", "", "give 1 to 6 prices"),
        ("prices =", 'currency = "\u20ac"\nprices =', "cannot show that sign"),
        ("[game.pricing]", "coins_per_credit = 2\n[game.pricing]", "sets the price"),
    ],
)
def test_mistakes_in_pricing(old, new, message):
    with pytest.raises(InputError, match=rf"machine.toml:\d+: .*{message}"):
        priced(pricing=PRICING.replace(old, new))


@pytest.mark.parametrize(("switch", "message"), [("coin", "Give it kind"), ("start", "has another job")])
def test_a_player_cannot_reach_the_service_credit_switch(switch, message):
    with pytest.raises(InputError, match=message):
        game_file(extra=f'service_credit_switch = "{switch}"')


def test_the_second_ball_ends_the_count_towards_a_tier():
    table = HandPlayed(priced())
    for switch in ("dollar", "start", "dollar"):
        table.hit(switch)
    table.serve()
    table.plunge()
    table.drain()
    table.serve()
    assert (table.ball, line_after(table, "dollar")) == (2, "CREDITS 5")
