"""Writing SVG and HTML in which a user's text stays text."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

import jinja2

Point = tuple[float, float]

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _printable(value: object) -> object:
    return _NOT_IN_XML.sub("\ufffd", value) if type(value) is str else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    finalize=_printable,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["grouped"] = "{:,}".format
_TEMPLATES.filters["counted"] = lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}"
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, /, **values: object) -> str:
    """A page from a Jinja template, named by its path in `backbox_host`."""
    return _TEMPLATES.get_template(template).render(values)


def escape(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub("\ufffd", text))


def short(value: float) -> str:
    return f"{round(value, 2):g}"


def tag(name: str, /, *children: str, **attributes: str | float | None) -> str:
    """An element around `children`, which are markup. `data_coil` gives `data-coil`, and `class_` gives `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else short(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def circle(at: Point, radius: float, class_: str, **attributes: str | float | None) -> str:
    return tag("circle", cx=at[0], cy=at[1], r=radius, class_=class_, **attributes)


def path(data: str, class_: str, width: float | None = None) -> str:
    return tag("path", d=data, class_=class_, stroke_width=width)


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through `points`."""
    return "M" + "L".join(f"{short(x)} {short(y)}" for x, y in points)


def label(text: str, at: Point, size: float, room: float, class_: str) -> str:
    """One line centred on `at`, made smaller than `size` if it would be wider than `room`."""
    size = min(size, room / (0.74 * max(len(text), 1)))
    return tag("text", escape(text), x=at[0], y=at[1] + 0.35 * size, font_size=size, class_=class_)


def placed(at: Point, degrees: float = 0) -> str:
    """The transform that puts a part drawn at the origin on the table."""
    return f"translate({short(at[0])} {short(at[1])}) rotate({short(degrees)})"
