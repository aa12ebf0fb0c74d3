"""Scores, and the other variables of players and of the machine."""

from collections.abc import Iterator
from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import conditional, literal, typed
from backbox_host.mpf.modes.writer import Writer, only_if

ORDER = 59
_ACTIONS = {"add": "player.add", "set": "player.set", "add_machine": "machine.add", "set_machine": "machine.set"}
_KEYS = ("int", "float", "string", "block", "action", "player", "priority")


def _changes(entry: Entry) -> Iterator[tuple[str, str | None, dict[str, Any]]]:
    """Each variable with its condition and settings. Of two with one name, MPF keeps the last, in the first's place."""
    if not isinstance(entry.value, dict):
        raise UnfitError("it should be a table of variables.")
    found = {}
    for key, value in entry.value.items():
        entry.get(key.lower())
        name, condition, _ = conditional(key)
        if not isinstance(value, dict):
            amount, _, block = str(value).partition("|")
            value = {"int": "0", "block": "true"} if amount == "block" else {"int": amount, "block": str(bool(block))}
        found[name] = name, condition, value
    yield from found.values()


def _blocks(settings: dict[str, Any]) -> bool:
    return str(settings.get("block")).lower() in ("true", "yes", "on", "1")


def prepare(entry: Entry, out: Writer) -> None:
    for name, _, settings in _changes(entry):
        if _blocks(settings):
            out.shared.setdefault("blocks", {}).setdefault((name, entry.name), []).append(out.priority)
        if settings.get("int") is None:
            is_the_machine_s = str(settings.get("action")).endswith("_machine")
            kinds = out.project.machine_kinds if is_the_machine_s else out.project.player_kinds
            kind = object if settings.get("float") is None or kinds.get(name, int) not in (int, float) else float
            if name in kinds or not is_the_machine_s:
                kinds[name] = kind


def carry(entry: Entry, out: Writer) -> None:
    statements = []
    for name, condition, settings in _changes(entry):
        if unknown := [key for key in settings if key not in _KEYS]:
            out.skip(name, f"it is imported without these keys: {', '.join(unknown)}.")
        what = literal(f"{name} at {entry.name}")
        change = [f"mode.block({what})"] * _blocks(settings) + [_change(name, settings, out)]
        if any(other > out.priority for other in out.shared.get("blocks", {}).get((name, entry.name), ())):
            change = only_if(f"not mode.is_blocked({what})", change)
        statements += only_if(condition and out.condition(condition), change)
    if entry.name.startswith("{"):
        out.watch(entry.name, statements)
    else:
        out.on(entry.name, statements)


def _change(name: str, settings: dict[str, Any], out: Writer) -> str:
    action = str(settings.get("action") or "add").lower()
    if action not in _ACTIONS:
        raise UnfitError(f"{shown(action)} is no action.")
    call = _ACTIONS[action]
    if (number := typed(settings.get("player"))) and call.startswith("player"):
        if not isinstance(number, int) or number < 1:
            raise UnfitError(f"{shown(number)} is no player's number.")
        call = f"player.of({number}, or_current=True).{action}"
    if name == "number" and call.startswith("player"):
        raise UnfitError("a player's number cannot be changed.")
    if settings.get("float") is not None:
        value = out.number(settings["float"])
    elif settings.get("int") is not None:
        value = out.integer(settings["int"])
    elif isinstance(text := settings.get("string"), str) and action.startswith("set"):
        is_expression = text.startswith("(") and text.endswith(")") and "{" not in text
        value = out.string(text) if is_expression else out.text(text) if "{" in text else literal(text)
    else:
        raise UnfitError(f"{name} has no int, float or string that can be used.")
    return f"{call}({literal(name)}, {value})"
