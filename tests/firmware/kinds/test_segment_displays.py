import pytest

from backbox_host import InputError
from backbox_host.machine.warnings import machine_warnings
from support.hand_played import HandPlayed, playing
from support.three_eras import eras_file

NO_FLIPPERS = [(f'{side}_flipper = {{ button = "{side}", coil = "{side}_coil" }}', "") for side in ("left", "right")]


def shown(table):
    return list(table.segments.values())


def watched(table, name, ms):
    seen = []
    for _ in range(ms // 50):
        if [table.segments[name]] != seen[-1:]:
            seen.append(table.segments[name])
        table.advance(50)
    return seen


def test_each_player_has_a_display_and_whoever_is_up_blinks_until_they_score():
    table = HandPlayed(eras_file())
    assert shown(table) == ["00", "", "0"]
    table.hit("coin")
    table.start(2)
    table.serve()
    table.advance(2000)
    assert (set(watched(table, "first", 600)), shown(table)[1:]) == ({"00", ""}, ["00", "1 1"])
    table.plunge()
    assert watched(table, "first", 600) == ["100"]
    table._machine.tally.points = 12_000_340
    assert table.segments["first"] == "12000K"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Bonus 5,000", ["BONUS", "5000"]), ("Jackpot", ["100", "JACKPOT"]), ("multiball", ["MULTIB", "ALL"])],
)
def test_a_message_spares_the_score_if_it_can(text, expected):
    table = playing(eras_file())
    table._machine.screen.message(text)
    assert shown(table)[:2] == expected
    table.advance(2000)
    assert shown(table)[:2] == ["100", ""]


def test_what_is_too_long_scrolls_to_its_end():
    table = playing(eras_file())
    table._machine.screen.message("one two three four", 5000)
    seen = watched(table, "second", 4000)
    assert (seen[0], seen[-1], len(seen), table.segments["first"]) == ("ONE TWO", "REE FOUR", 11, "100")


def test_the_match_stays_up_after_the_game_and_scores_take_turns_with_the_best():
    table = playing(eras_file(game="max_players = 2\nballs_per_game = 1\nmatch_percent = 100\ninitials = false\n"))
    table._machine.game.saved.data["high_scores"].append(["ABC", 5000])
    table.drain()
    table.advance(6000)
    assert (table.segments["credits"], table._machine.game.rules.match) == ("100", 0)
    assert set(watched(table, "first", 9000)) == {"100", "5000"}
    table._machine.bus.fault("dead", "a")
    assert table.segments["credits"] == "100."


class OneButton(HandPlayed):
    def choose(self, item):
        for _ in range(20):
            if item in self.display[2]:
                return self.hit("service", 800)
            self.hit("service", 100)
        raise AssertionError(f"the menu has no {item}")


@pytest.fixture
def menu():
    table = OneButton(eras_file(*NO_FLIPPERS))
    table.hit("service", 900)
    return table


def test_one_button_works_the_whole_menu(menu):
    assert (shown(menu), menu.display[2]) == (["SERVIC", "SWITCH T", ""], "SWITCH TEST")
    menu.choose("SETTINGS")
    menu.choose("volume")
    assert menu._machine.sounds.volume() == 8
    menu.choose("BACK")
    menu.choose("EXIT")
    assert shown(menu) == ["00", "", "0"]


def test_the_menu_tests_each_sound_and_leaves_none_playing(menu):
    menu.choose("SOUND TEST")
    menu.choose("rush")
    assert menu.sounds == ["rush"]
    menu.hit("service", 100)
    assert menu.sounds == []


def test_the_menu_lights_every_segment(menu):
    menu.choose("DISPLAY TEST")
    menu.choose("ALL SEGMENTS")
    assert shown(menu) == ["#" * 6, "#" * 8, "#" * 4]
    menu.choose("ALL 7")
    assert shown(menu)[2] == "7777"
    menu.choose("BACK")
    assert shown(menu)[0] == "SERVIC"


def test_the_light_test_reaches_flashers_and_the_coil_test_relays(menu):
    menu.choose("COIL TEST")
    menu.choose("flipper_coil")
    menu.choose("BACK")
    menu.choose("LIGHT TEST")
    while "dome" not in menu.display[2]:
        menu.hit("service", 100)
    menu.advance(1100)
    assert (menu.pulses("flipper_coil"), len(menu.pulses("flasher_coil")) >= 2) == ([10], True)


def test_a_test_ends_when_the_service_button_closes_the_menu():
    table = HandPlayed(eras_file())
    for button in ("service", "left", "left", "start", "start"):
        table.hit(button)
    assert table.sounds == ["theme"]
    table.hit("service")
    assert table.sounds == []


def test_a_shutdown_is_shown():
    table = playing(eras_file())
    table._machine.reflex.shut_down(2)
    table.hit("a")
    assert "OUT OF O" in watched(table, "second", 12_000)


def test_a_player_with_no_display_is_warned_of():
    assert any("none shows player_3, player_4" in what for _, what in machine_warnings(eras_file(game="")))


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ('[segment_displays.x]\naddress = 0x76\nshows = "player_3"\ndigits = 9', "'credits' has 0x77, which"),
        ('[segment_displays.x]\naddress = 0x76\nshows = "player_3"\ndigits = 16\ndigits_per_chip = 4', "0x74 or lower"),
        ('[segment_displays.x]\naddress = 0x72\nshows = "top_row"', "digits = 16"),
        ('[segment_displays.x]\naddress = 0x72\nshows = "top_row"\ndigits = 16', 'shows "bottom_row"'),
        ('[sound_board]\nchecksum = "with"', "only a DFPlayer"),
        ("display_scl = 5", "I2C needs"),
        ('[segment_displays.x]\naddress = 0x70\nshows = "player_3"', "'first' has this address"),
        ('[segment_displays.x]\naddress = 0x72\nshows = "player_3"\npositions = [0, 1]', "each of its 6 digits"),
        ('[segment_displays.x]\naddress = 0x72\nshows = "player_3"\nsegments = 16', "7 or 14"),
    ],
)
def test_a_mistake_is_named(extra, said):
    with pytest.raises(InputError, match=said):
        eras_file(extra=extra)
