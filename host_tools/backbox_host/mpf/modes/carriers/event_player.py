"""Events that cause other events."""

import re
from typing import Any

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import conditional, event_list, literal, milliseconds, typed
from backbox_host.mpf.modes.writer import Writer, keywords, only_if

ORDER = 51


def carry(entry: Entry, out: Writer) -> None:
    by_name: dict[str, list[str]] = {}  # MPF posts those of one name together
    for text in dict.fromkeys(event_list(entry.value)):
        entry.get(text.lower())
        given = entry.value.get(text) if isinstance(entry.value, dict) else None
        try:
            by_name.setdefault(text.partition("{")[0].partition("|")[0], []).extend(statements(text, given, out))
        except UnfitError as error:
            out.skip(text, str(error))
    out.on(entry.name, [statement for group in by_name.values() for statement in group])


def statements(text: str, given: Any, out: Writer) -> list[str]:
    """For one event, with the table of values that it is `given`."""
    values = {key: _value(value, out) for key, value in given.items()} if isinstance(given, dict) else {}
    if "(" in text.partition("{")[0]:
        if "{" in text or "|" in text:
            raise UnfitError("MPF takes no condition or delay on an event whose name is worked out.")
        out.shared.setdefault("worked_out_events", []).append(re.sub(r"\(.*\)", "*", text))
        return [f"game.post({out.text(text.replace('(', '{').replace(')', '}'))}{keywords(values)})"]
    name, condition, delay = conditional(text)
    post = out.post(name, **values)
    if delay:
        post = f"flow.after({milliseconds(delay)}, lambda: {post})"
        if "game.event" in post:
            raise UnfitError("it passes on a value of the event after a delay.")
    return only_if(condition and out.condition(condition), post)


def _value(value: Any, out: Writer) -> str:
    if not isinstance(value, dict):
        return literal(typed(value))
    if value.get("type") == "bool":
        return f"bool({out.condition(value.get('value'))})"
    return {"int": out.integer, "float": out.number}.get(str(value.get("type")), out.string)(value.get("value"))
