"""Groups of lights, and shows that are played by name, with parameters and a speed."""

import pytest

from backbox_host import InputError
from support.hand_played import game_file, playing

RED, GREEN = 0xFF0000, 0x00FF00
LIGHTS = '[lights]\nl0 = { led = 1 }\nl1 = { led = 2, colour = "green" }\nl2 = { led = 3 }'
SHOWS = """
[light_groups]
pair = { lights = ["l0", "l1"] }
[shows.wink]
parameters = { light = "l0", colour = "red" }
steps = [{ ms = 1000, lights = { "{light}" = "{colour}" } }, { ms = 1000, lights = { "{light}" = "off" } }]
[shows.plain]
steps = [{ ms = 1000, lights = { pair = "red", l1 = "green" } }, { ms = 1000, lights = { l2 = "red" } }]
[shows.over]
overlay = true
steps = [
  { ms = 1000, lights = { l0 = ["#fe0000", 2000] } },
  { ms = 1000, lights = { l2 = "red" }, post = ["halfway"] },
  { ms = "hold", lights = { l2 = "clear" }, play = [{ show = "wink", parameters = { light = "l1" } }] },
]
"""


@pytest.fixture
def play(tmp_path):
    def make(*lines, shows=SHOWS):
        (tmp_path / "rules.py").write_text("\n    ".join(["def setup(game):", "pass", *lines]))
        return playing(game_file(("[lights]", LIGHTS), extra=f'rules = "rules.py"{shows}', path=tmp_path / "m"))

    return make


def colours(table):
    return [table.colour(name) for name in ("l0", "l1", "l2")]


def at_a(statement):
    return f'game.on("a.hit", lambda: {statement})'


@pytest.mark.parametrize(
    "statement",
    [
        'game.light("pair")',
        'game.flash("pair")',
        'game.shows.light("pair")',
        'game.shows.flash(["l0", "l1"])',
        '(mode.start(), mode.light("pair"))',
        'game.show([(500, {"l1": "green", "pair": "white"})]).play()',
        'game.shows.play("wink", light="pair", colour="on")',
    ],
)
def test_a_group_stands_for_its_lights_each_in_its_own_colour(play, statement):
    table = play('mode = game.mode("m")', at_a(statement))
    table.hit("a", 10)
    assert colours(table) == [0xFFFFFF, GREEN, 0]


def test_a_device_of_the_machine_file_lights_a_group(play):
    table = play(shows=SHOWS + '[awards]\nx = { on = "a.hit", flash = "pair" }')
    table.hit("a", 10)
    assert colours(table) == [0xFFFFFF, GREEN, 0]


def test_speed_and_times_set_how_long_it_plays_and_it_says_when_it_is_over(play):
    table = play(
        at_a('game.shows.play("wink", times=2, speed=4, posts={"completed": "over", "looped": ["again"]})'),
        'game.on("rules.over", lambda: game.light("l2"))',
        'game.on("rules.again", lambda: game.light("l1"))',
    )
    table.hit("a", 60)
    seen = []
    for _ in range(5):
        seen.append(colours(table))
        table.advance(250)
    assert seen == [[RED, 0, 0], [0, 0, 0], [RED, GREEN, 0], [0, GREEN, 0], [0, GREEN, 0xFFFFFF]]


@pytest.mark.parametrize("statement", ['game.shows.play("plain", 0)', 'game.show("plain").play(0)'])
def test_a_plain_show_looks_the_same_however_it_is_played(play, statement):
    table = play('game.on("game.ball_started", lambda: game.light("l2"))', at_a(statement))
    table.hit("a", 500)
    for expected in ([RED, GREEN, 0], [RED, GREEN, RED], [RED, GREEN, 0]):
        assert colours(table) == expected
        table.advance(1000)


@pytest.mark.parametrize("statement", ['game.shows.play("over")', 'game.show("over").play()'])
def test_an_overlay_covers_only_what_it_has_set_and_its_fades_outlast_their_steps(play, statement):
    table = play(
        'game.on("game.ball_started", lambda: game.light("l2"))',
        'game.on("rules.halfway", lambda: game.light("l1"))',
        at_a(statement),
    )
    table.hit("a", 500)
    assert colours(table)[1:] == [0, 0xFFFFFF]
    table.advance(1000)
    assert colours(table)[1:] == [GREEN, RED]
    assert 0xB00000 < table.colour("l0") < 0xD00000
    table.advance(1000)
    assert colours(table) == [0xFE0000, RED, 0xFFFFFF]
    table.advance(5000)
    assert colours(table) == [0xFE0000, GREEN, 0xFFFFFF]


def test_a_modes_shows_and_lights_lie_at_its_priority_and_go_with_it(play):
    table = play(
        'mode = game.mode("m", priority=5)',
        at_a('(mode.start(), mode.shows.play("wink", 0), mode.shows.light("l1", "red"), game.shows.light("pair"))'),
        'game.on("b.hit", mode.stop)',
    )
    table.hit("a", 100)
    assert colours(table) == [RED, RED, 0]
    table.hit("b", 100)
    assert colours(table) == [0xFFFFFF, GREEN, 0]


def test_a_manual_show_moves_only_when_it_is_told(play):
    table = play(
        at_a('game.shows.play("wink", 0, manual=True)'), 'game.on("b.hit", lambda: game.shows.advance("wink"))'
    )
    seen = []
    for switch in "abb":
        table.hit(switch, 3000)
        seen.append(table.colour("l0"))
    assert seen == [RED, 0, RED]


def test_a_wrong_parameter_in_a_later_step_is_a_fault_and_play_goes_on(play):
    late = '[shows.late]\nparameters = { x = "" }\nsteps = [{ ms = 50 }, { ms = 50, lights = { "{x}" = "red" } }]'
    table = play(at_a('game.shows.play("late", 0, x="nothing")'), shows=SHOWS + late)
    table.hit("a", 500)
    assert table.faults == [("rule_error", "show late")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"{colour}"', '"{color}"', "no parameter 'color'"),
        ('"{colour}"', '"{colour"', "stray brace"),
        ('colour = "red" }', 'speed = "red" }', "cannot be called 'speed'"),
        ('post = ["halfway"]', 'pulse = ["nothing"]', r"\[coils\] has no 'nothing'"),
        ('post = ["halfway"]', 'sound = ["nothing"]', r"\[sounds\] has no 'nothing'"),
        ('show = "wink"', 'show = "over"', "it plays itself"),
        ('["l0", "l1"]', '["l0", "pair"]', "'pair' is a group"),
    ],
)
def test_mistakes_are_found_by_check(play, old, new, message):
    with pytest.raises(InputError, match=message):
        play(shows=SHOWS.replace(old, new))


def test_starting_shows_of_many_lights_is_not_taken_for_a_slow_handler(tmp_path):
    (tmp_path / "rules.py").write_text(
        'def setup(game):\n    game.on("a.hit", lambda: [game.shows.play("all", key=key) for key in range(9)])'
    )
    lights = "[lights]\n" + "\n".join(f"l{n} = {{ led = {n + 1} }}" for n in range(400))
    step = ", ".join(f'l{n} = "red"' for n in range(400))
    show = f"[shows.all]\noverlay = true\nsteps = [{{ ms = 900, lights = {{ {step} }} }}]"
    table = playing(game_file(("[lights]", lights), extra=f'rules = "rules.py"\n{show}', path=tmp_path / "m"))
    table.hit("a")
    assert (table.colour("l399"), table.rule_errors, table.slow_handlers) == (RED, [], [])


@pytest.mark.parametrize(("switch", "pulses"), [(None, 1), ("door", 0)])
def test_a_step_pulses_no_coil_while_the_coin_door_is_open(play, switch, pulses):
    bang = '[shows.bang]\nsteps = [{ ms = 1000 }, { ms = 100, pulse = ["knock"] }]'
    table = play(at_a('game.shows.play("bang")'), shows=SHOWS + bang)
    table.hit("a")
    if switch:
        table.press(switch)
    table.advance(3000)
    assert (len(table.on_times("knock")), table.faults) == (pulses, [])


def test_a_step_that_finds_no_memory_stops_no_mode(play, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("backbox.features.light_layer.LightLayer.apply", fail)
    table = play(
        'mode = game.mode("m")',
        'game.on("a.hit", mode.start)',
        'mode.on("b.hit", lambda: (mode.shows.play("plain"), game.score(7_000_000)))',
    )
    table.hit("a")
    table.hit("b")
    assert table.faults == [("out_of_memory", "show plain")]
    assert table.scores[0] > 7_000_000
