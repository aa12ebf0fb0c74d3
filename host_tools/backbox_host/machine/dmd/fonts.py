"""Turns a TrueType, OpenType or BDF font into the display's columns of dots, with Pillow."""

import io
import re
from typing import Any, NamedTuple

from PIL import BdfFontFile, Image, ImageDraw, ImageFont

from backbox_host.machine.dmd.converted import UnusableError
from backbox_host.machine.keys.dmd import HEIGHT, WIDTH

DEFAULT_SIZE = 16
_ASCII = "".join(map(chr, range(0x20, 0x7F)))
_LATIN = "".join(map(chr, range(0xA1, 0x100)))
_IN_NO_FONT = "\U0010ffff"


class _Glyph(NamedTuple):
    advance: int
    dots: frozenset[tuple[int, int]]  # from the left end of its baseline, with y downwards


def convert(data: bytes, size: int | None, letters: str) -> dict[str, Any]:
    """The fields of a `converted.Font`. Latin-1 letters that were not asked for are kept where they add no height."""
    needed = _ASCII + "".join(letter for letter in letters if ord(letter) <= 0xFFFF)
    is_bdf = b"STARTFONT" in data[:20]
    if is_bdf and size:
        raise UnusableError("is a BDF font, which has one size. Remove size.")
    size = size or DEFAULT_SIZE
    try:
        glyphs = _from_bdf(data, needed + _LATIN) if is_bdf else _from_outlines(data, size, needed + _LATIN)
    except UnusableError:
        raise
    except Exception:  # Pillow raises errors of many classes
        raise UnusableError("is no TTF, OTF or BDF font, or is damaged. Use another.") from None
    rows = [y for letter in needed if letter in glyphs for _, y in glyphs[letter].dots]
    if not rows:
        raise UnusableError("has no letters or digits. Use another font.")
    top, height = min(rows), max(rows) - min(rows) + 1
    if height > HEIGHT:
        remedy = "Use a smaller font." if is_bdf else f"Try size = {size * HEIGHT // height}."
        raise UnusableError(f"comes out {height} dots high, and the display has {HEIGHT}. {remedy}")
    glyphs.setdefault(" ", _Glyph(max(2, height // 3), frozenset()))
    fitting = {letter: glyph for letter, glyph in glyphs.items() if all(0 <= y - top < height for _, y in glyph.dots)}
    return {"height": height, "glyphs": {letter: _columns(fitting[letter], top) for letter in sorted(fitting)}}


def _columns(glyph: _Glyph, top: int) -> list[int]:
    """Glyphs cannot overlap on the display, so one that leans over its neighbour is widened."""
    across = [x for x, _ in glyph.dots]
    left = min([0, *across])
    columns = [0] * (max([glyph.advance - 1, 0, *across]) + 1 - left)
    for x, y in glyph.dots:
        columns[x - left] |= 1 << y - top
    return columns


def _glyph(advance: int, picture: Image.Image, left: int, top: int) -> _Glyph:
    lit = (divmod(dot.start(), picture.width) for dot in re.finditer(b"[^\0]", picture.convert("L").tobytes()))
    return _Glyph(advance, frozenset((left + x, top + y) for y, x in lit))


def _require_small(*dots: float) -> None:
    if max(map(abs, dots)) > 2 * WIDTH:
        raise UnusableError("has letters that are larger than the display. Use a smaller font.")


def _from_outlines(data: bytes, size: int, letters: str) -> dict[str, _Glyph]:
    font = ImageFont.truetype(io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)

    def drawn(text: str) -> _Glyph:
        left, top, right, bottom = map(int, font.getbbox(text, mode="1", anchor="ls"))
        _require_small(left, top, right / len(text), bottom)
        picture = Image.new("1", (right - left, bottom - top))
        ImageDraw.Draw(picture).text((-left, -top), text, 1, font, anchor="ls")
        return _glyph(round(font.getlength(text, mode="1")), picture, left, top)

    def aligned(letter: str) -> _Glyph:
        """Pillow may put a text a dot off its baseline. So each letter follows the same mark, and is placed by it."""
        _require_small(advance := round(font.getlength(letter, mode="1")))
        both = drawn(lead + letter)
        right, down = (here - there for here, there in zip(min(both.dots), min(mark), strict=True))
        dots = {(x - right, y - down) for x, y in both.dots} - mark
        return _Glyph(advance, frozenset((x - both.advance + advance, y) for x, y in dots))

    def outline(letter: str) -> bytes:
        return bytes(large.getmask(letter))

    large = font.font_variant(size=48)  # at a few dots, a letter may look just like the box for a missing one
    lacking = outline(_IN_NO_FONT)
    has = [letter for letter in dict.fromkeys(letters) if outline(letter) != lacking or _is_gap(letter, lacking)]
    if not (inked := next((letter for letter in has if drawn(letter).dots), None)):
        return {}
    mark = drawn(lead := inked + "   ").dots
    return {letter: aligned(letter) for letter in has}


def _is_gap(letter: str, lacking: bytes) -> bool:
    return letter.isspace() and not any(lacking)


def _from_bdf(data: bytes, letters: str) -> dict[str, _Glyph]:
    """Pillow's class for these keeps only 256 letters, so each is read alone."""
    if b"ENDFONT" not in data:
        raise UnusableError("is cut short. Copy it again.")
    glyphs = {}
    for entry in data.split(b"STARTCHAR")[1:]:
        code = re.search(rb"ENCODING\s+(\d{1,5})\b", entry)
        if code and (letter := chr(int(code[1]))) in letters:
            _require_small(*map(int, b" ".join(re.findall(rb"(?:BBX|DWIDTH) (.*)", entry)).split()))
            lines = [line.strip() for line in entry.splitlines()[1:] if line.strip()]
            read = BdfFontFile.bdf_char(io.BytesIO(b"\n".join([b"STARTCHAR x", *lines, b""])))
            assert read
            _, _, ((advance, _), (left, top, _, _), (_, _, *size)), picture = read
            if all(size) and list(picture.size) != size:
                raise ValueError("its rows do not match its size")
            glyphs[letter] = _glyph(advance, picture, left, top)
    return glyphs
