"""Effects, flashes and shows, as functions of the clock."""

import pytest

from backbox.core.bus import Bus
from backbox.core.lights import BLINK, CHASE, FLASH, OFF, ON, RAINBOW, Lights
from backbox.core.shows import Show, Shows
from backbox.game.show_steps import encode
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from support.bus_time import advance
from support.real_micropython import run_script

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
COLUMNS = {"name": ["strip", "arrow", "star"], "led": [0, 2, 9], "count": [8, 1, 1], "colour": [RED, GREEN, BLUE]}
STRIP, ARROW, STAR = range(3)


@pytest.fixture(params=[0, CLOCK_MASK + 1 - 4096], ids=["from zero", "across the wrap"])
def bus(request):
    return Bus(request.param)


@pytest.fixture
def lights(bus):
    return Lights(bus, COLUMNS)


def wait(bus, ms):
    advance(bus, (bus.now + ms * SCANS_PER_MS) & CLOCK_MASK)


def show_of(bus, lights, steps):
    return Show(Shows(bus, lights), encode(lights.span, [(*step, 0)[:3] for step in steps]))


def frame(lights):
    out = [0] * lights.led_count
    lights.render(out, 0, len(out))
    return out


def watch(bus, lights, light, every_ms, looks):
    seen = []
    for _ in range(looks):
        seen.append(lights.colour_now(light))
        wait(bus, every_ms)
    return seen


def test_the_last_light_set_wins_where_they_overlap(lights):
    assert frame(lights) == [0] * 10
    lights.set(STRIP)
    lights.set(ARROW)
    assert frame(lights) == [RED, RED, GREEN, *[RED] * 5, 0, 0]
    lights.set(STRIP, ON, 0x010203)
    assert frame(lights) == [0x010203] * 8 + [0, 0]
    lights.set_all(ON)
    assert frame(lights) == [RED, RED, GREEN, *[RED] * 5, 0, BLUE]
    lights.set_all(OFF)
    assert frame(lights) == [0] * 10


@pytest.mark.parametrize(("effect", "half_ms"), [(BLINK, 256), (FLASH, 64)])
def test_a_blink_keeps_its_beat(bus, lights, effect, half_ms):
    lights.set(STAR, effect)
    assert watch(bus, lights, STAR, half_ms // 2, 80) == [BLUE, BLUE, 0, 0] * 20
    assert bus.next.next is bus  # there is only the bus's own


def test_a_chase_runs_away_from_the_first_led(bus, lights):
    lights.set(STRIP, CHASE)
    for step in range(40):
        assert [led for led, colour in enumerate(frame(lights)) if colour] == [step % 4, step % 4 + 4]
        wait(bus, 64)


def test_a_rainbow_goes_smoothly_round(bus, lights):
    lights.set(STAR, RAINBOW)
    seen = [colour.to_bytes(3, "big") for colour in watch(bus, lights, STAR, 8, 512)]
    assert seen[:256] == seen[256:]
    assert min(max(channel) for channel in zip(*seen, strict=True)) > 250
    assert max(abs(seen[at][channel] - seen[at - 1][channel]) for at in range(512) for channel in range(3)) <= 3


def test_a_flash_starts_lit_and_gives_way_to_what_was_set_meanwhile(bus, lights):
    wait(bus, 2000)
    lights.flash(STAR, 5000)
    lights.flash(STAR, 150)
    lights.set(STAR, ON, RED)
    assert watch(bus, lights, STAR, 70, 5) == [BLUE, 0, BLUE, RED, RED]


def test_a_show_holds_colours_repeats_and_gives_its_lights_back(bus, lights):
    wait(bus, 2000)
    lights.set(STAR)
    show_of(bus, lights, [(10, {ARROW: 1}), (10, {STAR: 2}), (20, {ARROW: 3}), (10, {STAR: 0})]).play(2)
    lights.set(STRIP)
    assert frame(lights) == [RED, RED, 1, *[RED] * 5, 0, 0]
    assert watch(bus, lights, STAR, 10, 12) == [0, 2, 2, 2, 0] * 2 + [BLUE] * 2
    assert lights.colour_now(ARROW) == RED


def test_an_endless_show_keeps_time_unwatched_until_it_is_stopped(bus, lights):
    show = show_of(bus, lights, [(10, {ARROW: 1, STRIP: 5}), (20, {ARROW: 2})])
    show.play(0)
    wait(bus, 30 * 1000 + 10)
    assert frame(lights)[1:4] == [5, 2, 5]
    show.play(0)
    lights.flash(ARROW, 5)
    assert watch(bus, lights, ARROW, 5, 3) == [GREEN, 1, 2]
    show.stop()
    assert frame(lights) == [0] * 10


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda bus, lights: lights.set(3), "no light 3"),
        (lambda bus, lights: lights.flash(-1, 10), "no light -1"),
        (lambda bus, lights: lights.set(0, 6), "no effect 6"),
        (lambda bus, lights: lights.set_all(ON, 1 << 24), "a colour is"),
        (lambda bus, lights: show_of(bus, lights, []), "needs steps"),
        (lambda bus, lights: show_of(bus, lights, [(0, {})]), "needs steps"),
        (lambda bus, lights: show_of(bus, lights, [(5, {7: 0})]), "no light 7"),
        (lambda bus, lights: show_of(bus, lights, [(5, {0: -1})]), "a colour is"),
    ],
)
def test_what_viper_would_not_check_is_refused(bus, lights, call, message):
    with pytest.raises(ValueError, match=message):
        call(bus, lights)


_EVERY_EFFECT = """
from backbox.core.bus import Bus
from backbox.core.lights import Lights
from backbox.core.shows import Show, Shows
from backbox.game.show_steps import encode
from backbox.viper import words
def frames(columns):
    bus, out, seen = Bus(0x3FFFF000), words(10), []
    lights = Lights(bus, columns)
    steps = [(70, {1: 0xFFFFFF}, 0), (300, {2: 7}, 0), (500, {1: 0x80FF01, 2: 0xFF00FE}, 400)]
    Show(Shows(bus, lights), encode(lights.span, steps)).play(4)
    for step in range(120):
        lights.set(0, step % 6)
        if step % 25 == 0:
            lights.flash(2, 200)
        bus.now = (bus.now + 77) & 0x3FFFFFFF
        lights.render(out, 0, 10)
        seen.append(list(out) + [lights.colour_now(1)])
    return seen
"""


def test_viper_renders_the_same_as_cpython(tmp_path):
    script = tmp_path / "effects.py"
    script.write_text(_EVERY_EFFECT + "import json, sys\nprint(json.dumps(frames(json.load(open(sys.argv[1])))))")
    on_cpython = {}
    exec(_EVERY_EFFECT, on_cpython)
    assert run_script(script, COLUMNS, tmp_path) == on_cpython["frames"](COLUMNS)
