"""Handlers are heard by priority, and an event is blocked by the modes that were running when it began."""

from itertools import permutations

import pytest

from support.hand_played import game_file, playing

MODES = """
low = game.mode("low", priority=1, lasts="game")
high = game.mode("high", seconds=5, priority=2, blocks=True)
game.on("game.ball_started", lambda: (low.start(), high.start()))
def digit(n): return lambda: game.score(9 * game.player.score + n)
"""


@pytest.fixture
def scores(tmp_path):
    """What `play` adds to the score, for every order of the `lines`."""

    def for_each_order(lines, play=lambda table: table.hit("d1"), first=MODES):
        found = set()
        for order in permutations(lines):
            body = "\n".join([first, *order]).replace("\n", "\n    ")
            (tmp_path / "rules.py").write_text(f"def setup(game):\n    {body}\n")
            table = playing(
                game_file(("target_points = 5, ", ""), extra='rules = "rules.py"', path=tmp_path / "m.toml")
            )
            table._machine.tally.points = 0
            play(table)
            assert table.rule_errors == []
            found.add(table.scores[0])
        return found

    return for_each_order


def pays(mode, event, points=100):
    return f'{mode}.on("{event}", lambda: game.score({points}))'


@pytest.mark.parametrize("event", ["d1.hit", "bank.down"])
def test_a_mode_that_stops_itself_still_blocks_that_hit(scores, event):
    stops = 'high.on("d1.hit", lambda: (game.score(5000), high.stop()))'
    assert scores([pays("low", event), stops]) == {5000}
    assert scores([pays("low", "d1.released"), stops]) == {5100}


def test_a_mode_does_not_block_the_hit_that_starts_it(scores):
    def play(table):
        table.advance(5000)
        table.hit("d1")

    lines = [pays("low", "d1.hit"), 'low.on("d1.hit", high.start)', pays("low", "d1.released", 7)]
    assert scores(lines, play) == {100}


@pytest.mark.parametrize("event", ["d1.hit", "bank.down"])
def test_handlers_are_heard_from_the_highest_priority_down(scores, event):
    first = (
        MODES.replace(", blocks=True", "") + 'under = game.mode("under", priority=-1, lasts="always"); under.start()'
    )
    lines = [f'{mode}.on("{event}", digit({n}))' for n, mode in enumerate(("high", "low", "game", "under"), 1)]
    assert scores(lines, first=first) == {1234}


def test_handlers_of_one_priority_are_heard_as_they_were_added(scores):
    first = MODES + 'game.on("d1.hit", digit(3))\nhigh.on("d1.hit", digit(1))\ngame.on("d1.hit", digit(4))'
    assert scores(['high.on("d1.hit", digit(2))'], first=first) == {1234}


@pytest.mark.parametrize("event", ["high.stopped", "rules.next"])
def test_an_event_that_follows_from_the_stop_is_not_blocked(scores, event):
    lines = ['game.on("d1.hit", high.stop)', 'game.on("d1.hit", lambda: game.post("next"))', pays("low", event)]
    assert scores(lines) == {100}


def test_a_mode_whose_time_is_up_blocks_no_more(scores):
    def play(table):
        table.hit("sling")
        table.advance(5000)
        table.hit("d1")

    assert scores([pays("low", "sling.hit", 7), pays("low", "d1.hit")], play) == {100}


def test_a_mode_that_stops_with_the_ball_does_not_block_the_balls_end(scores):
    first = MODES.replace("high.start()", "None")
    late = 'late = game.mode("late", priority=3, blocks=True); game.on("game.ball_started", late.start)'
    lines = [pays("low", "game.ball_ended"), late + "; " + pays("late", "game.ball_ended", 7)]
    assert scores(lines, lambda table: table.drain(), first) == {100}


def waits(mode, then, start="sling.hit"):
    return f'async def {mode}s():\n    await game.wait_for("d1.hit")\n    {then}\n{mode}.on("{start}", {mode}s)'


def sling_and_target(table):
    table.hit("sling")
    table.hit("d1")


def test_a_sequence_is_woken_at_its_modes_priority(scores):
    lines = [waits("high", "digit(1)()"), waits("low", "digit(2)()"), 'game.on("d1.hit", digit(3))']
    assert scores(lines, sling_and_target, MODES.replace(", blocks=True", "")) == {123}


def test_a_sequence_is_blocked_as_a_handler_is(scores):
    lines = [waits("high", "high.stop()"), waits("low", "game.score(7); await game.wait(1); game.score(100)")]
    assert scores(lines, sling_and_target) == {100}


@pytest.mark.parametrize("mode", ["game", "high"])
def test_a_sequence_is_not_woken_by_the_hit_that_started_it(scores, mode):
    def play(table):
        for _ in range(3):
            table.hit("d1")

    assert scores([waits(mode, "game.score(1)", "d1.hit")], play) == {2}
