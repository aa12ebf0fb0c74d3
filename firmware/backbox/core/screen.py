"""What the display says: four lines of 20 characters, worked out only when somebody looks."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.core.bus import Bus

    Lines = tuple[str, str, str, str]

COLUMNS = const(20)


def centred(text: str) -> str:
    """In a line that is too long, numbers are shortened. The rest is cut off, but never in the middle of a number."""
    line, width = text, 12
    while len(line) > COLUMNS and width:
        line, width = shortened(text, width), width - 4
    if line[COLUMNS : COLUMNS + 1].strip():
        line = line[:COLUMNS].rstrip("0123456789,")
    return " " * ((COLUMNS - len(line)) // 2) + line[:COLUMNS]


def spread(left: str, right: str) -> str:
    """`left` and `right` at the two ends of a line."""
    room = COLUMNS - len(right) - 1
    return left[:room] + " " * max(1, room + 1 - len(left)) + right


def in_words(name: str) -> str:
    return name.replace("_", " ").upper()


def grouped(number: int, width: int = COLUMNS) -> str:
    """With commas if there is room, or else without, or else shortened."""
    text = "{:,}".format(number)  # noqa: UP032
    return text if len(text) <= width else short(number, width if len(str(number)) <= width else min(width, 7))


def short(number: "int | str", width: int = 4, units: str = "KMBT") -> str:
    """Whole if it fits. Or else its first digits, and a unit or a power of ten for the rest: 12K, 999T, 1E15."""
    text, cut = str(number), 0
    if len(text) <= width:
        return text
    for unit in units:
        cut += 3
        if len(text) - cut < width and text[:-cut].strip("-"):
            return text[:-cut] + unit
    for cut in range(1, len(text) - (text[0] == "-")):
        if len(line := "%sE%d" % (text[:-cut], cut)) <= width:
            return line
    return "?"


def shortened(text: str, width: int, units: str = "KMBT") -> str:
    """With each of its numbers made `short`."""
    words = text.split(" ")
    for at, word in enumerate(words):
        if (word := word.replace(",", "")).lstrip("-").isdigit():
            words[at] = short(word, width, units)
    return " ".join(words)


class Screen:
    """`changed` is set whenever the lines may be different. The display clears it."""

    @boot_only
    def __init__(self, bus: "Bus") -> None:
        self.changed = True
        self._page: Callable[[], Lines] = lambda: ("", "", "", "")
        self.layer: Callable[[Lines], Lines] | None = None  # lays the modes' pages over the game's
        self._has_layers = False
        self._message = ""
        self.shutdown_reason = ""  # which takes the middle lines of every page but the service menu's
        self.cover: Lines | None = None  # in place of every page
        self._despite_shutdown = False
        self._message_timer = Timer(bus, self.clear_message)

    def show(self, page: "Callable[[], Lines]", despite_shutdown: bool = False, layers: bool = False) -> None:
        self._page, self._despite_shutdown, self._has_layers = page, despite_shutdown, layers
        self.changed = True

    def message(self, text: str, ms: int = 2000) -> None:
        """Takes the third line for a while."""
        self._message = text
        self._message_timer.start(ms)
        self.changed = True

    def clear_message(self) -> None:
        self._message = ""
        self.changed = True

    def beside_the_scores(self) -> "tuple[str, ...] | None":
        """For displays that show the scores in their own way. None while the page is not the game's."""
        if self.cover or self.shutdown_reason or not self._has_layers:
            return None
        return (self._message,) if self._message or not self.layer else self.layer(("", "", "", ""))

    def lines(self) -> "Lines":
        lines = self.cover or self._page()
        if self.layer and self._has_layers and not self.cover:
            lines = self.layer(lines)
        if self.shutdown_reason and not self._despite_shutdown:
            return lines[0], centred(self.shutdown_reason), centred("OUT OF ORDER"), lines[3]
        return (lines[0], lines[1], centred(self._message), lines[3]) if self._message else lines
