"""What a widget says and shows, once its defaults are filled in and its files are converted."""

import re

from backbox_host.machine.dmd import converted
from backbox_host.machine.keys.dmd import Slide, Widget

DEFAULT_FONT = "medium"
BAR_WIDTH, BAR_HEIGHT = 120, 4
VALUE_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_PIECE = re.compile(r"\{\{|\}\}|\{(" + VALUE_NAME + r")\}")


def has_stray_brace(text: str) -> bool:
    return bool(re.search("[{}]", _PIECE.sub("", text)))


def shortest_text(widget: Widget, value: str = "0") -> str:
    """With this in place of each value."""
    return _PIECE.sub(lambda piece: value if piece[1] else piece[0][0], widget.text or "")


def value_names(slide: Slide) -> set[str]:
    """Those that the rules must give. A bar with no value shows the slide's time."""
    named = {name for widget in slide.widgets for name in _PIECE.findall(widget.text or "")}
    return named - {"", "score", "player", "ball", "credits"}


def image_of(widget: Widget) -> converted.Image:
    file = widget.picture or widget.animation or ""
    return converted.image(file, widget.width, widget.height, widget.animation is not None, widget.frame_ms)


def font_key(widget: Widget) -> tuple[str, int | None, str]:
    """All that its converted font depends on. It must name a font file."""
    beyond_ascii = sorted({letter for letter in widget.text or "" if not letter.isascii()})
    return widget.font_file or "", widget.size, "".join(beyond_ascii)


def font_of(widget: Widget) -> converted.Font:
    return converted.font(*font_key(widget))
