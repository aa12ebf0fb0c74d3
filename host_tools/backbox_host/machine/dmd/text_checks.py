"""Whether a widget's text can be shown: its font, its letters and its size."""

from collections.abc import Iterator

from backbox_host.machine.dmd.widgets import DEFAULT_FONT, font_of, has_stray_brace, shortest_text
from backbox_host.machine.keys.dmd import Widget
from backbox_host.machine.keys.values import Mistake, shown, suggest

NAMES = ("small", "medium", "large", "huge")


def check_text(widget: Widget) -> Iterator[Mistake]:
    if has_stray_brace(widget.text or ""):
        remedy = "Write a value as {name}, in letters, digits and '_', and a brace itself as {{ or }}."
        yield ("text",), f"{shown(widget.text)} has a stray brace. {remedy}"
        return
    if not widget.font_file:
        if (name := DEFAULT_FONT if widget.font is None else widget.font) not in NAMES:
            yield ("font",), f"{shown(name)} is no font. {suggest(name, NAMES)} Or name a TTF, OTF or BDF file."
        if widget.size:
            yield ("size",), f"only a TTF or OTF font has this. Remove it, and choose from: {', '.join(NAMES)}."
        return
    font = font_of(widget)
    if lacking := "".join(dict.fromkeys(letter for letter in shortest_text(widget) if letter not in font.glyphs)):
        yield ("text",), f"its font has no {shown(lacking)}. Write it another way, or use another font."


def text_warnings(widget: Widget) -> Iterator[Mistake]:
    yield from ()
