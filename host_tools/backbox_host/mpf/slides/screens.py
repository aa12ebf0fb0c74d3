"""MPF's displays, and where a widget is on one."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from backbox_host.machine.keys.dmd import HEIGHT, WIDTH
from backbox_host.machine.mpf_import.job import Job

_POSITION = re.compile(r"(left|right|top|bottom|middle|center)?(?:([-+]?(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+))(%?))?")
_SHARES = {"left": 0.0, "bottom": 0.0, "baseline": 0.0, "right": 1.0, "top": 1.0}
_PANELS = ("dmds", "rgb_dmds", "dmd", "physical_dmd", "physical_dmds", "physical_rgb_dmd", "physical_rgb_dmds")
_USUAL_WINDOW = 800, 600
_LEAST_PLAIN_SCALE = 0.5


class Screen(NamedTuple):
    width: float
    height: float

    @property
    def scale(self) -> float:
        return min(WIDTH / self.width, HEIGHT / self.height)

    @property
    def is_small(self) -> bool:
        """So that its layout can be kept."""
        return self.scale >= _LEAST_PLAIN_SCALE

    def place(self, widget: Mapping[str, Any]) -> tuple[float, float]:
        """Of the widget's anchor, as shares of the screen from its top left. MPF's y counts from the bottom."""
        return _share(widget.get("x"), self.width), 1 - _share(widget.get("y"), self.height)


def table(value: Any) -> dict[str, Any]:
    """With its keys in lower case. It is empty for anything but a table."""
    pairs = value.items() if isinstance(value, Mapping) else ()
    return {key.lower(): item for key, item in pairs if item is not None and key != "_overwrite"}


def number(value: Any, default: float) -> float:
    return float(value) if re.fullmatch(r"[-+]?([0-9]{1,6}\.?[0-9]*|\.[0-9]+)", str(value)) else default


def anchor(widget: Mapping[str, Any]) -> tuple[float, float]:
    """As shares of the widget from its top left."""
    across, up = (_SHARES.get(str(widget.get(key)).lower(), 0.5) for key in ("anchor_x", "anchor_y"))
    return across, 1 - up


def _share(text: Any, whole: float) -> float:
    if text is None or not (found := _POSITION.fullmatch(str(text).lower().replace(" ", ""))):
        return 0.5
    return (_SHARES.get(found[1], 0.5) if found[1] else 0) + float(found[2] or 0) / (100 if found[3] else whole)


def add_dmd(job: Job) -> None:
    """It stands in for all of MPF's screens."""
    for name in table(job.source.config.sections).keys() & {*_PANELS, "displays", "window"}:
        job.source.settings(name).dropped = job.draft.has_dmd = True
    if job.draft.has_dmd:
        text = f"one dot-matrix display of {WIDTH} by {HEIGHT} stands in for MPF's screens, in Backbox's own fonts."
        job.source.notes.add("changed", "dmd", text + " Set its supply_amps before you switch it on.")


def screens_of(sections: Mapping[str, Any]) -> tuple[dict[str, Screen], str]:
    """By name, and the name of the one that a slide with no `target` goes to."""
    sections = table(sections)
    displays = {name: table(row) for name, row in table(sections.get("displays")).items()}
    if not displays and any(map(sections.get, _PANELS)):
        displays = {"dmd": {"width": WIDTH, "height": HEIGHT}}
    displays = displays or {"window": table(sections.get("window"))}
    screens = {
        name: Screen(
            *(max(1, number(row.get(key), size)) for key, size in zip(Screen._fields, _USUAL_WINDOW, strict=True))
        )
        for name, row in displays.items()
    }
    marked = [name for name, row in displays.items() if str(row.get("default")).lower() in ("true", "yes")]
    return screens, next(name for name in (*marked, "default", "window", *screens) if name in screens)
