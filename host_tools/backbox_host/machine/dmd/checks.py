"""Mistakes in slides, and what they may show otherwise than their builder means."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path

from backbox.dmd import art
from backbox_host.machine.dmd.art_file import key_of
from backbox_host.machine.dmd.converted import UnusableError
from backbox_host.machine.dmd.flash_fit import check_flash
from backbox_host.machine.dmd.text_checks import check_text, text_warnings
from backbox_host.machine.dmd.widgets import BAR_HEIGHT, BAR_WIDTH, VALUE_NAME, image_of
from backbox_host.machine.keys.dmd import HEIGHT, MOST_FRAMES, ON_THE_DISPLAY, SORTS, WIDTH, Widget
from backbox_host.machine.keys.values import Mistake, shown
from backbox_host.machine.model import MachineFile

MOST_WIDGETS = 16
_OWN_KEYS = {
    "text": ("colour", "font", "size"),
    "picture": ("width", "height"),
    "animation": ("width", "height", "loop", "frame_ms"),
    "bar": ("colour", "width", "height", "full"),
}


def with_art_files(machine: MachineFile, folder: Path) -> MachineFile:
    """The machine with its slides' files found from the machine file's folder."""

    def found(widget: Widget) -> Widget:
        return replace(widget, **{key: str(folder / file) for key, file in widget.files().items()})  # type: ignore[arg-type]

    slides = {name: replace(slide, widgets=tuple(map(found, slide.widgets))) for name, slide in machine.slides.items()}
    return replace(machine, slides=slides)


def check_slides(machine: MachineFile, earlier: list[Mistake]) -> list[Mistake]:
    """A widget that has one of the `earlier` mistakes is not looked at again."""
    mistakes: list[Mistake] = []
    if machine.slides and not machine.dmd and not any(path == ("dmd",) for path, _ in earlier):
        mistakes.append((("slides",), "slides need a dot-matrix display. Add a [dmd] table."))
    wrong = {path[:4] for path, _ in earlier}
    renumbered = {path[1] for path, _ in earlier if len(path) == 4 and path[0] == "slides"}  # a widget was left out
    owners = {art.SETTINGS: "the display's settings"}
    for name, slide in machine.slides.items():
        if (other := owners.setdefault(key_of(name), f"'{name}'")) != f"'{name}'":
            mistakes.append((("slides", name), f"the display cannot tell this name from {other}. Rename it."))
        if len(slide.widgets) > MOST_WIDGETS:
            mistakes.append(
                (("slides", name, "widgets"), f"{len(slide.widgets)} are too many. Keep to {MOST_WIDGETS}.")
            )
        elif name not in renumbered:
            for number, widget in enumerate(slide.widgets, 1):
                if (path := ("slides", name, "widgets", str(number))) not in wrong:
                    mistakes += [((*path, *key), what) for key, what in check_widget(widget)]
    return mistakes if mistakes or earlier else [*_check_frames(machine), *check_flash(machine)]


def _check_frames(machine: MachineFile) -> Iterator[Mistake]:
    for name, slide in machine.slides.items():
        if (frames := sum(len(image_of(each).frames) for each in slide.widgets if each.animation)) > MOST_FRAMES:
            yield ("slides", name), f"its animations have {frames} frames in all. Keep to {MOST_FRAMES}."


def check_widget(widget: Widget) -> Iterator[Mistake]:
    """Its files must have been found. Each mistake's key is the widget's own."""
    if len(widget.sorts) != 1:
        has = f"it has {' and '.join(widget.sorts)}. " if widget.sorts else ""
        yield (), f"{has}Give each widget one of text, picture, animation and bar."
        return
    (sort,) = widget.sorts
    usable = (*SORTS, "anchor", "x", "y", *_OWN_KEYS[sort])
    for key in (key.name for key in fields(widget) if key.name not in usable and getattr(widget, key.name) is not None):
        users = " or ".join(each for each, own in _OWN_KEYS.items() if key in own)
        yield (key,), f"this is only for a widget with {users}. Remove it."
    if widget.bar is not None and not re.fullmatch(VALUE_NAME, widget.bar):
        yield ("bar",), f'{shown(widget.bar)} will not do. Give the name of a value with no braces, such as "left".'
    try:
        if sort == "text":
            yield from check_text(widget)
        elif 0 in (seen := _seen(widget, _size(widget))):
            yield ("xy"[seen.index(0)],), f"this puts it off the display. {ON_THE_DISPLAY}"
    except UnusableError as error:
        key = "font" if sort == "text" else sort
        yield (key,), f"{widget.files()[key]} {error}"


def slide_warnings(machine: MachineFile) -> Iterator[Mistake]:
    if machine.slides and not (machine.game and machine.game.rules):
        yield ("slides",), "only rules put slides up, and there are none. Name a file as rules in [game]."
    for name, slide in machine.slides.items():
        for number, widget in enumerate(slide.widgets, 1):
            for key, what in widget_warnings(widget):
                yield ("slides", name, "widgets", str(number), *key), what


def widget_warnings(widget: Widget) -> Iterator[Mistake]:
    """For a widget with no mistakes."""
    if widget.text is not None:
        yield from text_warnings(widget)
        return
    if (seen := _seen(widget, size := _size(widget))) != size:
        yield (), f"only {seen[0]} by {seen[1]} of its {size[0]} by {size[1]} dots are on the display. Move it."
    if widget.bar is None:
        if (image := image_of(widget)).has_more_frames:
            yield ("picture",), "only its first frame is shown. To play them all, write animation in place of picture."
        if image.is_blank:
            yield (widget.sorts[0],), "it is all transparent, so nothing shows. Save it again with more opacity."


def _size(widget: Widget) -> tuple[int, int]:
    if widget.bar is not None:
        return widget.width or BAR_WIDTH, widget.height or BAR_HEIGHT
    return image_of(widget)[:2]


def _seen(widget: Widget, size: tuple[int, int]) -> tuple[int, int]:
    """How much of its width and of its height is on the display."""
    left, top = widget.corner(*size)
    return max(0, min(left + size[0], WIDTH) - max(left, 0)), max(0, min(top + size[1], HEIGHT) - max(top, 0))
