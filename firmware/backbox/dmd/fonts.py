"""The built-in fonts, and a builder's own from the art file. Both give text as columns of dots."""

import struct
from array import array

from backbox.dmd.art import FONT, GLYPH
from backbox.dmd.canvas import ptr8, ptr16
from backbox.loading import load
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.art import Art

_LIT = const(0x23)  # "#"

# Each group is what to draw, and then after "=" the characters that it stands for.
_FOLDS = (
    "A=ÀÁÂÃÄÅĀĂĄ a=àáâãäåāăą C=ÇĆĈĊČ c=çćĉċč D=ÐĎĐ d=ðďđ E=ÈÉÊËĒĔĖĘĚ e=èéêëēĕėęě G=ĜĞĠĢ g=ĝğġģ H=ĤĦ h=ĥħ "
    "I=ÌÍÎÏĨĪĬĮİ i=ìíîïĩīĭįı J=Ĵ j=ĵ K=Ķ k=ķ L=ĹĻĽĿŁ l=ĺļľŀł N=ÑŃŅŇ n=ñńņň O=ÒÓÔÕÖØŌŎŐ o=òóôõöøōŏő R=ŔŖŘ r=ŕŗř "
    "S=ŚŜŞŠȘ s=śŝşšș T=ŢŤŦȚ t=ţťŧț U=ÙÚÛÜŨŪŬŮŰŲ u=ùúûüũūŭůűųµ W=Ŵ w=ŵ Y=ÝŶŸ y=ýÿŷ Z=ŹŻŽ z=źżž "
    "AE=Æ ae=æ OE=Œ oe=œ TH=Þ th=þ ss=ß x=× '=‘’´ \"=“”„«» -=–—−· ...=… !=¡ ?=¿ *=★• EUR=€ GBP=£ 1/2=½ TM=™"  # noqa: RUF001
)


def folded(character: str) -> str:
    """The nearest thing in printable ASCII: a letter without its accent, say, or else a question mark."""
    if " " <= character <= "~":
        return character
    if character < " " or character == "\xa0":
        return " "
    if 0x300 <= ord(character) < 0x370:  # an accent on its own
        return ""
    at = _FOLDS.find(character)
    if at < 0:
        return "?"
    end = _FOLDS.rfind("=", 0, at)
    return _FOLDS[_FOLDS.rfind(" ", 0, end) + 1 : end]


class Font:
    """A column is `tall` bytes, with the top dot in bit 0 of the first. `height` includes the tail of a comma."""

    def __init__(self, height: int, gap: int) -> None:
        self.height, self.gap, self.tall = height, gap, (height + 7) // 8
        self._glyphs: dict[int, bytes] = {}  # by code point, each with the gap that follows it

    def _known(self, code: int) -> "bytes | None":
        return self._glyphs.get(code)

    def _find(self, character: str) -> "bytes | None":
        return self._known(ord(character))

    def _stand_in(self, character: str) -> "bytes | None":
        """Its own glyph, or else that of its plain form, or else of the capital."""
        found = self._find(character)
        if found is None:
            found = b""
            for plain in folded(character):
                glyph = self._find(plain) or self._find(plain.upper())
                if glyph is None:
                    return None
                found += glyph
        if character <= "~":
            self._glyphs[ord(character)] = found
        return found

    def columns(self, text: str) -> "bytes | None":
        """None if it has no way to draw one of the characters."""
        known, glyphs, data = self._known, [], text.encode()
        for code in data if len(data) == len(text) else map(ord, text):  # MicroPython is slow to take a str apart
            glyph = known(code) or self._stand_in(chr(code))
            if glyph is None:
                return None
            glyphs.append(glyph)
        return b"".join(glyphs)

    def width(self, columns: bytes) -> int:
        return max(0, len(columns) // self.tall - self.gap)


@micropython.viper
def _pack(columns: object, tall: int, line: object, length: int, row: int):
    """Sets the bits of one row of columns, from a line of text art."""
    packed = ptr8(columns)
    drawn = ptr8(line)
    for x in range(length):
        if drawn[x] == _LIT:
            packed[x * tall + (row >> 3)] |= 1 << (row & 7)


@micropython.viper
def _gather(columns: object, room: int, codes: object, count: int, glyphs: object, starts: object, ends: object) -> int:
    """Joins the glyphs of ASCII codes, as far as there is room. Returns their size, or -1 if one is missing."""
    joined = ptr8(columns)
    text = ptr8(codes)
    source = ptr8(glyphs)
    first = ptr16(starts)
    last = ptr16(ends)
    size = 0
    for index in range(count):
        code = text[index]
        if code > 127 or last[code] == 0:
            return -1
        at = first[code]
        end = last[code]
        if size + end - at > room:
            size += end - at
        else:
            while at < end:
                joined[size] = source[at]
                size += 1
                at += 1
    return size


class DrawnFont(Font):
    """From text art, in which one blank column follows each glyph. A space is `space` columns, with its gap.

    Its glyphs share one object. An object each overflows the collector's stack, and doubles the time of a collection.
    """

    def __init__(self, art: bytes, space: int) -> None:
        strips = art.strip(b"\n").split(b"\n\n")
        super().__init__(strips[0].count(b"\n"), 1)
        tall = self.tall
        self._all = bytes(space * tall)
        self._starts, self._ends = array("H", bytes(256)), array("H", bytes(256))  # in `_all`, by ASCII code
        self._ends[ord(" ")] = len(self._all)
        for strip in strips:
            characters, *rows = strip.split(b"\n")
            columns = bytearray((len(rows[0]) + 1) * tall)
            for row, line in enumerate(rows):
                _pack(columns, tall, line, len(line), row)
            x = 0
            for top in rows[0].split(b" "):
                self._starts[characters[x]] = len(self._all) + x * tall
                self._ends[characters[x]] = len(self._all) + (x + len(top) + 1) * tall
                x += len(top) + 1
            self._all += columns

    def _known(self, code: int) -> "bytes | None":
        if code < 128 and self._ends[code]:
            return self._all[self._starts[code] : self._ends[code]]
        return self._glyphs.get(code)

    def columns(self, text: str) -> "bytes | None":
        """Text that needs no stand-in makes no garbage for each glyph."""
        codes = text.encode()
        size = _gather(codes, 0, codes, len(codes), self._all, self._starts, self._ends)
        if size < 0:
            return super().columns(text)
        columns = bytearray(size)
        _gather(columns, size, codes, len(codes), self._all, self._starts, self._ends)
        return bytes(columns)


class StoredFont(Font):
    """From the art file. Each glyph is read when it is first needed."""

    def __init__(self, art: "Art", offset: int) -> None:
        height, gap, self._count, _ = struct.unpack(FONT, art.read(offset, struct.calcsize(FONT)))
        super().__init__(height, gap)
        self._art, self._table = art, offset + struct.calcsize(FONT)

    def _find(self, character: str) -> "bytes | None":
        if ord(character) not in self._glyphs and ord(character) <= 0xFFFF:
            row = self._art.row(self._table, self._count, GLYPH, struct.pack("<H", ord(character)))
            if row:
                start = self._table + self._count * struct.calcsize(GLYPH) + row[2]
                self._glyphs[ord(character)] = self._art.read(start, row[1] * self.tall) + bytes(self.gap * self.tall)
        return self._glyphs.get(ord(character))


SMALL: Font = DrawnFont(load("backbox.dmd.glyphs.small").ART, 2)
MEDIUM: Font = DrawnFont(load("backbox.dmd.glyphs.medium").ART, 3)
LARGE: Font = DrawnFont(load("backbox.dmd.glyphs.large").ART, 4)
HUGE: Font = DrawnFont(load("backbox.dmd.glyphs.huge").ART, 5)

NAMES = ("small", "medium", "large", "huge")
BUILT_IN = (SMALL, MEDIUM, LARGE, HUGE)


def up_to(height: int) -> "list[Font]":
    """The built-in fonts that are no taller than this, largest first. The smallest is always among them."""
    return [font for font in (HUGE, LARGE, MEDIUM) if font.height <= height] + [SMALL]
