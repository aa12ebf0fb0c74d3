"""The text of a widget, with MPF's placeholders as those of a slide."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from backbox.dmd.text import measure

_PLACEHOLDER = re.compile(r"\((?:(machine|player[1-9]?)\|)?([A-Za-z_]\w{0,99})\)", re.A)
_OURS = re.compile(r"\{(\w+)\}")
_ON_THE_PLAY_PAGE = re.compile(
    r"(?:player|ball|score|free play|p[1-4]|[1-4]\b|[\s:/-]|\((?:player[1-9]?\|)?(?:score|ball|number)\)"
    r"|\(machine\|credits\w*\))+",
    re.I,
)
_SCORE = re.compile(r"\((player[1-9]?\|)?score\)")
_HIGH_SCORE = re.compile(r"\(machine\|\w+[0-9]_(name|value|label)\)")
_KNOWN_TO_THE_DISPLAY = {"score": "score", "ball": "ball", "number": "player"}
_SAMPLES = (("score|value|points", "88,888,888"), ("string", "CREDITS 88"), ("ball$|player$|num", "8"), ("", "888"))
_LOOKALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014{}", "''\"\"--()")
_LONGEST_NAME = 24

Values = dict[str, tuple[str, str]]  # by its name on the slide: whose it is ("" for the event's), and MPF's name


@dataclass(frozen=True)
class Words:
    """A text widget. `x` and `y` are shares of the screen, and the anchor's are of the text, from the top left."""

    text: str
    size: float
    is_tiny: bool  # its font is made for the least height
    colour: int
    x: float
    y: float
    anchor: tuple[float, float]

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def is_on_the_play_page(self) -> bool:
        return bool(_ON_THE_PLAY_PAGE.fullmatch(self.text))

    @property
    def has_a_score(self) -> bool:
        return bool(_SCORE.search(self.text))

    @property
    def has_a_last_score(self) -> bool:
        return bool(re.search(r"\(machine\|player[1-9]_score\)", self.text))

    @property
    def has_a_high_score(self) -> bool:
        return bool(_HIGH_SCORE.search(self.text))

    @property
    def is_only_a_value(self) -> bool:
        return bool(_PLACEHOLDER.fullmatch(self.text))


def plain_text(widget: Mapping[str, Any], tokens: Mapping[str, Any], strings: Mapping[str, Any]) -> str:
    """With its `$strings` and tokens filled in, and in the characters that the fonts have."""
    text = widget.get("text")
    text = text if isinstance(text, str) else ""
    text = re.sub(r"\$(\w+)", lambda found: str(strings.get(found[1].lower(), found[0])), text)
    text = re.sub(r"\((\w+)\)", lambda found: str(tokens.get(found[1].lower(), found[0])), text)
    text = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES)).encode("ascii", "ignore").decode()
    if (casing := str(widget.get("casing")).lower()) in ("upper", "lower", "title"):
        text = re.sub(r"\([\w|]+\)|([^(]+)", lambda m: getattr(m[1], casing)() if m[1] else m[0], text)
    lines = [" ".join(filter(str.isprintable, line.split())) for line in text.splitlines()]
    is_upright = len(lines) > 2 and all(len(line) <= 1 for line in lines)
    return "".join(line or " " for line in lines).strip() if is_upright else "\n".join(filter(None, lines))


def template(text: str, values: Values) -> str:
    """It adds to `values` those that the rules must give."""

    def ours(found: re.Match[str]) -> str:
        whose, name = found[1] or "", found[2]
        if name in _KNOWN_TO_THE_DISPLAY and (whose == "player" or (not whose and name != "score")):
            return f"{{{_KNOWN_TO_THE_DISPLAY[name]}}}"
        wanted = (f"p{whose[-1]}_{name}" if whose[-1:].isdigit() else name)[-_LONGEST_NAME:].lstrip("0123456789_")
        wanted = wanted or "value"
        while values.get(wanted, (whose, name)) != (whose, name) or _is_taken(wanted):
            wanted = f"the_{wanted}"
        values[wanted] = whose, name
        return f"{{{wanted}}}"

    return _PLACEHOLDER.sub(ours, text)


def _is_taken(name: str) -> bool:
    """By the display, or by the call that shows a slide."""
    return name in ("score", "player", "ball", "credits", "name", "ms", "priority", "self")


def names_in(text: str) -> list[str]:
    return _OURS.findall(text)


def size_of(text: str, font: str) -> tuple[int, int]:
    """Of a template, with likely values. The display takes a smaller font for longer ones."""
    return measure(_OURS.sub(lambda m: next(v for names, v in _SAMPLES if re.search(names, m[1])), text), font)
