"""The service menu's settings, audits, resets and buttons, worked as an operator would."""

import pytest

from backbox.game import audit_list, setting_list
from backbox.game.setting_table import definitions
from backbox_host import InputError
from support.hand_played import HandPlayed, game_file
from support.three_eras import eras_file

FOUR = ("escape", "down", "up", "enter")
SWITCHES = "".join(f'{name} = {{ input = "chain:{20 + at}", kind = "button" }}\n' for at, name in enumerate(FOUR))
KEYS = "".join(f'{name}_button = "{name}"\n' for name in FOUR)
PRICING = '[game.pricing]\nslots = [{ switch = "coin", value = 0.25 }]\nprices = [{ price = 0.50 }]\n'
NO_FLIPPERS = (
    ('left_flipper = { button = "left", coil = "left_coil" }\n', ""),
    ('right_flipper = { button = "right", coil = "right_coil" }\n', ""),
)


class Operated(HandPlayed):
    def __init__(self, keys="", *replacements, path="machine.toml"):
        super().__init__(game_file(("[coils]", SWITCHES + "[coils]"), *replacements, extra=KEYS + keys, path=path))

    @property
    def game(self):
        return self._machine.game

    def keys(self, *names):
        for name in names:
            self.hit(name)
        return self.display[1:]

    def find(self, item):
        for _ in range(80):
            if self.display[2] == item:
                return self.display[1:]
            self.hit("up")
        raise AssertionError(f"the list has no {item}")

    def open(self, *items):
        self.hit("enter")
        for item in items:
            self.find(item)
            self.hit("enter")

    def audit(self, name):
        return next(row[3:] for row in audit_list.rows(self.game) if row[0] == name)

    def finish_a_ball(self):
        self.play_a_ball()
        self.drain()
        self.advance(3000)


def test_the_machine_file_is_checked_against_the_ranges_of_the_menu():
    for name, least, most, shown, words in definitions():
        assert len(words) + 2 * name.endswith("_") <= 20
        if shown in ("number", "seconds", "percent") and name[-1] != "_" and name != "volume":
            no_save = ("ball_save_s = 0\n", "")
            assert HandPlayed(game_file(no_save, extra=f"{name} = {most}"))._machine.game.settings[name] == most
            for wrong in (least - 1, most + 1):
                with pytest.raises(InputError, match=f"from {least} to {most}"):
                    game_file(no_save, extra=f"{name} = {wrong}")


@pytest.mark.parametrize(("name", "value"), [("balls_per_game", 0), ("free_play", True), ("price_1", 30), ("no", 1)])
def test_a_wrong_value_is_refused(name, value):
    table = Operated(PRICING)
    assert name in setting_list.change(table.game, name, value)
    assert table.game.saved.data["settings"] == {}


def test_enter_keeps_a_setting_and_escape_leaves_it():
    table = Operated()
    table.open("SETTINGS", "balls_per_game")
    assert table.keys("up", "up") == ["Balls in a game", "balls_per_game", "5"]
    assert table.keys("escape")[2] == "3"
    assert table.keys("enter", "down", "enter")[2] == "2"
    assert table.keys("escape", "escape")[1:] == ["INSERT COIN", "CREDITS 0"]
    table.power_cycle()
    assert table.game.settings["balls_per_game"] == 2


def test_a_price_goes_in_coins_and_a_held_button_stops_at_the_end():
    table = Operated(PRICING)
    table.open("SETTINGS", "price_1")
    assert table.keys("up") == ["Price 1", "price_1", "$0.75"]
    table.hit("down", 2000)
    assert table.keys("enter", "escape", "escape", "coin")[2] == "CREDITS 1"


def test_a_replay_level_is_raised_lowered_and_turned_off():
    table = Operated("replay_scores = [195_000]\n")
    table.open("SETTINGS", "replay_1")
    assert [table.keys(key)[2] for key in ("up", "up", "down", "down")] == ["200,000", "250,000", "200,000", "190,000"]
    table.hit("down", 4000)
    assert table.keys("enter")[2] == "OFF"
    assert table.keys("enter", "up")[2] == "195,000"


def test_with_no_flipper_buttons_start_lowers_and_a_long_press_keeps():
    table = Operated("", *NO_FLIPPERS)
    table.open("SETTINGS")
    table.find("match_percent")
    assert table.keys("start", "service", "service", "service", "start")[2] == "2%"
    table.hit("service", 800)
    assert (table.game.settings["match_percent"], table.display[0].split()[0]) == (2, "SETTINGS")


def test_the_four_buttons_go_together():
    with pytest.raises(InputError, match="Add down_button, up_button, enter_button"):
        game_file(("[coils]", SWITCHES + "[coils]"), extra='escape_button = "escape"')


@pytest.mark.parametrize("keys", ["", 'service_credit_switch = "escape"\n'])
def test_a_service_credit_comes_from_escape_or_the_menu_but_not_from_leaving_it(keys):
    table = Operated(keys)
    table.hit("escape")
    table.open("UTILITIES", "ADD SERVICE CREDIT")
    assert table.keys("escape", "escape")[2] == "CREDITS 2"
    assert (table.audit("service_credits"), table.audit("coins")) == ((2, 2), (0, 0))


@pytest.mark.parametrize(
    ("item", "cleared"),
    [("CLEAR CREDITS", 0), ("CLEAR AUDITS", 1), ("CLEAR HIGH SCORES", 2), ("FACTORY SETTINGS", 3)],
)
def test_each_reset_asks_first_and_clears_only_its_own(item, cleared):
    def kept():
        data = table.game.saved.data
        return [data["credits"], table.audit("coins")[0], len(data["high_scores"]), len(data["settings"])]

    table = Operated()
    table.game.saved.data["high_scores"].append(["ABC", 5])
    table.game.saved.data["settings"]["tilt_warnings"] = 5
    table.hit("coin")
    table.open("UTILITIES", item)
    table.keys("enter", "enter", "up", "escape")
    assert kept() == [1, 1, 1, 1]
    table.keys("enter", "up", "enter")
    table.power_cycle()
    assert kept() == [int(at != cleared) for at in range(4)]


def test_earnings_are_kept_for_life_through_two_clearings():
    table = Operated(PRICING)
    for _ in range(2):
        table.keys("coin", "coin")
        table.game.saved.count("ramps")
        table.open("UTILITIES", "CLEAR AUDITS", "YES")
        table.keys("escape", "escape")
    table.hit("coin")
    table.power_cycle()
    table.open("AUDITS")
    assert table.display[1:] == ["For life $1.25", "Earnings", "$0.25"]
    assert table.keys("up") == ["For life $1.25", "Earnings, slot 1", "$0.25"]
    assert "ramps" not in table.game.saved.data["audits"]
    for name in ("big_loops", "ramps", "ramps"):
        table.game.saved.count(name)
    table.keys("escape", "enter")
    assert (table.find("Big loops")[2], table.keys("up")[1:], table.keys("up")[1]) == ("1", ["Ramps", "2"], "left")
    assert table.find("enter") == ["Hits for life", "enter", str(table.game.records.lifetime_hits()[-1])]


def test_averages_leave_out_the_open_door_and_games_from_before_there_were_times():
    table = Operated("balls_per_game = 2\ninitials = false\n")
    table.game.saved.data["audits"].update(started=500, ball_started=1500)
    table.start()
    for seconds in (3, 9):
        table.play_a_ball()
        table.hit("door", 5000)
        table.advance(1000 * seconds)
        table.drain()
        table.advance(2000)
    table.advance(1000)
    assert table.ball == 0
    assert table.audit("average_ball_s")[0] == 8  # with 2 s to serve, plunge and drain
    assert table.audit("average_game_s")[0] == 16
    assert [audit_list.text(table.game, "time", each) for each in (16, 75, 3675)] == ["0:16", "1:15", "1:01:15"]


def test_an_outlane_counts_only_the_ball_that_drains_by_it():
    table = Operated('outlanes = ["a", "b"]\n')
    table.start()
    for switches, wait_ms in ((["a"], 0), (["a", "b"], 0), (["a"], 6000)):
        table.play_a_ball()
        table.keys(*switches)
        table.advance(wait_ms)
        table.drain()
    assert (table.audit("drains_a")[0], table.audit("drains_b")[0]) == (1, 1)


@pytest.mark.parametrize(
    ("settings", "credits", "ball"),
    [
        ({}, 2, 0),
        ({"tournament": 1}, 0, 0),
        ({"replay_extra_ball": 1}, 0, 1),
        ({"replay_extra_ball": 1, "most_extra_balls": 0}, 1, 0),
    ],
)
def test_an_operator_turns_on_a_replay_and_the_match(settings, credits, ball):
    table = Operated("balls_per_game = 1\ninitials = false\n")
    for name, value in {"replay_2": 100, "match_percent": 100, **settings}.items():
        assert setting_list.change(table.game, name, value) == ""
    table.start()
    table.finish_a_ball()
    assert (table.credits, table.ball) == (credits, ball)


DRAWS = """
def setup(game):
    def draw():
        for _ in range(game.player.number):
            game.random(3)
        game.player.vars["drawn"] = [game.random(1000) for _ in range(4)]

    game.on("game.started", lambda: game.random(1000))
    game.on("game.ball_started", draw)
    game.on("saucer.entered", lambda: game.lock("saucer"))
"""


@pytest.mark.parametrize("tournament", [True, False])
def test_a_tournament_gives_each_player_the_same_draws_and_no_other_players_lock(tournament, tmp_path):
    (tmp_path / "rules.py").write_text(DRAWS)
    table = Operated(f'rules = "rules.py"\ntournament = {str(tournament).lower()}\n', path=tmp_path / "machine.toml")
    table.start(2)
    table.play_a_ball()
    table.press("hole")
    table.play_a_ball()
    assert table.game.rules.locked("saucer") == 1
    table.drain()
    assert table.game.rules.locked("saucer") == (not tournament)
    if tournament:
        table.release("hole")
        table.advance(1500)
        table.drain()
    table.advance(3000)
    first, second = (player.vars["drawn"] for player in table.game.play.players)
    assert (first == second, len(set(first))) == (tournament, 4)


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_switch_that_is_worked_in_the_switch_test_does_nothing_else(in_a_game):
    table = Operated('[kickbacks]\nrescue = { switch = "out", coil = "out_coil", at_ball_start = true }\n')
    if in_a_game:
        table.start()
        table.play_a_ball()

    def all_else():
        fired = [table.pulses(coil) for coil in table._machine.coils.names]
        return table.credits, dict(table.game.saved.data["audits"]), table.ball, table.game.play.scores(), fired

    table.open("SWITCH TEST")
    before = all_else()
    for switch in ("coin", "bob", "slam", "start", "left", "hole", "lane", "t3", "jam", "d1", "sling", "out", "target"):
        was_on = switch == "t3" and not in_a_game
        (table.release if was_on else table.press)(switch)
        table.advance(1000)
        assert table.display[2] == switch
        (table.press if was_on else table.release)(switch)
        table.advance(100)
    table.keys("escape", "escape")
    table.advance(3000)
    assert (all_else(), table.faults) == (before, [])
    table.keys(*["target"] if in_a_game else ["coin", "start"])
    assert (table.ball, table.game.play.scores()) == (1, [200 * in_a_game])


@pytest.mark.parametrize("on", [0, 1])
def test_attract_sound(on):
    table = HandPlayed(eras_file())
    game = table._machine.game
    setting_list.change(game, "attract_sound", on)
    sounds = table._machine.sounds
    for sound in range(len(sounds.test_names())):
        sounds.play(sound)
    assert (bool(sounds.effects), sounds.music >= 0) == (on, on)
    sounds.test(-1)
    effect = next(name for name in sounds.test_names() if sounds._ms[sounds.find(name)])
    game.rules.on("game.coin", lambda: game.rules.sound(effect))
    table.hit("coin")
    assert effect in table.sounds
