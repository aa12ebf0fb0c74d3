"""No handler runs inside another, and a chain of events has an end."""

from backbox.core.bus import Bus
from support.hand_played import HandPlayed, game_file


def test_an_event_that_a_handler_posts_waits_its_turn_and_later_waits_for_all():
    bus, heard = Bus(0), []
    bus.on("a", "go", lambda: (bus.post("b", "go"), bus.later(lambda: heard.append("later")), heard.append("a1")))
    bus.on("a", "go", lambda: heard.append("a2"))
    bus.on("b", "go", lambda: (bus.post("c", "go"), heard.append("b")))
    bus.on("c", "go", lambda: heard.append("c"))
    bus.post("a", "go")
    assert heard == ["a1", "a2", "b", "c", "later"]


def test_two_awards_that_give_each_other_are_a_fault():
    awards = '[awards]\none = { on = "game.extra_ball" }\ntwo = { on = "one.awarded", extra_ball = true }\n'
    table = HandPlayed(game_file(extra=awards + 'go = { on = "a.hit", extra_ball = true }'))
    table.start()
    table.play_a_ball()
    table.hit("a")
    assert (table._machine.game.play.player.extra_balls, table.faults) == (3, [("endless_chain", "game")])


def test_a_chain_that_only_fans_out_ends_too():
    bus, heard = Bus(0), []
    for number in range(30):
        for _ in range(3):
            bus.on(str(number), "go", lambda number=number: (heard.append(number), bus.post(str(number + 1), "go")))
    bus.post("0", "go")
    assert (len(heard) < 1000, bus.faults[0].code) == (True, "endless_chain")


def test_what_a_rule_adds_as_the_ball_ends_is_paid_to_that_player(tmp_path):
    (tmp_path / "r.py").write_text("""
def setup(game):
    mode = game.mode("m")
    game.on("game.ball_started", mode.start)
    game.on("m.stopped", lambda: (game.bonus(7), game.score(1000)))
""")
    table = HandPlayed(game_file(extra='rules = "r.py"', path=tmp_path / "m.toml"))
    table.start(2)
    table.play_a_ball()
    table.drain()
    table.advance(3000)
    assert table.scores == [1107, 0]
