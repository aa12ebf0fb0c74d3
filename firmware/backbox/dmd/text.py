"""A line of text in a given room. If it is too long it falls to a smaller font, and in the smallest it scrolls."""

from array import array

from backbox.dmd.canvas import HEIGHT, stamp, thicken
from backbox.dmd.fonts import BUILT_IN, NAMES, up_to
from backbox.dmd.items import Item
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.dmd.canvas import Frame
    from backbox.dmd.fonts import Font

# Where text sits in its room: how many halves of the spare room lie before it.
LEFT = const(0)
CENTRE = const(1)
RIGHT = const(2)

GLOSSY = const(0x1000)  # added to a colour: paler at the top of the letters, and deeper at the bottom

_PAUSE_MS = const(700)  # at each end of a scroll
_MS_PER_DOT = const(33)
_MOST_KEPT = const(24)
_DIGITS = "0123456789"
_BLACK = array("H", [0] * (HEIGHT + 2))

_shades: "dict[int, array[int]]" = {}


def _shades_of(colour: int, height: int) -> "array[int]":
    key = height << 16 | colour
    if key not in _shades:
        if len(_shades) > _MOST_KEPT:
            _shades.clear()
        rows = _shades[key] = array("H", [0 if colour & GLOSSY else colour] * ((height + 7) & ~7))
        for place in (0, 4, 8) if colour & GLOSSY else ():
            level = colour >> place & 15
            top, bottom = level + (15 - level) * 2 // 5, level * level // 15
            for row in range(height):
                rows[row] |= (top * (height - row) + bottom * row) // height << place
    return _shades[key]


def fitted(text: str, fonts: "Sequence[Font]", room: int) -> "tuple[Font, bytes]":
    """The first font that has the characters and fits, or else the last, with the text's columns in it."""
    for font in fonts:
        columns = font.columns(text)
        if columns is not None and font.width(columns) <= room:
            break
    return font, columns or b""


def width_in(font: "Font", text: str) -> int:
    """For a font that has every character, as the two smallest do."""
    return font.width(font.columns(text) or b"")


def measure(text: str, font_name: str) -> "tuple[int, int]":
    """The width and height of text in a built-in font, or in the largest below it that has its characters."""
    font, columns = fitted(text, up_to(BUILT_IN[NAMES.index(font_name)].height), 1 << 29)
    return font.width(columns), font.height


def is_number(text: str) -> bool:
    return bool(text) and not text.strip(_DIGITS)


def grouped(number: str) -> str:
    """A number in decimal, with commas. Anything else stays as it is."""
    if is_number(number):
        return "{:,}".format(int(number))  # noqa: UP032
    if number.startswith("-"):
        return "-" + grouped(number[1:]) if is_number(number[1:2]) else number
    units, point, fraction = number.partition(".")
    return grouped(units) + point + fraction if is_number(units) else number


def abridged(number: str, font: "Font", room: int) -> str:
    """With commas if that fits. Or else as 12.34M, with as many of its first digits as fit, or as 12E15."""
    text = grouped(number)
    if width_in(font, text) <= room or not is_number(number) or len(number) < 4:
        return text
    thousands = (len(number) - 1) // 3
    whole = len(number) - 3 * thousands
    unit = "KMBT"[thousands - 1] if thousands <= 4 else "E%d" % (3 * thousands)
    for places in (2, 1):
        text = number[:whole] + "." + number[whole : whole + places] + unit
        if width_in(font, text) <= room:
            return text
    return number[:whole] + unit


def halves(text: str) -> "tuple[str, str]":
    """Two lines, broken at the space that is nearest to the middle. With no space, the second is empty."""
    middle = len(text) // 2
    before, after = text.rfind(" ", 0, middle + 1), text.find(" ", middle)
    at = after if before < 0 or 0 <= after < 2 * middle - before else before
    return (text[:at], text[at + 1 :]) if at >= 0 else (text, "")


class Text(Item):
    """It keeps within `room` dots from x. A font that is smaller than the first is centred on where that would be."""

    _halo: "bytearray | None" = None

    def __init__(
        self, text: str, fonts: "Sequence[Font]", colour: int, x: int, y: int, room: int, align: int = CENTRE
    ) -> None:
        font, self._columns = fitted(text, fonts, room)
        width = font.width(self._columns)
        self.text, self._tall, self._hidden = text, font.tall, max(0, width - room)
        self.width, self.height = width - self._hidden, font.height
        self.x, self.y = x + (room - self.width) * align // 2, y + (fonts[0].height - font.height) // 2
        self.moves = width > room
        self._shades = _shades_of(colour, font.height)

    def outline(self) -> None:
        """In black, to stand out from what is beneath."""
        count = len(self._columns) // self._tall
        self._halo = bytearray((count + 2) * (self._tall + 1))
        thicken(self._halo, self._columns, count, self._tall)

    def phase_at(self, age_ms: int) -> int:
        """How many columns have scrolled off to the left."""
        moved_ms = age_ms % (2 * _PAUSE_MS + self._hidden * _MS_PER_DOT) - _PAUSE_MS
        return max(0, min(self._hidden, moved_ms // _MS_PER_DOT))

    def paint(self, frame: "Frame") -> None:
        tall, x, y, phase = self._tall, self.x, self.y, self.phase
        if self._halo:
            stamp(frame, self._halo, phase * (tall + 1), tall + 1, x - 1, y - 1, self.width + 2, _BLACK)
        stamp(frame, self._columns, phase * tall, tall, x, y, self.width, self._shades)
