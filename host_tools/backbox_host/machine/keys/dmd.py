"""The keys of `[dmd]` and `[slides]`."""

from dataclasses import field
from itertools import permutations

from backbox.dmd.art import ANCHORS, TRANSITIONS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import choice, colour, flag, number, rows, whole
from backbox_host.machine.keys.values import text as text_rule

WIDTH, HEIGHT = 128, 32
MOST_SLIDES = 1000
MOST_FRAMES = 1500  # in one slide. The display keeps 8 bytes of each in memory.
ON_THE_DISPLAY = f"x runs from 0 at the left to {WIDTH}, and y from 0 at the top to {HEIGHT}."
SORTS = ("text", "picture", "animation", "bar")


def level_of(byte: int) -> int:
    """The nearest of the display's 16 levels. They are even steps of sRGB, since its board applies the gamma."""
    return (byte + 8) // 17


@record
class Dmd:
    supply_amps: float = field(default=4, metadata=number(1, 60, "it is what the 5 V supply can give"))
    panel_amps: float = field(default=4, metadata=number(1, 8, "it is what one panel takes when it is all white"))
    brightness: int = field(default=100, metadata=whole(1, 100, "it is a percentage of what the supply allows"))
    colour_order: str = field(default="rgb", metadata=choice(*map("".join, permutations("rgb"))))
    score_colour: int | None = field(default=None, metadata=colour())
    text_colour: int | None = field(default=None, metadata=colour())
    accent_colour: int | None = field(default=None, metadata=colour())


@record
class Widget:
    """It has one of SORTS."""

    text: str | None = field(default=None, metadata=text_rule(200))
    picture: str | None = field(default=None, metadata=text_rule(1000))
    animation: str | None = field(default=None, metadata=text_rule(1000))
    bar: str | None = field(default=None, metadata=text_rule(48))
    anchor: str = field(default="centre", metadata=choice(*ANCHORS))
    x: int | None = field(default=None, metadata=whole(-WIDTH, 2 * WIDTH, f"the display is {WIDTH} dots wide"))
    y: int | None = field(default=None, metadata=whole(-HEIGHT, 2 * HEIGHT, f"the display is {HEIGHT} dots high"))
    colour: int | None = field(default=None, metadata=colour())
    font: str | None = field(default=None, metadata=text_rule(1000))
    size: int | None = field(default=None, metadata=whole(4, 64, "it is in dots"))
    width: int | None = field(default=None, metadata=whole(1, WIDTH))
    height: int | None = field(default=None, metadata=whole(1, HEIGHT))
    loop: bool | None = field(default=None, metadata=flag())
    frame_ms: int | None = field(default=None, metadata=whole(10, 60_000))
    full: int | None = field(default=None, metadata=whole(1, 1_000_000_000))

    @property
    def sorts(self) -> list[str]:
        return [sort for sort in SORTS if getattr(self, sort) is not None]

    @property
    def halves(self) -> tuple[int, int]:
        """How far its anchor is across it and down it, each as 0, 1 or 2 halves."""
        down, across = divmod(ANCHORS.index(self.anchor), 3)
        return across, down

    @property
    def at(self) -> tuple[int, int]:
        """With no x or y, its anchor is on the same point of the display."""
        across, down = self.halves
        return across * WIDTH // 2 if self.x is None else self.x, down * HEIGHT // 2 if self.y is None else self.y

    def corner(self, width: int, height: int) -> tuple[int, int]:
        """Where its top left dot is, at this size."""
        return self.at[0] - width * self.halves[0] // 2, self.at[1] - height * self.halves[1] // 2

    @property
    def font_file(self) -> str | None:
        """No built-in font has a dot in its name."""
        return self.font if self.font and "." in self.font else None

    def files(self) -> dict[str, str]:
        named = {"picture": self.picture, "animation": self.animation, "font": self.font_file}
        return {key: file for key, file in named.items() if file is not None}


@record
class Slide:
    widgets: tuple[Widget, ...] = field(metadata=rows(Widget))
    opaque: bool = field(default=True, metadata=flag())
    transition: str = field(default="none", metadata=choice(*TRANSITIONS))
    transition_ms: int = field(default=300, metadata=whole(30, 5000))
