from itertools import pairwise

import pytest

from backbox_host import InputError, replay
from support.hand_played import HandPlayed, playing
from support.three_eras import eras_file


def with_rules(folder, body, *replacements, extra=""):
    (folder / "r.py").write_text("def setup(game):\n" + "".join(f"    {line}\n" for line in body.splitlines()))
    return eras_file(*replacements, game='max_players = 2\nrules = "r.py"\n', extra=extra, path=folder / "m.toml")


def test_music_lasts_the_ball_and_an_effect_its_own_time():
    table = playing(eras_file())
    assert table.sounds == ["theme", "ding"]
    table.advance(200)
    assert table.sounds == ["theme"]
    table.drain()
    table.hit("target")
    assert table.sounds == []


def test_the_music_is_down_for_as_long_as_an_effect_asks():
    table = playing(eras_file())
    table.hit("a")
    table.advance(200)
    table.hit("a")  # which starts it again
    table.advance(240)
    assert (table._machine.sounds.duck_db, table.sounds) == (12, ["theme", "shout"])
    table.advance(20)
    assert (table._machine.sounds.duck_db, table.sounds) == (0, ["theme"])


def test_one_voice_goes_to_the_latest_effect_unless_the_last_matters_more():
    table = playing(eras_file(extra='[sound_board]\nkind = "dfplayer"'))
    table.hit("a")
    assert table.sounds == ["theme", "shout"]
    table.hit("target")
    assert table.sounds == ["theme", "shout"]
    table.advance(300)
    table.hit("target")
    assert table.sounds == ["theme", "ding"]


def test_a_fourteenth_effect_ends_the_oldest_of_the_least_important(tmp_path):
    rows = "".join(f"[sounds.s{n}]\ntrack = {10 + n}\npriority = {int(n < 2)}\n" for n in range(14))
    table = playing(
        with_rules(tmp_path, 'game.on("b.hit", lambda: [game.sound("s%d" % n) for n in range(14)])', extra=rows)
    )
    table.advance(200)
    table.hit("b")
    assert table.sounds == ["theme", "s0", "s1", *(f"s{n}" for n in range(3, 14))]
    assert -12 in table._machine.sounds.orders


def test_a_modes_music_lies_over_the_theme_and_goes_with_the_mode(tmp_path):
    rules = 'mode = game.mode("m", seconds=1)\nmode.sound("rush")\ngame.on("b.hit", mode.start)\n'
    table = playing(with_rules(tmp_path, rules + 'game.on("d1.hit", lambda: game.sound("theme"))'))
    for switch in ("b", "d1"):
        table.hit(switch)
        assert table.sounds[0] == "rush"
    table.advance(1000)
    assert table.sounds == ["theme"]


def test_the_rules_and_awards_play_and_stop_sounds_and_a_games_end_stops_its_music(tmp_path):
    rules = 'game.on("b.hit", lambda: game.sound("rush"))\ngame.on("d2.hit", lambda: game.stop_sound("rush"))'
    table = playing(with_rules(tmp_path, rules, extra='[awards]\none = { on = "d1.hit", sound = "theme" }'))
    table.advance(200)
    heard = []
    for switch in ("b", "d2", "b", "slam"):
        table.hit(switch)
        heard += table.sounds[:1]
    assert heard == ["rush", "theme", "rush"]


def test_the_first_sound_can_be_an_awards():
    table = playing(eras_file(extra='[awards]\none = { on = "b.hit", sound = "theme" }'))
    table._machine.sounds.stop(0)
    table.hit("b")
    assert "theme" in table.sounds


@pytest.mark.parametrize("name", ['"dig"', '"ding shout"', '""', "3"])
def test_an_unknown_sound_is_the_rules_fault(tmp_path, name):
    assert "there is no sound" in HandPlayed(with_rules(tmp_path, f"game.sound({name})")).rule_errors[0]


def test_a_shutdown_is_silent():
    table = playing(eras_file())
    table._machine.reflex.shut_down(2)
    table.hit("a")
    assert table.sounds == []


def test_a_replay_counts_each_sound(tmp_path):
    rows = [f"0,t{n},1" for n in (1, 2, 3)] + ["1000,coin,1", "1050,coin,0", "3000,start,1", "3050,start,0"]
    rows += ["3100,t3,0", "3300,lane,1", "5000,lane,0"]
    rows += [f"{6000 + 100 * n + 50 * (1 - on)},target,{on}" for n in range(3) for on in (1, 0)]
    (tmp_path / "t.csv").write_text("\n".join(["time_ms,switch,state", *rows, ""]))
    plays = {name: row["plays"] for name, row in replay(tmp_path / "t.csv", eras_file())["sounds"].items()}
    assert plays == {"theme": 1, "rush": 0, "ding": 3, "shout": 0}


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("sound_tx = 13", "no UART sends"),
        ("sound_tx = 8", "already used"),
        ("[sounds.x]\ntrack = 3", "'ding' has this track"),
        ("[sounds.x]\nms = 3", "nothing says what to play"),
        ("[sounds.x]\ntrack = 9\nmusic = true\nduck_db = 3", "only an effect"),
        ('[sounds.x]\ntrack = 9\non = "targt.hit"', "Did you mean 'target.hit'"),
        ('[awards.x]\non = "a.hit"\nsound = "dong"', "Did you mean 'ding'"),
    ],
)
def test_a_mistake_is_named(extra, said):
    with pytest.raises(InputError, match=said):
        eras_file(extra=extra)


def picks(order, members='"s0", "s1", "s2"'):
    rows = "".join(f"[sounds.s{n}]\ntrack = {10 + n}\nms = 50\n" for n in range(3))
    table = playing(eras_file(extra=f'{rows}[sounds.some]\npool = [{members}]\norder = "{order}"\non = "b.hit"\n'))
    heard = []
    for _ in range(90):
        table.hit("b")
        heard += [name for name in table.sounds if name in ("s0", "s1", "s2")]
        table.advance(200)
    assert len(heard) == 90
    return heard


def test_each_order_of_a_pool_keeps_its_promise():
    everyone = ["s0", "s1", "s2"]
    assert picks("in_turn") == everyone * 30
    shuffled = picks("shuffled")
    rounds = {tuple(shuffled[at : at + 3]) for at in range(0, 90, 3)}
    assert (len(rounds) > 3, {tuple(sorted(each)) for each in rounds}) == (True, {tuple(everyone)})
    for heard in (shuffled, picks("no_repeats")):
        assert (sorted(set(heard)), [a for a, b in pairwise(heard) if a == b]) == (everyone, [])
    weighted = picks("random", '"s0", "s0", "s0", "s1"')
    assert 10 < weighted.count("s1") < 36


def test_a_pool_of_music_plays_one_piece_and_stops_it(tmp_path):
    body = 'game.on("b.hit", lambda: game.sound("tunes"))\ngame.on("a.hit", lambda: game.stop_sound("tunes"))'
    extra = '[sounds.slow]\ntrack = 9\nmusic = true\n[sounds.tunes]\npool = ["rush", "slow"]\norder = "in_turn"\n'
    table, heard = playing(with_rules(tmp_path, body, extra=extra)), []
    for switch in "bba":
        table.hit(switch)
        heard.append(table.sounds[0])
    assert heard == ["rush", "slow", "theme"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ('pool = ["dong"]', "no sound 'dong'.*ding"),
        ('pool = ["some"]', "a pool too"),
        ("pool = []", "List 1 to 100"),
        ('pool = ["ding"]\nvolume = 0.5', "Give this key to each"),
        ('track = 9\norder = "in_turn"', "only a pool"),
        ("track = 9\nvolume = 50", "half is 0.5"),
    ],
)
def test_a_bad_pool_or_volume_is_refused(keys, why):
    with pytest.raises(InputError, match=why):
        eras_file(extra=f"[sounds.some]\n{keys}\n")
