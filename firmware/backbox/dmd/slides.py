"""A builder's slide, from the art file, with the values that the rules have given it."""

import struct

from backbox.dmd.art import ANCHORS, FRAME, IMAGE
from backbox.dmd.canvas import HEIGHT, WIDTH, fill, new_frame, unpack
from backbox.dmd.fonts import BUILT_IN, NAMES, StoredFont, up_to
from backbox.dmd.items import Item, advance, dimmed
from backbox.dmd.state import WARNING, whole
from backbox.dmd.text import Text, grouped
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.dmd.art import Art
    from backbox.dmd.canvas import Frame
    from backbox.dmd.fonts import Font
    from backbox.dmd.state import State

_MOST_FONTS = const(4)  # that are kept while no slide uses them
_FRAME_BYTES = const(8)  # of FRAME

# Stands in for a slide that the art file lacks. The bar blacks out the bottom row.
_MISSING: "dict[str, Any]" = {
    "opaque": False,
    "widgets": [
        {"bar": "", "width": WIDTH, "height": 6, "colour": 0, "x": 64, "y": 29},
        {"text": "NO SUCH SLIDE: RUN BACKBOX FLASH", "font": "small", "colour": WARNING, "x": 64, "y": 29},
    ],
}


def room(x: int, anchor: str) -> int:
    """How wide a widget that is anchored at x may be, and stay on the display."""
    x = max(0, min(WIDTH, x))
    return (WIDTH - x, 2 * min(x, WIDTH - x), x)[ANCHORS.index(anchor) % 3]


def _corner(widget: "dict[str, Any]", width: int, height: int) -> "tuple[int, int]":
    down, across = divmod(ANCHORS.index(widget.get("anchor", "centre")), 3)
    return widget["x"] - width * across // 2, widget["y"] - height * down // 2


def _thousandths(number: str) -> int:
    """Whole numbers give the same dots everywhere, which floats would not. What is negative or no number is 0."""
    units, _, fraction = number.partition(".")
    return 0 if units[:1] == "-" else whole(units) * 1000 + whole((fraction + "000")[:3])


def _pieces(template: str) -> "list[str]":
    """Plain text and the names of values by turns, starting with text."""
    pieces, at = [""], 0
    while (start := template.find("{", at)) >= 0 and (end := template.find("}", start)) >= 0:
        pieces[-1] += template[at:start].replace("}}", "}")
        if template[start + 1] == "{":
            pieces[-1] += "{"
            at = start + 2
        else:
            pieces += [template[start + 1 : end], ""]
            at = end + 1
    pieces[-1] += template[at:].replace("{{", "{").replace("}}", "}")
    return pieces


class Library:
    """What slides share: the art file, its fonts, and the buffer through which every image is read."""

    def __init__(self, art: "Art") -> None:
        self.art = art
        self._fonts: dict[int, Font] = {}
        self._runs = memoryview(new_frame())
        self._loaded = -1

    def fonts(self, font: "str | int") -> "list[Font]":
        """The font that a widget names, and those that its text may fall to."""
        if isinstance(font, str):
            return up_to(BUILT_IN[NAMES.index(font)].height)
        if font not in self._fonts:
            if len(self._fonts) >= _MOST_FONTS:
                self._fonts.clear()
            self._fonts[font] = StoredFont(self.art, font)
        return [self._fonts[font]] + up_to(self._fonts[font].height)

    def paint(self, frame: "Frame", offset: int, size: int, image: Item) -> None:
        count = min(size // 2, len(self._runs))
        if offset != self._loaded:
            self.art.read_into(offset, self._runs[:count])
            self._loaded = offset
        unpack(frame, self._runs, count, image.x, image.y, image.width, image.height)


class Image(Item):
    """A picture, or an animation. One that does not loop stays on its last frame."""

    def __init__(self, library: Library, widget: "dict[str, Any]") -> None:
        art, offset = library.art, widget["image"]
        width, height, self._count = struct.unpack(IMAGE, art.read(offset, struct.calcsize(IMAGE)))
        x, y = _corner(widget, width, height)
        super().__init__(x, y, width, height)
        self._library, self._loops, self.moves = library, widget.get("loop", True), self._count > 1
        self._frames = art.read(offset + struct.calcsize(IMAGE), self._count * _FRAME_BYTES)
        self._length_ms = 0
        for at in range(self._count):
            self._length_ms += self._ms(at)
        self._at = self._at_ms = 0  # the frame that was last looked up, and when it starts

    def _ms(self, at: int) -> int:
        end = (at + 1) * _FRAME_BYTES
        return self._frames[end - 2] | self._frames[end - 1] << 8

    def phase_at(self, age_ms: int) -> int:
        age_ms = age_ms % self._length_ms if self._loops else min(age_ms, self._length_ms - 1)
        if age_ms < self._at_ms:
            self._at = self._at_ms = 0
        while age_ms >= self._at_ms + (ms := self._ms(self._at)):
            self._at, self._at_ms = self._at + 1, self._at_ms + ms
        return self._at

    def paint(self, frame: "Frame") -> None:
        offset, size, _ = struct.unpack_from(FRAME, self._frames, self.phase * _FRAME_BYTES)
        self._library.paint(frame, offset, size, self)


class Bar(Item):
    """It follows a value. If the rules give none of its name, it follows the time that its slide has left."""

    moves = True

    def __init__(self, slide: "Slide", widget: "dict[str, Any]") -> None:
        x, y = _corner(widget, widget["width"], widget["height"])
        super().__init__(x, y, widget["width"], widget["height"])
        self.name, self._slide, self._colour = widget["bar"], slide, widget.get("colour", 0xFFF)
        self._fixed = self._full = _thousandths(str(widget.get("full", 0)))
        self._value: int | None = None

    def follow(self, number: "str | None") -> None:
        self._value = None if number is None else _thousandths(number)
        self._full = self._fixed or max(self._full, self._value or 0)

    def phase_at(self, age_ms: int) -> int:
        """How many columns are lit. The last goes out only when nothing is left."""
        left, full = (self._slide.ms - age_ms, self._slide.ms) if self._value is None else (self._value, self._full)
        return max(0, min(self.width, (left * self.width + full - 1) // full)) if full else 0

    def paint(self, frame: "Frame") -> None:
        fill(frame, self.x, self.y, self.phase, self.height, self._colour)
        fill(frame, self.x + self.phase, self.y, self.width - self.phase, self.height, dimmed(self._colour, 4))


class Slide:
    """`items` has one for each widget. `replaces` is the slide whose place it took, until it has come in."""

    def __init__(self, library: Library, key: str, serial: str, now_ms: int) -> None:
        self.key, self.serial, self.since_ms = key, serial, now_ms
        is_hex = 0 < len(key) <= 8 and not key.strip("0123456789abcdefABCDEF")
        found = library.art.find(int(key, 16)) if is_hex else None
        stored = found if found and "widgets" in found else _MISSING
        self.opaque: bool = stored.get("opaque", True)
        self.transition: str = stored.get("transition", "none")
        self.transition_ms: int = 0 if self.transition == "none" else stored.get("transition_ms", 300)
        self.replaces: Slide | None = None
        self.ms = 0
        self.is_stale = True  # whether a value may have changed since its text was laid out
        self.items: list[Item] = []
        self._values: dict[str, str] = {}
        self._texts: list[tuple[int, dict[str, Any], list[str], list[Font], bool]] = []
        is_over_something = not self.opaque
        for at, widget in enumerate(stored["widgets"]):
            if "text" in widget:
                fonts = library.fonts(widget.get("font", "medium"))
                self._texts.append((at, widget, _pieces(widget["text"]), fonts, is_over_something))
                self.items.append(Item(0, 0, 0, 0))
            else:
                self.items.append(Image(library, widget) if "image" in widget else Bar(self, widget))
                is_over_something = True

    def give(self, ms: str, values: "list[str]") -> None:
        """From the fields of its slot."""
        self.ms, self.is_stale, self._values = whole(ms), True, {}
        plain = {}
        for field in values:
            name, is_text, text = field.partition("=")
            if not is_text:
                name, _, text = field.partition("#")
            plain[name], self._values[name] = text, text if is_text else grouped(text)
        for item in self.items:
            if isinstance(item, Bar):
                item.follow(plain.get(item.name))

    def _value(self, name: str, state: "State") -> str:
        if name in self._values:
            return self._values[name]
        if name == "score":
            return grouped(state.score())
        if name == "credits":
            return state.credits()
        return str(state.player()) if name == "player" else str(state.ball()) if name == "ball" else "?"

    def advance(self, state: "State", age_ms: int) -> bool:
        """Returns whether it looks different."""
        changed = False
        if self.is_stale:
            self.is_stale = False
            for at, widget, pieces, fonts, outlined in self._texts:
                text = "".join([self._value(piece, state) if n % 2 else piece for n, piece in enumerate(pieces)])
                old = self.items[at]
                if not (isinstance(old, Text) and old.text == text):
                    self.items[at], changed = _placed(text, widget, fonts, outlined), True
        return advance(self.items, age_ms) or changed


def _placed(text: str, widget: "dict[str, Any]", fonts: "list[Font]", outlined: bool) -> Text:
    """Text that would pass an edge is moved in."""
    width = room(widget["x"], widget.get("anchor", "centre")) or WIDTH
    item = Text(text, fonts, widget.get("colour", 0xFFF), 0, 0, width)
    x, y = _corner(widget, item.width, item.height)
    item.x, item.y = max(0, min(WIDTH - item.width, x)), max(0, min(HEIGHT - item.height, y))
    if outlined:
        item.outline()
    return item
