"""Decides how the contents of one of MPF's slides or widgets look on the dot-matrix display."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from backbox_host.machine.dmd.checks import MOST_WIDGETS, check_widget, widget_warnings
from backbox_host.machine.keys.dmd import HEIGHT, WIDTH, Widget
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.slides import pictures, text_layout
from backbox_host.mpf.slides.contents import Contents
from backbox_host.mpf.slides.screens import Screen
from backbox_host.mpf.slides.words import Values, Words, names_in, template

_FINE_PRINT = 0.04  # of the screen's height
_MAIN_PICTURE = 0.25  # of the screen's area
_ICON_WIDTH = 40
_MOST_VALUES = 6


@dataclass
class Design:
    widgets: list[Row] = field(default_factory=list)  # its texts
    picture: pictures.Layer | None = None
    anchor: str = "centre"  # the picture's
    is_opaque: bool = True
    values: Values = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)


def design_of(contents: Contents, screen: Screen, *, is_a_widget: bool, keeps_its_place: bool) -> Design:
    """A widget that cannot keep its place is a strip along the bottom if it is short, and otherwise like a slide."""
    design = Design(lost=list(contents.lost))
    texts = [replace(words, text=template(words.text, design.values)) for words in contents.texts]
    placed = text_layout.in_place(texts, screen) if keeps_its_place else None
    placed = placed if placed is None or len(placed) < MOST_WIDGETS else None
    if placed is not None and (texts or contents.pictures):
        design.widgets, design.is_opaque = placed, not is_a_widget
        design.picture = pictures.painted(contents.pictures, screen, (WIDTH, HEIGHT)) if contents.pictures else None
    elif texts:
        _lay_out_afresh(design, texts, contents, screen, is_a_widget)
    elif not contents.pictures:
        raise UnfitError(next(iter(contents.lost), "it has no text and no picture."))
    elif is_a_widget and not screen.is_small and max(each.share(screen) for each in contents.pictures) < _MAIN_PICTURE:
        raise UnfitError("its picture is a detail of a larger screen, and would mean nothing alone.")
    else:
        design.picture = pictures.shrunk(contents.pictures, screen)
    used = {name for widget in design.widgets for name in names_in(widget["text"])}
    design.values = {name: value for name, value in sorted(design.values.items()) if name in used}
    if len(design.values) > _MOST_VALUES:
        raise UnfitError(f"it has over {_MOST_VALUES} values, which is more than the game can send for one slide.")
    for row in design.widgets:
        widget = Widget(**{key: value for key, value in row.items() if key != "colour"})
        for _, what in chain(check_widget(widget), widget_warnings(widget)):
            raise UnfitError(what.partition(". ")[0].rstrip(".") + ".")
    return design


def _lay_out_afresh(design: Design, texts: list[Words], contents: Contents, screen: Screen, is_a_widget: bool) -> None:
    shares = [each.share(screen) for each in contents.pictures]
    is_fine_print = max(words.size for words in texts) < _FINE_PRINT * screen.height
    if is_fine_print and not is_a_widget and (shares or contents.lost):  # such as a page number
        raise UnfitError("it is a picture with fine print, which could not be read.")
    if is_a_widget and (strip := text_layout.in_a_strip(texts)):
        backing = pictures.block(0, 1, 1).frames[0].resize(size := (WIDTH, text_layout.STRIP_HEIGHT))
        design.widgets, design.is_opaque = strip, False
        design.picture, design.anchor = pictures.Layer([backing], size), "bottom"
        design.lost += ["there is no room for its pictures beside its text."] * bool(shares)
        return
    if len(shares) == 1 and shares[0] < _MAIN_PICTURE and (rows := text_layout.in_rows(texts, _ICON_WIDTH + 2)):
        with suppress(UnfitError):
            design.picture = pictures.shrunk(contents.pictures, screen, _ICON_WIDTH)
            design.widgets, design.anchor = rows, "left"
            return
    design.lost += ["there is no room for its pictures beside its text."] * bool(shares)
    while not (rows := text_layout.in_rows(texts)):
        least = min(words.size for words in texts)
        smallest = next(words for words in texts if words.size == least)
        texts = [words for words in texts if words.size > least]
        if all(words.text.endswith(":") for words in texts):  # a heading is no use alone
            raise UnfitError(f"it has too much text for {WIDTH} by {HEIGHT} dots.")
        design.lost.append(f"there is no room for its smaller text, such as {shown(smallest.lines[0])}.")
    design.widgets = rows
