"""The slots that the game works out for the dot-matrix display, and the rules' slides."""

from binascii import crc32

import pytest

from backbox.dmd import slots
from backbox.game.walking import set_walking
from backbox.reflex import reasons
from backbox_host import Cabinet, InputError
from support.hand_played import HandPlayed, game_file, playing
from support.sample_machines import bench

DMD = """
[dmd]
[slides.jackpot]
widgets = [{ text = "JACKPOT {value}" }]
[slides.hurry]
transition = "fade"
widgets = [{ text = "HURRY" }]
"""
NAMES = {f"{crc32(name.encode()):x}": name for name in ("jackpot", "hurry")}


def slot(table, number):
    table._machine.dmd.describe({})
    return slots.fields(table._machine.dmd.slots[number])


def page(table):
    return slot(table, slots.PAGE)


def scores(table):
    return [score for player in range(4) for score in slot(table, slots.SCORES + player)]


def slides(table):
    layers = [slot(table, slots.SLIDES + layer) for layer in range(slots.LAYERS)]
    return [" ".join([NAMES[layer[0]], *layer[3:]]) for layer in layers if layer]


def wait_for(table, letter):
    for _ in range(200):
        if page(table)[0] == letter:
            return page(table)[1:]
        table.advance(100)
    raise AssertionError(f"no page {letter}, but {page(table)}")


@pytest.fixture
def table():
    return playing(game_file(extra=DMD))


@pytest.fixture
def game(table):
    return table._machine.game.rules


def test_a_game_goes_through_each_of_its_pages():
    table = HandPlayed(game_file(extra="balls_per_game = 1\nmatch_percent = 100\n" + DMD))
    assert (page(table)[:4], scores(table)) == ([slots.TITLE, "TEST", "", "INSERT COIN"], [])
    table.start()
    table.play_a_ball()
    assert (page(table), scores(table), slot(table, slots.STATUS)[:3]) == ([slots.PLAY], ["100"], ["1", "1", "0"])
    table._machine.game.rules.bonus(1500)
    table.drain()
    assert (page(table), slot(table, slots.MESSAGE)) == ([slots.BONUS, "1500", "1"], [])
    assert wait_for(table, slots.MATCH) == ["00", "1"]
    assert wait_for(table, slots.INITIALS) == ["1", "1600", "", "A", "1"]
    for button in ("start", "right"):
        table.hit(button)
    assert page(table)[3:5] == ["A", "B"]
    for button in ("start", "start"):
        table.hit(button)
    assert (wait_for(table, slots.LAST_SCORES), wait_for(table, slots.HIGH_SCORES)) == ([], ["ABB", "1600"])
    table.advance(5000)
    table.power_cycle()
    assert scores(table) == ["1600"]


def test_a_message_and_a_page_are_given_whole_and_the_text_is_still_there(table, game):
    mode = game.mode("rush")
    mode.page(lambda: [None, None, "SHOOT THE RAMP"])
    mode.start()
    game.message("A MESSAGE THAT IS TOO LONG FOR AN LCD")
    assert slot(table, slots.MESSAGE) == ["A MESSAGE THAT IS TOO LONG FOR AN LCD"]
    assert (slot(table, slots.MODE_LINES), table.display[1]) == (["", "", "SHOOT THE RAMP", ""], "100")
    game.message("\u20ac" * 100)
    assert slot(table, slots.MESSAGE) == ["\u20ac" * 63 + "..."]


def test_no_message_about_credits_outlasts_its_truth():
    table = HandPlayed(game_file(extra=DMD))
    table.hit("start")
    assert slot(table, slots.MESSAGE) == ["INSERT COIN"]
    table.hit("coin")
    assert slot(table, slots.MESSAGE) == []
    table.hit("start")
    table.hit("coin")
    assert slot(table, slots.MESSAGE) == ["CREDITS 1"]
    table.hit("start")
    assert slot(table, slots.MESSAGE) == ["CREDITS 0"]


def test_the_menu_a_walk_and_a_shutdown_have_no_slides_over_them(table, game):
    game.slide("hurry", None)
    table.hit("service")
    assert (page(table), slides(table)) == ([slots.MENU, "SERVICE", "1/9", "", "SWITCH TEST", ""], [])
    table.hit("start")
    table.press("target")
    table.advance(50)
    assert page(table) == [slots.SWITCHES, "SWITCH TEST", "15/22", "target", "ACTIVE", "2"]
    assert slot(table, slots.GRID) == ["......##", "....O...", "....    ", "..      "]
    table.hit("service")
    assert (page(table), slides(table), slot(table, slots.GRID)) == ([slots.PLAY], ["hurry"], [])
    set_walking(table._machine, True)
    assert (page(table)[:2], slides(table)) == ([slots.LINES, "SWITCH WALK"], [])
    table._machine.reflex.shut_down(reasons.REFLEX_DIED)
    table._machine.poll()
    assert (page(table), slides(table)) == ([slots.OUT_OF_ORDER, "REFLEX DIED"], [])


def test_a_whitewood_shows_its_score_and_a_board_for_mpf_its_name():
    table = Cabinet(bench(extra="[dmd]"))
    table.hit("sling_switch")
    assert (page(table), scores(table), table.score > 0) == ([slots.PLAY], [str(table.score)], True)
    table = Cabinet(bench(("\nname =", '\nmode = "lisy"\nname ='), extra="[dmd]"))
    assert (page(table)[::3], scores(table)) == ([slots.TITLE, "MPF HARDWARE"], [])


def test_slides_lie_by_priority_and_go_by_time_by_name_or_with_their_mode(table, game):
    mode = game.mode("rush", priority=5)
    mode.slide("hurry")
    assert slides(table) == []
    mode.start()
    mode.slide("hurry", name="x", none=None)
    game.slide("jackpot", 1000, value=5)
    game.slide("hurry", None, 6)
    assert slides(table) == ["jackpot value#5", "hurry name=x none=", "hurry"]
    table.advance(900)
    game.slide("jackpot", 1000, value="007")
    game.slide("hurry", 0)
    table.advance(900)
    assert slides(table) == ["jackpot value=007", "hurry name=x none="]
    table.advance(200)
    mode.stop()
    mode.start()
    assert slides(table) == []


def test_a_slide_from_setup_goes_up_at_each_start_and_only_the_top_ones_show(table, game):
    game.in_setup = True
    modes = [game.mode(f"m{number}") for number in range(8)]
    for number, mode in enumerate(modes):
        mode.slide("jackpot", value=number)
    game.in_setup = False
    for mode in modes:
        mode.start()
    assert slides(table) == [f"jackpot value#{number}" for number in range(2, 8)]
    modes[7].stop()
    modes[0].stop()
    modes[0].start()
    assert slides(table) == [f"jackpot value#{number}" for number in (2, 3, 4, 5, 6, 0)]


def test_a_function_is_live_and_one_that_fails_takes_only_its_slide_down(table, game):
    mode = game.mode("rush", seconds=10)
    mode.start()
    mode.slide("jackpot", value=lambda: mode.left_ms // 1000)
    game.slide("hurry", None, value=lambda: 1 // 0)
    table.advance(2500)
    slides(table)
    assert (slides(table), len(table.rule_errors), table._machine.dmd.is_moving) == (["jackpot value#7"], 1, True)


def test_a_tilt_hides_the_slides_that_were_up_but_not_its_own(table, game):
    game.on("game.tilt", lambda: game.slide("jackpot"))
    game.slide("hurry", None)
    game.tilt()
    assert (page(table), slides(table)) == ([slots.TILT], ["jackpot"])


@pytest.mark.parametrize(("extra", "name"), [("", "hurry"), (DMD, "hur"), (DMD, "jackpot hurry"), (DMD, 5)])
def test_a_slide_that_the_machine_lacks_is_an_error(extra, name):
    with pytest.raises(ValueError, match="there is no slide"):
        HandPlayed(game_file(extra=extra))._machine.game.rules.slide(name)


def test_a_cabinet_gives_the_frame_and_a_transition_runs_while_nobody_looks(table, game):
    before = table.dmd
    assert (len(before), {len(row) for row in before}) == (32, {128})
    assert max(level for row in before for dot in row for level in dot) == 255
    game.on("a.hit", lambda: game.slide("hurry", 5000))
    table.hit("a")
    table.advance(1000)
    first = table.dmd
    table.advance(1000)
    assert before != first == table.dmd


def test_a_cabinet_with_no_dmd_says_what_to_add():
    with pytest.raises(InputError, match=r"Add \[dmd\]"):
        Cabinet().dmd  # noqa: B018
