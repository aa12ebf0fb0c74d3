import pytest

from backbox.core.lights import BLINK, FLASH, OFF, ON
from backbox_host import InputError
from backbox_host.machine.compiler import compile_machine
from support.hand_played import HandPlayed, game_file, playing
from support.three_eras import eras_file

LIGHTS = list(eras_file().lights)


def set_light(table, name, effect):
    table._machine.lights.set(LIGHTS.index(name), effect)


def test_attract_mode_chases_the_lamps_but_leaves_the_illumination_on_and_the_flashers_dark():
    table, seen = HandPlayed(eras_file()), set()
    for _ in range(20):
        table.advance(50)
        seen |= {(name, bool(table.colour(name))) for name in ("far", "corner", "string", "dome")}
    assert seen == {
        ("far", True),
        ("far", False),
        ("corner", True),
        ("corner", False),
        ("string", True),
        ("dome", False),
    }
    assert (table.pulses("flasher_coil"), len(table.on_times("gi_coil")), table.is_on("gi_coil")) == ([], 1, True)


def test_a_flasher_is_pulsed_each_time_that_its_light_comes_on():
    table = playing(eras_file())
    set_light(table, "dome", ON)
    table.advance(2000)
    assert table.pulses("flasher_coil") == [5]
    set_light(table, "dome", BLINK)
    table.advance(4 * 512)
    assert table.pulses("flasher_coil") == [5] * 5


def test_the_gate_stops_a_flasher_that_would_overheat():
    table = playing(eras_file(("pulse_ms = 5 }", "pulse_ms = 40, heat_ms = 400 }")))
    set_light(table, "dome", FLASH)
    table.advance(10_000)
    assert table.faults == [("overheated", "flasher_coil")]
    assert sum(table.pulses("flasher_coil")) <= 400 + 0.05 * 10_000


def test_illumination_on_a_relay_follows_its_light_and_is_back_after_the_game():
    table = playing(eras_file())
    set_light(table, "backglass", OFF)
    table.advance(100)
    assert not table.is_on("gi_coil")
    table.hit("slam")
    table.advance(100)
    assert table.is_on("gi_coil")


def test_the_flipper_relay_is_on_for_as_long_as_a_ball_is_live():
    table = HandPlayed(eras_file())
    assert not table.on_times("flipper_coil")
    table.start()
    table.play_a_ball()
    table.advance(10_000)
    assert (len(table.on_times("flipper_coil")), table.is_on("flipper_coil")) == (1, True)
    table._machine.game.rules.enable("flipper_enable", False)
    table.advance(50)
    assert not table.is_on("flipper_coil")
    table._machine.game.rules.enable("flipper_enable")
    for _ in range(3):
        table.advance(400)
        assert table.is_on("flipper_coil")
        table.hit("bob")
    table._machine.game.rules.enable("flipper_enable")
    table.advance(50)
    assert (table.is_on("flipper_coil"), table.segments["second"], table.faults) == (False, "TILT", [])


def test_relays_drop_with_the_door_and_come_back():
    table = playing(eras_file())
    for move, expected in ((table.press, False), (table.release, True)):
        move("door")
        table.advance(500)
        assert [table.is_on(coil) for coil in ("flipper_coil", "lockout_coil", "gi_coil")] == [expected] * 3


def test_the_lockout_takes_coins_only_while_they_buy_something():
    table = HandPlayed(eras_file())
    data, taking = table._machine.game.saved.data, []
    for change in (
        bool,
        lambda: data.update(credits=99),
        lambda: data.update(credits=98),
        lambda: table.hit("service"),
        lambda: table.hit("service"),
        lambda: data["settings"].update(free_play=1),
    ):
        change()
        table.advance(400)
        taking.append(table.is_on("lockout_coil"))
    assert taking == [True, False, True, False, True, False]


def test_held_relays_do_not_keep_a_filling_journal_from_being_renewed_between_balls():
    table = playing(eras_file())
    table._machine.saver.saved.journal.used = 9000
    before = table._machine.game.saved.data["serial"]
    table.hit("coin")
    table.drain()
    table.advance(1500)
    assert (table._machine.game.saved.data["serial"], table.ball) == (before + 1, 1)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('lamp = "chain:0"', 'lamp = "chain:128"', "past the end"),
        ('lamp = "chain:0"', 'lamp = "gpio:4"', 'Use "chain:N", or "matrix'),
        ('lamp = "chain:0"', 'lamp = "chain:13"', "already used by 'near'"),
        ('lamp = "chain:0"', 'lamp = "chain:0", led = 3', "both led and lamp"),
        ('lamp = "chain:0"', 'colour = "red"', "'led' is missing"),
        ('lamp = "chain:0"', 'lamp = "chain:0", count = 2', "only LEDs"),
        ('lamp = "chain:0"', 'lamp = "chain:0", colour = "#000000"', "black would never"),
        ('{ coil = "flasher_coil" }', '{ coil = "lift" }', "'lift' is already"),
        ('{ coil = "flasher_coil" }', '{ coil = "flasher_coil", gi = true }', "keeps it on"),
        ("pulse_ms = 5 }", "pulse_ms = 5, hold_duty = 1 }", "a hold on flasher 'dome' would burn it"),
        ('"chain:8", hold_duty = 1, continuous = true', '"chain:8", hold_duty = 1', "relay 'flipper_enable' keeps it"),
    ],
)
def test_a_mistake_is_named(old, new, said):
    with pytest.raises(InputError, match=said):
        eras_file((old, new))


def test_a_search_waits_longer_where_a_cradled_ball_cannot_be_seen():
    waits = [compile_machine(machine)["balls"]["search_s"] for machine in (eras_file(), game_file())]
    assert waits == [60, 15]
