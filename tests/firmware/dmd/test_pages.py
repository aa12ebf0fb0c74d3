"""The built-in pages say what the game's state is, and nothing in them is cut off or drawn over."""

import io
import itertools
import json
import struct
import zlib

import pytest
from PIL import Image

from backbox.dmd import art, slots
from backbox.dmd.canvas import new_frame
from backbox.dmd.scene import NO_GAME
from backbox.dmd.text import Text
from support.dmd_pages import EVERYDAY, FOUR, LONGEST, PICTURE, drawn, manual_picture, state

SAMPLES = EVERYDAY | LONGEST


def said(scene):
    return [item.text for item in scene.page + scene.banner if isinstance(item, Text) and item.text]


def assert_tidy(scene):
    items = [item for item in scene.page + scene.banner if item.width]
    for item in items:
        assert 0 <= item.x <= 128 - item.width, vars(item)
        assert 0 <= item.y <= 32 - item.height, vars(item)
    for a, b in itertools.combinations(items, 2):
        apart = a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y
        assert apart, (vars(a), vars(b))


@pytest.mark.parametrize("name", SAMPLES)
def test_every_item_is_on_the_display_and_clear_of_the_others(name):
    for at_ms in (0, 600, 2000):
        assert_tidy(scene := drawn(SAMPLES[name], at_ms))
    for item in scene.page + scene.banner:
        item.paint(frame := new_frame())
        for y in range(item.y, item.y + item.height):
            frame[128 * y + item.x : 128 * y + item.x + item.width] = new_frame()[: item.width]
        assert not any(frame), vars(item)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_so_it_is_for_scores_of_every_length_under_any_lines_of_a_mode(players):
    for digits in range(1, 31):
        scores, up = [int("8" * digits)] * players, digits % players + 1
        for page in (slots.PLAY, slots.LAST_SCORES):
            assert_tidy(drawn(state((page,), scores, up)))
    for lines in itertools.product(("", "JACKPOT"), repeat=4):
        assert_tidy(drawn(state((slots.PLAY,), FOUR[:players], lines=lines)))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("title", "STAR HARBOUR|PRESS START|FREE PLAY"),
        ("one player", "1,234,560|BALL 2|FREE PLAY"),
        ("four players", "48,205,730|1|1,234,560|3|870,040|4|5,019,900|PLAYER 2|BALL 2|CREDITS 3"),
        ("message", "PLAYER 1|1,234,560|BALL 2|FREE PLAY|BALL SAVED"),
        ("mode", "HURRY UP|1,234,560|SHOOT THE RAMP: 12"),
        ("mode over the score", "PLAYER 1|1,234,560|2|48,205,730|3|870,040|4|5,019,900|MULTIBALL"),
        ("mode and message", "2|48,205,730|3|870,040|4|5,019,900|HURRY UP|1,234,560|BALL SAVED"),
        ("bonus", "BONUS|27,000 X 3|81,000|PLAYER 1|1,234,560"),
        ("match", "MATCH|30|P1|60|P2|30|P3|40|P4|00"),
        ("switches", "left_ramp|SWITCH TEST|28/58|ACTIVE|214 HITS"),
        ("long out of order", "OUT OF ORDER|A DRIVER HAS SHORTED:|UPPER LEFT FLIPPER HOLD"),
    ],
)
def test_what_a_page_says(name, words):
    assert "|".join(said(drawn(SAMPLES[name]))) == words


def test_no_everyday_page_has_to_scroll():
    assert [name for name, sample in EVERYDAY.items() if any(item.moves for item in drawn(sample).page)] == []


def test_the_player_who_is_up_has_the_largest_score():
    for up, score in enumerate(FOUR, 1):
        assert max(drawn(state((slots.PLAY,), FOUR, up)).page, key=lambda item: item.height).text == f"{score:,}"


def test_the_bonus_counts_up_to_its_total_within_a_second():
    counts = [int(said(drawn(EVERYDAY["bonus"], ms))[2].replace(",", "")) for ms in range(0, 1001, 100)]
    assert counts == sorted(set(counts))
    assert (counts[0], counts[-1]) == (0, 81_000)


def test_the_grid_has_a_mark_for_each_switch_in_its_column_and_row():
    dots = drawn(state((slots.SWITCHES, "T", "", "x", "open", 0), grid=("#.o O...", "........"))).dots
    active, idle, chosen, absent, chosen_and_active = (dots[128 * 4 * row] for row in range(5))
    assert (active, absent, dots[4]) == (0x2F2, 0, idle)
    assert len({active, idle, chosen, absent, chosen_and_active}) == 5


def test_a_frame_is_drawn_again_only_when_it_has_changed():
    scene = drawn(EVERYDAY["one player"])
    scene.put(slots.SCORES, b"1234560", 2001)
    assert not scene.draw(9000)
    scene.put(slots.SCORES, b"1234570", 9001)
    assert (scene.draw(9001), scene.draw(9002)) == (True, False)
    assert scene.dots == drawn(state((slots.PLAY,), (1_234_570,))).dots


def test_no_page_is_left_with_what_an_earlier_one_showed():
    scene = drawn({})
    for sample in [sample for sample in SAMPLES.values() if isinstance(sample, dict)]:
        for slot in range(slots.COUNT):
            scene.put(slot, b"", 0)
        for count, (slot, data) in enumerate(reversed(sample.items()), 1):
            scene.put(slot, data, 0)
            scene.draw(2000)
            assert said(scene) == said(drawn(dict(list(sample.items())[-count:])))


def test_a_notice_hides_everything_until_it_is_taken_down():
    scene = drawn(EVERYDAY["message"])
    for notice, expected in ((NO_GAME, NO_GAME), (None, EVERYDAY["message"])):
        scene.notice(notice)
        assert scene.draw(2000)
        assert scene.dots == drawn(expected).dots


@pytest.mark.parametrize(("version", "is_read"), [(art.VERSION, True), (art.VERSION + 1, False)])
def test_the_colours_come_from_an_art_file_of_this_version(version, is_read):
    settings = json.dumps({"colours": {"score": 0x00F}}).encode()
    body = struct.pack(art.ENTRY, art.SETTINGS, 24, len(settings)) + settings
    crc = zlib.crc32(body)
    scene = drawn(EVERYDAY["message"], art=io.BytesIO(struct.pack(art.HEADER, art.MAGIC, version, 1, crc) + body))
    assert (0x00F in scene.dots, 0xFA0 in scene.dots, scene.art.checksum) == (is_read, not is_read, crc * is_read)


def test_a_message_leaves_the_initials_in_sight():
    plain, told = (drawn(EVERYDAY["initials"] | {slots.MESSAGE: text}) for text in (b"", b"MATCH 00"))
    assert told.dots[: 128 * 26] == plain.dots[: 128 * 26]
    assert told.page[-1].text == "MATCH 00"


def test_the_manuals_picture_is_up_to_date():
    with Image.open(PICTURE) as picture:
        is_same = picture.convert("RGB").tobytes() == manual_picture().tobytes()
    assert is_same, "Run `python tests/support/dmd_pages.py`, and look at the picture."
