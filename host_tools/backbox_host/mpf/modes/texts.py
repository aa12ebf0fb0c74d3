"""Reads MPF's small notations: lists of events, `name{condition}|number`, and times."""

import math
import re
from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import UnfitError

_CONDITIONAL = re.compile(r"([^{}:| ]+) *(?:\{(.+)\})? *(?:[|:](.+))?", re.DOTALL)
_TIME = re.compile(r"\+?([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+) *(ms|msec|s|sec|m|h|d|)")
_UNITS_MS = {"ms": 1, "msec": 1, "s": 1000, "sec": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{0,18})?")


def literal(value: Any) -> str:
    """Python for plain data. It is the only way in which a config's text gets into code."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, float) and not math.isfinite(value):
        raise UnfitError(f"{value} is no number.")
    if value is None or isinstance(value, str | int | float):
        return ascii(value)
    raise TypeError(f"{value!r} is not plain data")


def typed(value: Any) -> Any:
    """What YAML makes of a scalar."""
    if not isinstance(value, str):
        return value
    if found := _NUMBER.fullmatch(value):
        return float(value) if found[1] else int(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def event_list(value: Any) -> list[str]:
    """From a list, a table's keys, or text with commas or spaces, which may also stand inside braces or brackets."""
    if isinstance(value, str):
        value = re.findall(r"(?:[^,{(\s]|\s*\{[^}]*\}?|\([^)]*\)?)+", value)
    found = [item.strip() for item in value or () if isinstance(item, str)]
    return [event for event in found if event and event.lower() != "none"]


def conditional(text: str) -> tuple[str, str | None, str | None]:
    """The name, the condition and the number."""
    if not (found := _CONDITIONAL.fullmatch(text.strip())):
        raise UnfitError(f"{shown(text)} is not a name, with or without a condition in braces.")
    return found[1], found[2], found[3]


def milliseconds(text: Any, unit: str = "ms") -> int:
    """A bare number is in `unit`."""
    if not (found := _TIME.fullmatch(str(text or 0).strip().lower())):
        raise UnfitError(f"{shown(text)} is not a fixed time.")
    return int(float(found[1]) * _UNITS_MS[found[2] or unit])
