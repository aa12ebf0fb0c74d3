"""No display shows a wrong number, however large the score."""

import random
import re

import pytest

from backbox.core.screen import centred, grouped, short
from support.hand_played import HandPlayed, playing
from support.three_eras import eras_file

SCORES = [10**12, 12_345_678_901_234, 10**15 - 1, 1_234_567_890_123_456, 987 * 10**30]


def stands_for(word, number):
    """Whether `word` is the number, or its first digits and their right scale."""
    head, unit, power = re.fullmatch(r"(-?\d+)(?:([KMBT])|E(\d+))?", word.replace(",", "")).groups()
    cut = 3 * " KMBT".index(unit) if unit else int(power or 0)
    return str(number).startswith(head) and len(head) + cut == len(str(number))


def test_every_number_fits_every_width_and_is_right():
    rng = random.Random(1)
    for digits in range(1, 60):
        for number in (10 ** (digits - 1), 10**digits - 1, rng.randrange(10**digits), -rng.randrange(10**digits)):
            for width in range(4 + (number < -(10**9)), 21):
                for text in (short(number, width), short(number, width, "KM"), grouped(number, width)):
                    assert (len(text) <= width, stands_for(text, number)) == (True, True), (number, text)
    assert [short(n) for n in (9999, 10_000, 10**12, 10**15, 10**200)] == ["9999", "10K", "1T", "1E15", "?"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("JACKPOT 1,234,567,890,123", "JACKPOT 1234567890K"),
        ("JACKPOT 123,456,789,012", "JACKPOT 123456789012"),
        ("SUPER DUPER JACKPOT 5000", "SUPER DUPER JACKPOT"),
        ("SUPER DUPER PRIZE 5000000000", "SUPER DUPER PRIZE 5B"),
        ("SUPER DUPER PRIZE 50000000000", "SUPER DUPER PRIZE"),
        ("JACKPOT=1,234,567,890,123", "JACKPOT="),
        ("A LINE THAT IS MUCH TOO LONG", "A LINE THAT IS MUCH"),
    ],
)
def test_a_long_line_is_never_cut_in_a_number(text, shown):
    assert centred(text).strip() == shown


@pytest.mark.parametrize("score", SCORES)
def test_each_page_of_a_game_has_the_score_and_all_its_words(score):
    def page(first_word):
        for _ in range(40):
            lines = table._machine.screen.lines()
            assert max(map(len, lines)) <= 20
            if any(line.strip().startswith(first_word) for line in lines):
                return [line.split() for line in lines]
            table.advance(500)
        raise AssertionError(first_word)

    table = HandPlayed()
    game = table._machine.game
    table.start(4)
    table.play_a_ball()
    for player in game.play.players:
        player.points = score
    _, (own,), _, four = page("PLAYER")
    assert [stands_for(word, score) for word in [own, *four]] == [True] * 5
    game.play.player.points, game.play.player.bonus, game.play.player.multiplier = 0, score, 10
    table.drain()
    _, bonus, times = page("BONUS")[2]
    assert (stands_for(bonus, score), times) == (True, "X10")
    game.play.players[0].points = score
    game.play.end()
    assert stands_for(page("HIGH SCORE")[1][0], score)
    for _ in range(12):
        table.hit("start")
    assert [(*row[:2], stands_for(row[2], score)) for row in page("PLAYER 4")] == [("PLAYER", n, True) for n in "1234"]
    assert [(row[1], stands_for(row[2], score)) for row in page("4.")] == [("AAA", True)] * 4


@pytest.mark.parametrize("score", [1_000_340, *SCORES])
def test_segment_displays_shorten_a_score_and_never_split_a_number(score):
    table = playing(eras_file())
    table._machine.tally.points = score
    assert stands_for(table.segments["first"], score)
    assert "B" not in table.segments["first"]
    table._machine.screen.message(f"BONUS {score:,}")
    assert (table.segments["first"], stands_for(table.segments["second"], score)) == ("BONUS", True)
