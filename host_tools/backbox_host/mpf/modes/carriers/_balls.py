"""What the carriers of ball saves, multiballs, locks and holds share. Each entry becomes a row of the machine file."""

import re
from collections.abc import Mapping

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.writer import Writer, literal

Control = tuple[str, int]  # what its events call, and MPF's priority for that among the mode's handlers


def names(out: Writer, section: str) -> dict[str, str]:
    """What each of the section's entries is called now, by MPF's name."""
    found: dict[str, str] = out.shared.setdefault(f"names of {section}", {})
    return found


def add_row(entry: Entry, out: Writer, section: str, suffix: str, row: Row) -> None:
    """Its name has a suffix, since a multiball is often called the same as its mode."""
    draft = out.job.draft
    if entry.name in names(out, section):
        raise UnfitError("another mode has one of the same name.")
    entry.get("source_playfield")  # a machine has one
    name = entry.name if entry.name.endswith(suffix) else f"{entry.name}_{suffix}"
    while any(name == writer.mode for writer in out.everyone):
        name += "_device"
    given = {key: value for key, value in row.items() if value != []}
    names(out, section)[entry.name] = draft.add(section, entry, given | {"lasts": "always"}, wanted=name)


def row_name(name: str, out: Writer, section: str) -> str:
    if name not in names(out, section):
        raise UnfitError(f"{shown(name)} is not among the imported {section}.")
    return names(out, section)[name]


def bind(entry: Entry, out: Writer, section: str) -> str:
    """Writes the line that fetches the device, and returns its variable."""
    name = row_name(entry.name, out, section)
    variable = out.name(name)
    out.line(f"{variable} = game.device({literal(name)})")
    return variable


def read(name: str, attribute: str, out: Writer, section: str, known: Mapping[str, str]) -> str:
    """`known` has the Python for each of MPF's attributes, with `{}` for the device."""
    if attribute not in known:
        raise UnfitError(f"Backbox does not keep the {shown(attribute)} of {shown(name)}.")
    return known[attribute].format(f"game.device({literal(row_name(name, out, section))})")


def ball_devices(entry: Entry, out: Writer, key: str) -> list[str]:
    given = [name for name in entry.words(key) if name != "None"]
    return list(dict.fromkeys(out.job.draft.need("ball_devices", name) for name in given))


def is_template(entry: Entry, key: str) -> bool:
    """Whether it is worked out during the game."""
    return not re.fullmatch(r"(?:[-+]?[0-9.]+ *[a-zA-Z]{0,4})?", entry.text(key))


def seconds(entry: Entry, out: Writer, key: str, default: float = 0, unit: str = "ms") -> float:
    """-1 for any time below 0, which MPF takes as no limit."""
    if not (text := entry.text(key)):
        return default
    if text.startswith("-"):
        return -1
    ms = entry.number(key, unit) if is_template(entry, key) else None
    if is_template(entry, key) and ms is None:
        raise UnfitError(f"its {key} is worked out during the game.")
    whole, rest = divmod(out.ms(text, unit) if ms is None else round(ms * (1000 if unit == "s" else 1)), 1000)
    return whole + rest / 1000 if rest else whole


def whole(entry: Entry, key: str, default: int) -> int:
    if not (text := entry.text(key)) or text == "None":
        return default
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        raise UnfitError(f"its {key} is no whole number.")
    return int(text)


def control(entry: Entry, out: Writer, controls: Mapping[str, Control], defaults: Mapping[str, str]) -> None:
    """In the order of the entry's own keys, which settles a tie in MPF."""
    given = [key for key in entry.value if key in controls] if isinstance(entry.value, dict) else []
    for key in dict.fromkeys([*given, *controls]):
        statement, priority = controls[key]
        out.on_events(entry, key, statement, default=defaults.get(key, ""), priority=priority)


def follow_the_mode(entry: Entry, out: Writer, device: str) -> dict[str, str]:
    """Enables it with its mode, unless it waits for an event. Returns MPF's default events for one with no mode."""
    if not out.mode:
        return {"enable_events": "ball_started", "disable_events": "ball_will_end"}
    if not has_events(entry, "enable_events"):
        out.on_start(f"{device}.enable()")
    out.on_stop(f"{device}.disable()")
    return {}


def has_events(entry: Entry, key: str) -> bool:
    return any(word != "None" for word in entry.peek(key))


def is_named(event: str, out: Writer) -> bool:
    """Whether any config has this event's name in it."""
    if "config text" not in out.shared:
        out.shared["config text"] = repr([writer.source.config.sections for writer in out.everyone]).lower()
    return event.lower() in out.shared["config text"]


def repost(out: Writer, event: str, *posts: str | tuple[str, dict[str, str]], when: str = "") -> None:
    """Posts MPF's events, with their values, at the device's own. Those that no config names are left out."""
    named = [(each, {}) if isinstance(each, str) else each for each in posts]
    calls = [out.post(name, **values) for name, values in named if is_named(name, out)]
    for call in calls:
        out.line(f"game.on({literal(event)}, lambda: {call}{f' if {when} else None' if when else ''})")


def part(name: str, out: Writer, section: str) -> str:
    """Where other files find an extra ball or a group of them, which is no row of the machine file."""
    return f"flow.parts[{literal(row_name(name, out, section))}]"


def is_part_enabled(name: str, attribute: str, out: Writer, section: str) -> str:
    if attribute != "enabled":
        raise UnfitError(f"Backbox does not keep the {shown(attribute)} of {shown(name)}.")
    return f"{part(name, out, section)}.enabled"
