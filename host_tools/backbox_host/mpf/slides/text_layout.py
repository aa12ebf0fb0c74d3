"""Puts a slide's texts on 128 by 32 dots: where they were if they fit there, or else in rows."""

import re
from itertools import combinations
from typing import NamedTuple

from backbox.dmd.art import ANCHORS
from backbox.dmd.fonts import NAMES as FONTS
from backbox_host.machine.keys.dmd import HEIGHT, WIDTH
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.mpf.slides.screens import Screen
from backbox_host.mpf.slides.words import Words, size_of

STRIP_HEIGHT = 9
_LEAST_DOTS = (0, 5.6, 10.5, 16)  # the height of capitals from which each font is taken
_CAPITALS = 0.72  # of a font's size
_MOST_ROWS = 4
_LONGEST_TEXT = 200
_SAME_ROW = 0.025  # of the screen's height
_DARK = 96
_WHITE = 0xFFFFFF


class _Line(NamedTuple):
    text: str
    size: float
    colour: int


def _widget(text: str, font: str, colour: int, x: int, y: int, anchor: str) -> Row:
    return {"text": text, "font": font, "x": x, "y": y, "anchor": anchor, "colour": f"#{colour:06x}"}


def _fits(text: str, font: str, width: int) -> bool:
    has_letters = re.search("[^0-9,. ]", re.sub(r"\{\w*(score|points)\}", "", text))
    return len(text) <= _LONGEST_TEXT and size_of(text, font)[0] <= width and not (font == "huge" and has_letters)


def is_dark(colour: int) -> bool:
    return max(colour.to_bytes(3)) < _DARK


def in_place(texts: list[Words], screen: Screen) -> list[Row] | None:
    """Each in the nearest font, and moved in from the edges. None if some do not fit, or overlap."""
    widgets, boxes = [], []
    for words in texts:
        dots = 0 if words.is_tiny else words.size * _CAPITALS * screen.scale
        fonts = [font for font, least in zip(FONTS, _LEAST_DOTS, strict=True) if least <= dots]
        if not (fonts := [font for font in fonts if all(_fits(line, font, WIDTH) for line in words.lines)]):
            return None
        (across, down), pitch = words.anchor, size_of("8", fonts[-1])[1] + 2
        if (height := pitch * len(words.lines) - 2) > HEIGHT:
            return None
        top = round(min(max(words.y * HEIGHT - down * height, 0), HEIGHT - height))
        for at, line in enumerate(words.lines):
            width, y = size_of(line, fonts[-1])[0], top + at * pitch
            left = min(max(words.x * WIDTH - across * width, 0), WIDTH - width)
            x = round(left + across * width)
            room = (WIDTH - x, 2 * min(x, WIDTH - x), x)[round(2 * across)]
            if room < width:
                return None
            boxes.append((left, y, left + width, y + pitch - 2))
            widgets.append(_widget(line, fonts[-1], words.colour, x, y, ANCHORS[round(2 * across)]))
    overlap = any(a[0] < b[2] and b[0] < a[2] and a[1] <= b[3] and b[1] <= a[3] for a, b in combinations(boxes, 2))
    return None if overlap else widgets


def is_beside(one: Words, other: Words) -> bool:
    return abs(one.y - other.y) <= _SAME_ROW


def _lines(texts: list[Words]) -> list[_Line]:
    """From the top. Texts that are side by side become one."""
    rows: list[list[Words]] = []
    for words in sorted(texts, key=lambda words: words.y):
        if rows and is_beside(rows[-1][0], words) and len(rows[-1][0].lines) == len(words.lines):
            rows[-1].append(words)
        else:
            rows.append([words])
    lines = []
    for row in rows:
        row.sort(key=lambda words: words.x)
        is_unlabelled = len(row) > 1 and re.fullmatch(r"\{\w+\}", row[0].text) and row[0].size != row[1].size
        for group in (row[:1], row[1:]) if is_unlabelled else (row,):
            size, colour = max(words.size for words in group), _legible(group[0].colour)
            lines += [_Line(" ".join(parts), size, colour) for parts in zip(*(w.lines for w in group), strict=True)]
    return lines


def _legible(colour: int) -> int:
    """On black, in strokes one dot wide."""
    if is_dark(colour):
        return _WHITE
    red, green, blue = (level * 255 // max(colour.to_bytes(3)) for level in colour.to_bytes(3))
    return red << 16 | (max(green, _DARK) if red < _DARK else green) << 8 | blue


def _run_together(lines: list[_Line], width: int) -> list[_Line]:
    """A tall screen may have had a row for each word."""
    joined: list[_Line] = []
    for line in lines:
        text = f"{joined[-1].text} {line.text}" if joined and joined[-1][1:] == line[1:] else ""
        if text and line.text.isalpha() and "{" not in text and _fits(text, "medium", width):
            joined[-1] = line._replace(text=text)
        else:
            joined.append(line)
    return joined


def _wrapped(line: _Line, width: int, font: str) -> list[_Line]:
    """In the fewest lines, and those about equally long."""

    def within(limit: int) -> list[str]:
        texts: list[str] = []
        for word in line.text.split():
            if texts and _fits(f"{texts[-1]} {word}", font, limit):
                texts[-1] += f" {word}"
            else:
                texts.append(word)
        return texts

    best = within(width)
    for limit in range(width - 8, width // 2 - 8, -8) if len(best) > 1 else ():
        best = narrower if len(narrower := within(limit)) == len(best) else best
    return [line._replace(text=text) for text in best]


def _height(fonts: list[str], gap: int) -> int:
    return sum(size_of("8", font)[1] + gap for font in fonts) - gap


def in_rows(texts: list[Words], left: int = 0) -> list[Row] | None:
    """Centred to the right of `left`, and as large as fits, the largest first. None if there is too much."""
    width, given = WIDTH - left, _lines(texts)
    given = _run_together(given, width) if len(given) > 3 else given
    for least, most_rows in ("medium", 3), ("small", _MOST_ROWS):
        lines = [part for line in given for part in _wrapped(line, width, least)]
        if len(lines) <= most_rows and all(_fits(line.text, least, width) for line in lines):
            break
    else:
        return None
    fonts = [least] * len(lines)
    for font in FONTS[FONTS.index(least) + 1 :]:
        for size in sorted({line.size for line in lines}, reverse=True):
            trial = [font if line.size == size else old for line, old in zip(lines, fonts, strict=True)]
            are_narrow = all(_fits(line.text, each, width) for line, each in zip(lines, trial, strict=True))
            if not (are_narrow and _height(trial, 2) <= HEIGHT):
                break
            fonts = trial
    gap = max(gap for gap in range(1, 5) if gap == 1 or _height(fonts, gap) <= HEIGHT - 2 * (gap > 2))
    widgets, y = [], (HEIGHT - _height(fonts, gap)) // 2
    for line, font in zip(lines, fonts, strict=True):
        widgets.append(_widget(line.text, font, line.colour, left + width // 2, y, "top"))
        y += size_of("8", font)[1] + gap
    return widgets


def in_a_strip(texts: list[Words]) -> list[Row] | None:
    """One line along the bottom, if that holds it all."""
    lines = _lines(texts)
    text = " ".join(line.text for line in lines)
    for font in "medium", "small":
        if _fits(text, font, WIDTH):
            return [_widget(text, font, lines[0].colour, WIDTH // 2, HEIGHT - 1 * (font == "small"), "bottom")]
    return None
