"""Reads what a slide or a widget of MPF's holds, with its styles and the named widgets that it takes in."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.machine.mpf_import.job import Job
from backbox_host.mpf.folders import files_under
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.slides import pictures
from backbox_host.mpf.slides.pictures import Placed
from backbox_host.mpf.slides.screens import Screen, anchor, number, table
from backbox_host.mpf.slides.text_layout import is_dark
from backbox_host.mpf.slides.words import Words, plain_text

_MPFS_STYLES = {
    "text_default": {"font_size": "20"},
    "big": {"font_size": "10"},
    "medium": {"font_size": "8"},
    "small": {"font_size": "9", "font_name": "smallest_pixel-7"},
}
_USUAL_FONT_SIZE = 15
_DEEPEST = 4
_MOST_WIDGETS = 100
_FAINT = 0.3
_SHADOW = 0.05  # a text that is repeated within this share of the screen is its own shadow
_WHITE = 0xFFFFFF


@dataclass
class Contents:
    texts: list[Words] = field(default_factory=list)
    pictures: list[Placed] = field(default_factory=list)  # from the lowest
    lost: dict[str, None] = field(default_factory=dict)  # why, for each part that is left out
    kinds: set[str] = field(default_factory=set)
    is_animated: bool = False
    expire: Any = None


class Definitions:
    """Those of all the configs, since any may play what any other defines."""

    def __init__(self, job: Job, configs: list[Mapping[str, Any]]) -> None:
        self._job, self._configs = job, list(map(table, configs))
        self.slides, self.widgets = self._merged("slides"), self._merged("widgets")
        self._strings, self._images = self._merged("text_strings"), self._merged("images")
        self._styles = dict(_MPFS_STYLES)
        for name, style in self._merged("widget_styles").items():
            self._styles[name] = self._styles.get(name, {}) | table(style)
        self._layers: dict[Path, pictures.Layer] = {}

    def _merged(self, section: str) -> dict[str, Any]:
        return {name: value for config in self._configs for name, value in table(config.get(section)).items()}

    @cached_property
    def _files(self) -> dict[str, Path]:
        """By their names, with and without the ending."""
        home = self._job.folder
        paths = [path for path in files_under(home / "modes") if "images" in path.relative_to(home).parts]
        paths = [path for path in (*paths, *files_under(home / "images")) if path.suffix.lower() in pictures.SUFFIXES]
        return {name.lower(): path for path in paths if path.is_file() for name in (path.stem, path.name)}

    def _picture(self, name: str) -> pictures.Layer:
        file = Path(str(table(self._images.get(name.lower())).get("file", name))).name
        if not (path := self._files.get(file.lower())):
            raise UnfitError(f"there is no PNG, GIF, JPEG or BMP file for the picture {shown(name)}.")
        if path not in self._layers:
            self._layers[path] = pictures.read(path)
        return self._layers[path]

    def _colour(self, text: Any, usual: int) -> int:
        with suppress(UnfitError):
            usual = usual if text is None else library_of(self._job).colours.rgb(str(text))
        return usual

    def _flattened(self, value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
        given = table(value)
        if depth > _DEEPEST:
            return
        if isinstance(value, list) or "widgets" in given:
            inner = given.get("widgets", value)
            for each in inner[:_MOST_WIDGETS] if isinstance(inner, list) else [inner]:
                yield from self._flattened(each, depth + ("widgets" in given))
        elif (name := str(given.get("widget")).lower()) in self.widgets:
            yield from self._flattened(self.widgets[name], depth + 1)
        elif given.keys() & {"type", "text", "widget"}:
            yield given

    def _styled(self, widget: dict[str, Any]) -> dict[str, Any]:
        kind = str(widget.get("type", "text" if "text" in widget else "")).lower()
        given = widget.get("style") or f"{kind}_default"
        styled: dict[str, Any] = {}
        for name in given if isinstance(given, list) else str(given).split(","):
            styled |= self._styles.get(str(name).strip().lower(), {})
        return styled | widget | {"type": kind}

    def contents(self, value: Any, screen: Screen, changes: Mapping[str, Any], tokens: Mapping[str, Any]) -> Contents:
        """`changes` are a player's `widget_settings`. Of widgets with one `z`, MPF has the first on top."""
        found = Contents()
        widgets = [widget for widget, _ in zip(self._flattened(value), range(_MOST_WIDGETS), strict=False)]
        widgets = [self._styled(widget | dict(changes)) for widget in widgets]
        if screen.is_small and (colour := self._colour(table(value).get("background_color"), 0)):
            found.pictures.append(Placed(pictures.block(colour, *screen), {}))
        for widget in sorted(reversed(widgets), key=lambda widget: number(widget.get("z"), 0)):
            found.kinds.add(widget["type"])
            found.is_animated |= "animations" in widget
            found.expire = widget.get("expire", found.expire)
            try:
                self._add(found, widget, screen, tokens)
            except UnfitError as error:
                found.lost[str(error)] = None
        found.texts.reverse()
        return found

    def _add(self, found: Contents, widget: dict[str, Any], screen: Screen, tokens: Mapping[str, Any]) -> None:
        kind, colour = widget["type"], self._colour(widget.get("color"), _WHITE)
        if kind == "text":
            size, is_tiny = number(widget.get("font_size"), _USUAL_FONT_SIZE), "small" in str(widget.get("font_name"))
            text = plain_text(widget, tokens, self._strings)
            if text:
                _add_text(found, Words(text, max(size, 1), is_tiny, colour, *screen.place(widget), anchor(widget)))
            elif str(widget.get("text", "")).strip():
                raise UnfitError("the fonts lack the letters of a text.")
        elif number(widget.get("opacity"), 1) < _FAINT and "animations" not in widget:
            raise UnfitError(f"a faint {kind} would not show.")
        elif kind == "image":
            found.pictures.append(Placed(self._picture(str(widget.get("image"))), widget))
        elif kind == "rectangle" and screen.is_small:
            width, height = (number(widget.get(key), 0) for key in ("width", "height"))
            found.pictures.append(Placed(pictures.block(colour, width, height), widget))
        elif "widget" in widget:
            raise UnfitError(f"no config has a widget called {shown(widget['widget'])}.")
        else:
            raise UnfitError(f"a widget of the type {shown(kind)} is not carried.")


def _add_text(found: Contents, new: Words) -> None:
    for old in found.texts:
        if old.text == new.text and abs(old.x - new.x) < _SHADOW > abs(old.y - new.y):
            if is_dark(new.colour):
                return
            found.texts.remove(old)
            break
    found.texts.append(new)
