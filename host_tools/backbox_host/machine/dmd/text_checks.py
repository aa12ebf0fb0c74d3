"""Whether a widget's text can be shown as it is written: its font, its letters and its size."""

from collections.abc import Iterator
from string import digits

from backbox.dmd.fonts import BUILT_IN, NAMES, Font, folded, up_to
from backbox.dmd.slides import room
from backbox.dmd.text import fitted, measure
from backbox_host.machine.dmd.widgets import DEFAULT_FONT, font_of, has_stray_brace, shortest_text
from backbox_host.machine.keys.dmd import HEIGHT, ON_THE_DISPLAY, Widget
from backbox_host.machine.keys.values import Mistake, shown, suggest


class _OwnFont(Font):
    """A builder's, which picks stand-ins and measures as the display does."""

    def __init__(self, widget: Widget) -> None:
        font = font_of(widget)
        super().__init__(font.height, 0)
        self.letters = font.glyphs

    def _find(self, character: str) -> bytes | None:
        return bytes(len(self.letters[character]) * self.tall) if character in self.letters else None


def check_text(widget: Widget) -> Iterator[Mistake]:
    if has_stray_brace(widget.text or ""):
        remedy = "Write a value as {name}, in letters, digits and '_', and a brace itself as {{ or }}."
        yield ("text",), f"{shown(widget.text)} has a stray brace. {remedy}"
    elif not widget.font_file and widget.font not in (None, *NAMES):
        remedy = f"{suggest(str(widget.font), NAMES)} Or name a TTF, OTF or BDF file."
        yield ("font",), f"{shown(widget.font)} is no font. {remedy}"
    elif not widget.font_file and widget.size:
        yield ("size",), f"only a TTF or OTF font has this. Remove it, and choose a font from: {', '.join(NAMES)}."
    elif lacking := _lacking(widget):
        yield ("text",), f"its font has no {shown(lacking)}. Write it another way, or name a font file that has it."
    elif not room(widget.at[0], widget.anchor):
        yield ("x",), f"this leaves no room for the text. {ON_THE_DISPLAY}"
    elif not -(height := _size(widget)[1]) < widget.corner(0, height)[1] < HEIGHT:
        yield ("y",), f"this puts it off the display. {ON_THE_DISPLAY}"


def text_warnings(widget: Widget) -> Iterator[Mistake]:
    (width, height), has = _size(widget), room(widget.at[0], widget.anchor)
    if width > has:
        font, columns = fitted(shortest_text(widget), up_to(height), has)
        then = "it scrolls" if font.width(columns) > has else f"it is drawn in '{NAMES[BUILT_IN.index(font)]}'"
        remedy = "Shorten it, split it over two widgets, or choose a smaller font."
        yield ("text",), f"it does not fit: it is {width} dots wide and has room for {has}, so {then}. {remedy}"
    elif not 0 <= (top := widget.corner(width, height)[1]) <= HEIGHT - height:
        least = widget.at[1] - top
        remedy = f"Use a y from {least} to {least + HEIGHT - height}."
        yield (
            ("y",),
            f"it does not fit: it is {height} dots high, so it is moved {'down' if top < 0 else 'up'}. {remedy}",
        )


def _lacking(widget: Widget) -> str:
    """A value may have any digit. A letter's plain form or its capital will do, but a question mark will not."""
    font = _OwnFont(widget) if widget.font_file else BUILT_IN[0]
    own = font.letters if isinstance(font, _OwnFont) else {}
    letters = [letter for letter in dict.fromkeys(shortest_text(widget, digits)) if letter not in own]
    return "".join(each for each in letters if font.columns(each) is None or (folded(each) == "?" and each not in "?¿"))


def _size(widget: Widget) -> tuple[int, int]:
    if not widget.font_file:
        return measure(shortest_text(widget), widget.font or DEFAULT_FONT)
    font = _OwnFont(widget)
    return font.width(font.columns(shortest_text(widget)) or b""), font.height
