"""What each player's variables begin with."""

from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import literal
from backbox_host.mpf.modes.writer import Writer, keywords

ORDER = 5
_TYPES: dict[str, type] = {"int": int, "float": float, "str": str}


def initial_value(entry: Entry) -> Any:
    kind, text = entry.text("value_type").lower() or "int", entry.text("initial_value")
    try:
        return _TYPES[kind](text)
    except (KeyError, ValueError):
        raise UnfitError(f"its initial_value, {shown(text)}, is no {kind}.") from None


def prepare(entry: Entry, out: Writer) -> None:
    if entry.name in ("score", "number", "extra_balls") and initial_value(entry):
        raise UnfitError("the game sets what it begins with.")
    if (kind := type(initial_value(entry))) is not int:
        out.project.player_kinds[entry.name] = float if kind is float else object


def carry(entry: Entry, out: Writer) -> None:
    if entry.name not in ("score", "number", "extra_balls"):
        declare("game.player_vars", entry, out)


def declare(call: str, entry: Entry, out: Writer) -> None:
    """In the call on the line before, if there is one."""
    argument = keywords({entry.name: literal(initial_value(entry))})
    if out.lines[-1].startswith(call + "(") and "**" not in out.lines[-1] + argument and len(out.lines[-1]) < 1000:
        out.lines[-1] = out.lines[-1][:-1] + argument + ")"
    else:
        out.line(f"{call}({argument[2:]})")
