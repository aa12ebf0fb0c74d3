"""What the carriers of `backbox.logic`'s blocks share."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from backbox_host.machine.mpf_import.config import YamlMap, spaced_words
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import event_list
from backbox_host.mpf.modes.writer import Writer, literal, only_if
from backbox_host.mpf.shows.calls import show_arguments, token_values

ORDER = 30  # all are written in the config's order, which is the order in which MPF loads them
_SHOW_SETTINGS = ("priority", "speed", "loops", "start_step", "manual_advance", "sync_ms")
_CONSTANT = re.compile(r"-?[0-9]+(\.[0-9]*)?")


class Code(str):
    """Python that is already written, among plain values."""


def code(value: Any) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, dict):
        return "{" + ", ".join(f"{code(key)}: {code(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(code, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(code, value)) + "," * (len(value) == 1) + ")"
    return literal(value)


def call(function: str, *values: Any, **named: Any) -> str:
    """A named value that is None is left out."""
    options = [f"{key}={code(value)}" for key, value in named.items() if value is not None]
    return f"{function}({', '.join([*map(code, values), *options])})"


def unless(value: Any, default: Any) -> Any:
    return None if value == default else value


def need(out: Writer, kind: str) -> str:
    out.need("backbox.logic." + re.sub(r"(?<=.)([A-Z])", r"_\1", kind).lower(), kind)
    return kind


def make(entry: Entry, out: Writer, kind: str, *values: Any, **named: Any) -> str:
    """Writes the line that makes the block, and returns its variable."""
    variable = out.name(entry.name)
    block = call(need(out, kind), Code("game"), Code("mode"), entry.name, *values, **named)
    out.line(f"{variable} = {block}")
    return variable


def has_any(entry: Entry, *keys: str) -> bool:
    return any(listed(entry.get(key)) for key in keys)


def wire(entry: Entry, out: Writer, variable: str, controls: Mapping[str, int], test: str = "") -> None:
    """`controls` has each method for which MPF has a key `METHOD_events`, with the priority that MPF adds for it."""
    for method, priority in controls.items():
        with in_part(out, f"{method}_events"):
            statement = only_if(test, f"{variable}.{method}()")
            out.on_events(entry, f"{method}_events", statement, priority=priority + (out.mode is None))


@contextmanager
def in_part(out: Writer, what: str) -> Iterator[None]:
    """What is unfit here is reported, and the block stays, since others may refer to it."""
    try:
        yield
    except UnfitError as error:
        out.skip(what, str(error))


def on_at(out: Writer, event: str, statement: str, priority: int = 1) -> None:
    """For the handlers to which MPF gives this very priority, whatever their mode's is."""
    with in_part(out, event):
        out.on(event, statement, priority=priority - out.priority)


def on_always(out: Writer, event: str, statement: str, priority: int) -> None:
    """For the handlers that MPF adds at power-on, and which so come before the others of their priority."""
    with in_part(out, event):
        out.listen("flow.on", event, statement, priority)


def listed(value: Any) -> list[str]:
    """Names or events, which have no spaces of their own. Repeats stay."""
    if isinstance(value, (list, YamlMap)):
        return [word for item in value for word in listed(item)]
    return [word for item in event_list(value) for word in spaced_words(item)]


def bare(event: str) -> str:
    """Without its priority, condition and delay."""
    return re.split(r"[.{|]", event)[0]


def posted(entry: Entry, key: str) -> tuple[str, ...]:
    return tuple(listed(entry.get(key)))


def given(entry: Entry, key: str) -> str:
    return "" if entry.text(key).lower() == "none" else entry.text(key)


def starts_enabled(entry: Entry) -> bool:
    return entry.flag("start_enabled") if given(entry, "start_enabled") else not has_any(entry, "enable_events")


def whole(entry: Entry, key: str, default: int) -> int:
    text = given(entry, key)
    if text and not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        raise UnfitError(f"its {key} is no whole number.")
    return int(text) if text else default


def milliseconds(entry: Entry, out: Writer, key: str) -> int | None:
    return (out.ms(given(entry, key)) or None) if given(entry, key) else None


def is_constant(expression: str) -> bool:
    return bool(_CONSTANT.fullmatch(expression))


def number(entry: Entry, out: Writer, key: str) -> int | Code | None:
    """A constant, or a function that works it out."""
    if given(entry, key):
        with in_part(out, key):
            expression = out.integer(given(entry, key))
            return int(float(expression)) if is_constant(expression) else Code(f"lambda: {expression}")
    return None


def delays(entry: Entry, out: Writer, key: str) -> Iterator[tuple[str, int]]:
    table = entry.get(key)
    if isinstance(table, YamlMap):
        yield from ((name, out.ms(str(time or 0))) for name, time in table.items())
    else:
        yield from ((name, 0) for name in listed(table))


def rows(entry: Entry, out: Writer, key: str) -> Iterator[Entry]:
    """The tables in a list, or in a table. Keys of theirs that the caller does not read are reported."""
    value = entry.get(key)
    if value is not None and not isinstance(value, (list, YamlMap)):
        raise UnfitError(f"its {key} are no list.")
    if isinstance(value, YamlMap) and not any(isinstance(each, str) for each in value.values()):
        items = list(value.items())
    else:
        items = [("", each) for each in (value if isinstance(value, list) else [value]) if each]
    for name, item in items:
        row = Entry(entry.source, f"{entry.item}.{key}", name, item, entry.place)
        yield row
        if row.unread():
            out.skip(f"{key}: {', '.join(row.unread())}", "Backbox has no such setting.")


def _tokens(entry: Entry) -> dict[str, str]:
    table = entry.get("show_tokens")
    return dict(table) if isinstance(table, YamlMap) else {}


def show(entry: Entry, out: Writer, name: str, fixed: Mapping[str, str] | None = None, with_tokens: bool = True) -> Any:
    """A `ShowChoice`. If the show cannot be carried, that is reported and the block goes on without it."""
    settings = {key: given(entry, key) for key in _SHOW_SETTINGS if given(entry, key)} | dict(fixed or {})
    tokens = _tokens(entry)
    if not name:
        return None
    try:
        name, arguments = show_arguments(out.job, name, tokens if with_tokens else {}, settings)
    except UnfitError as error:
        out.skip(f"the show {name}", str(error))
        return None
    arguments = {"times": 1} | arguments
    if arguments["times"] == 0:
        del arguments["times"]
    return (name, arguments) if arguments else name


def tokens(entry: Entry, out: Writer, shows: list[str]) -> dict[str, Any] | None:
    table = _tokens(entry)
    try:
        return (token_values(out.job, shows, table) or None) if table and shows else None
    except UnfitError as error:
        out.skip("show_tokens", str(error))
        return None


def find(out: Writer, section: str, name: str) -> tuple[Entry, Writer]:
    """An entry of any config."""
    if section not in (index := out.shared.setdefault("blocks", {})):
        index[section] = {entry.name: (entry, each) for each in out.everyone for entry in each.source.devices(section)}
    if name not in index[section]:
        raise UnfitError(f"{section} has no {name}.")
    found: tuple[Entry, Writer] = index[section][name]
    return found


def read(out: Writer, section: str, kind: str, name: str, attribute: str, known: tuple[str, ...]) -> str:
    """Python for `device.SECTION.NAME.ATTRIBUTE`."""
    find(out, section, name)
    if attribute not in known:
        raise UnfitError(f"{section} have no {attribute} that a condition can read.")
    return f"{need(out, kind)}.named(game, {literal(name)}).{attribute}"
