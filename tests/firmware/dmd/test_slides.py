"""A builder's slides, from a real art file."""

import io

import pytest

from backbox.dmd import slots
from backbox.dmd.art import TRANSITIONS
from backbox.dmd.canvas import new_frame
from backbox.dmd.fonts import LARGE, MEDIUM, SMALL
from backbox.dmd.slides import room
from backbox.dmd.text import Text
from support.dmd_pages import EVERYDAY, drawn
from support.dmd_slides import FILM_FRAMES, FILM_MS, film_frame, slide

RED, GREEN, BLUE = 0xF00, 0x0F0, 0x00F
PAGE = EVERYDAY["one player"]


@pytest.fixture
def showing(art_bytes):
    def scene(*layers, at_ms=0):
        return drawn(PAGE | dict(enumerate(layers, slots.SLIDES)), at_ms, io.BytesIO(art_bytes))

    return scene


def where(dots, colour):
    return {(at % 128, at // 128) for at, dot in enumerate(dots) if dot == colour}


def shape(dots):
    """The green dots, wherever they are."""
    lit = where(dots, GREEN)
    left, top = min(x for x, _ in lit), min(y for _, y in lit)
    return {(x - left, y - top) for x, y in lit}


def written(text, font):
    Text(text, (font,), GREEN, 0, 0, 128).paint(frame := new_frame())
    return shape(frame)


def area(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


def test_an_animation_keeps_its_own_time_under_the_score(showing):
    scene, length_ms = showing(slide("film")), FILM_FRAMES * FILM_MS
    for now_ms, frame in ((FILM_MS - 1, 0), (FILM_MS, 1), (length_ms - 1, 5), (length_ms, 0), (7 * length_ms + 70, 2)):
        scene.put(slots.SCORES, b"%d" % now_ms, now_ms)
        scene.draw(now_ms)
        assert list(scene.dots[: 128 * 6]) == film_frame(frame)[: 128 * 6]
        assert len(where(scene.dots, 0xFA0)) > 100


def test_one_that_does_not_loop_stays_on_its_last_frame(showing):
    scene = showing(slide("once"), at_ms=1000)
    assert list(scene.dots) == film_frame(FILM_FRAMES - 1)
    assert not scene.draw(1100)


def test_a_slide_starts_afresh_with_a_new_serial_but_not_when_it_moves_to_another_layer(showing):
    scene = showing(slide("once"))
    scene.put(slots.SLIDES, slide("red", serial=2), 70)
    scene.put(slots.SLIDES + 1, slide("once"), 70)
    scene.draw(70)
    assert list(scene.dots) == film_frame(2)
    scene.put(slots.SLIDES + 1, slide("once", serial=3), 80)
    scene.draw(80)
    assert list(scene.dots) == film_frame(0)


def test_time_may_wrap(showing):
    scene = showing()
    scene.put(slots.SLIDES, slide("once"), 2**30 - 10)
    scene.draw(FILM_MS)
    assert list(scene.dots) == film_frame(1)


def test_layers_lie_from_the_lowest_up_and_pictures_are_cut_at_the_edges(showing):
    rings = (area(122, 0, 128, 5) - area(124, 0, 128, 3)) | (area(0, 27, 4, 32) - area(0, 29, 2, 32))
    dots = showing(slide("red"), slide("corner")).dots
    assert (where(dots, BLUE), where(dots, RED)) == (rings, area(0, 0, 128, 32) - rings)
    scene = showing(slide("corner"), slide("red"))
    assert set(scene.dots) == {RED}
    for layer in (0, 1):
        scene.put(slots.SLIDES + layer, b"", 10)
    assert scene.draw(10)
    assert scene.dots == drawn(PAGE).dots


@pytest.mark.parametrize(
    ("value", "text", "font"),
    [
        ("value#25000", "25,000", LARGE),
        ("value=25000", "25000", LARGE),
        ("value=#1 a=b", "#1 A=B", LARGE),
        ("other#1", "?", LARGE),
        ("value=SUPER DUPER JACKPOT", "SUPER DUPER JACKPOT", MEDIUM),
    ],
)
def test_values(showing, value, text, font):
    assert shape(showing(slide("value", value)).dots) == written(text, font)


def test_the_display_knows_the_score_player_ball_and_credits(showing):
    scene = showing(slide("known"))
    assert shape(scene.dots) == written("{1} 2 3 1,234,560", MEDIUM)
    scene.put(slots.SCORES + 1, b"50", 10)
    scene.put(slots.STATUS, slots.encode(2, 3, 0, "", 0), 10)
    assert scene.draw(10)
    assert shape(scene.dots) == written("{2} 3 0 50", MEDIUM)


def test_a_builders_font_is_drawn_and_text_that_it_lacks_falls_to_a_built_in_one(showing):
    hooks = {(left + x, y) for left in (0, 3) for x, y in ((0, 0), (1, 0), (1, 1), (0, 2))}
    assert shape(showing(slide("own_font", "value=0")).dots) == hooks
    assert shape(showing(slide("own_font", "value=A0")).dots) == written("A0?", SMALL)


def test_text_over_a_picture_is_outlined_in_black(showing):
    dots = showing(slide("red"), slide("label", "value=Hi")).dots
    lit = where(dots, GREEN)
    beside = {(x + dx, y + dy) for x, y in lit for dx in (-1, 0, 1) for dy in (-1, 0, 1) if y + dy >= 0}
    assert (min(lit), where(dots, 0)) == ((20, 0), beside - lit)


def test_the_room_for_text_depends_on_its_anchor():
    assert [room(20, anchor) for anchor in ("top_left", "centre", "bottom_right")] == [108, 40, 20]


def lit_columns(scene):
    return len(where(scene.dots, GREEN)) // 2


@pytest.mark.parametrize(("name", "columns"), [("bar", [100, 50, 1, 0, 0, 100]), ("bar_of_50", [40, 20, 1, 0, 0, 100])])
def test_a_bar_follows_its_value(showing, name, columns):
    scene, seen = showing(), []
    for value in (20, 10, 0.01, 0, -3, 60):
        scene.put(slots.SLIDES, slide(name, f"left#{value}"), 0)
        scene.draw(0)
        seen.append(lit_columns(scene))
    assert seen == columns


def test_a_bar_with_no_value_counts_its_slide_down(showing):
    assert [lit_columns(showing(slide("bar", ms=2000), at_ms=ms)) for ms in (0, 500, 2000)] == [100, 75, 0]


@pytest.mark.parametrize(
    ("name", "colour", "covered"),
    [
        ("wipe", BLUE, area(0, 0, 32, 32)),
        ("push_left", BLUE, area(96, 0, 128, 32)),
        ("push_right", BLUE, area(0, 0, 32, 32)),
        ("push_up", BLUE, area(0, 24, 128, 32)),
        ("push_down", BLUE, area(0, 0, 128, 8)),
        ("fade", 0xB03, area(0, 0, 128, 32)),
    ],
)
def test_a_quarter_of_the_way_through_a_transition_from_the_slide_before(showing, name, colour, covered):
    scene = showing(slide("red"))
    scene.put(slots.SLIDES, slide(name, serial=2), 1000)
    scene.draw(1100)
    assert (where(scene.dots, colour), where(scene.dots, RED)) == (covered, area(0, 0, 128, 32) - covered)
    assert (scene.draw(1400), set(scene.dots), scene.draw(1500)) == (True, {BLUE}, False)


def test_an_opaque_slide_pushes_the_page_away_and_another_leaves_it_in_place(showing):
    page, dots = drawn(PAGE).dots, showing(slide("push_left"), at_ms=100).dots
    assert all(dots[at : at + 96] == page[at + 32 : at + 128] for at in range(0, 4096, 128))
    for name in TRANSITIONS[2:]:
        dots = showing(slide(f"{name}_over"), at_ms=350).dots
        assert [new for old, new in zip(page, dots, strict=True) if new != old] == [BLUE] * 48


def test_a_message_lies_over_the_slides(showing):
    scene = showing(slide("red"))
    scene.put(slots.MESSAGE, b"BALL SAVED", 0)
    scene.draw(0)
    assert scene.dots[128 * 6 : 128 * 26] == drawn(EVERYDAY["message"]).dots[128 * 6 : 128 * 26]
    assert scene.dots[0] == RED


def test_a_slide_that_the_art_file_lacks_is_not_dropped_in_silence(showing):
    assert len(where(showing(slide("unknown")).dots, 0xF20)) > 100
