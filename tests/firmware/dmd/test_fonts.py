"""The built-in fonts draw any text, and text keeps within its room."""

import pytest

from backbox.dmd.canvas import new_frame
from backbox.dmd.fonts import BUILT_IN, HUGE, LARGE, MEDIUM, NAMES, SMALL, folded
from backbox.dmd.text import LEFT, Text, abridged, grouped, halves, measure

PRINTABLE = [chr(code) for code in range(0x20, 0x7F)]


def painted(text):
    frame = new_frame()
    text.paint(frame)
    rows = (frame[128 * y + text.x :][: text.width] for y in range(text.y, text.y + text.height))
    return ["".join("#" if dot else "." for dot in row) for row in rows]


def test_text_is_drawn_as_its_text_art_reads():
    assert painted(Text("F1,", (SMALL,), 0xFFF, 3, 9, 100)) == [
        "###..#...",
        "#...##...",
        "##...#...",
        "#....#...",
        "#...###.#",
        "........#",
    ]


@pytest.mark.parametrize(("font", "lacks"), [(SMALL, str.islower), (MEDIUM, lambda _: False)])
def test_the_small_fonts_have_a_glyph_of_its_own_for_all_of_ascii(font, lacks):
    assert None not in [font.columns(character) for character in PRINTABLE]
    own = [character for character in PRINTABLE if not lacks(character)]
    alike = {a + b for a in own for b in own if a < b and font.columns(a) == font.columns(b)}
    assert alike <= {"0O"}


@pytest.mark.parametrize("font", BUILT_IN)
def test_digits_are_all_as_wide_so_that_a_score_does_not_jitter(font):
    assert len({len(font.columns(digit)) for digit in "0123456789"}) == 1


def test_accents_are_folded_and_anything_else_is_a_question_mark():
    assert "".join(map(folded, "Señor Łódź e\u0301 Straße “Æ”…\n☃😀")) == 'Senor Lodz e Strasse "AE"... ??'
    assert LARGE.columns("café") == LARGE.columns("CAFE")
    assert all(set(folded(chr(code))) <= set(PRINTABLE) for code in range(0x2700))


def test_measuring_gives_the_size_that_is_drawn():
    assert [measure("8", name) for name in NAMES] == [(3, 6), (5, 8), (7, 13), (10, 18)]
    assert measure("9,999,999,990", "huge") == (121, 18)
    assert measure("50%", "huge") == measure("50%", "large")
    assert measure("", "small") == (0, 6)


def test_text_falls_to_a_smaller_font_one_dot_past_its_room():
    width = measure("JACKPOT", "huge")[0]
    heights = [Text("JACKPOT", (HUGE, LARGE), 0xFFF, 0, 0, room).height for room in (width, width - 1)]
    assert heights == [HUGE.height, LARGE.height]


def test_text_that_fits_in_no_font_scrolls_from_its_start_to_its_end():
    whole, text = (Text("A LONG LINE", (SMALL,), 0xFFF, 10, 0, room, LEFT) for room in (100, 20))
    assert (whole.moves, text.moves, text.width) == (False, True, 20)
    phases = [text.phase_at(ms) for ms in range(0, 2000, 10)]
    assert phases[:50] == [0] * 50
    assert sorted(set(phases)) == list(range(whole.width - 20 + 1))
    text.phase = max(phases)
    assert painted(text) == [row[-20:] for row in painted(whole)]


def test_numbers():
    numbers = ["0", "999", "1000", "-123", "-123456", "1234.5678", "1e+30", "soon", ""]
    assert list(map(grouped, numbers)) == ["0", "999", "1,000", "-123", "-123,456", "1,234.5678", "1e+30", "soon", ""]
    assert [abridged("48295730", SMALL, room) for room in (35, 34, 20, 5)] == ["48,295,730", "48.29M", "48.2M", "48M"]
    assert abridged("1" + "0" * 16, SMALL, 20) == "10E15"


def test_a_line_breaks_at_the_space_nearest_its_middle():
    assert [halves(text) for text in ("A BB CCCCC", "AAAAAAA B", "ABC")] == [
        ("A BB", "CCCCC"),
        ("AAAAAAA", "B"),
        ("ABC", ""),
    ]
