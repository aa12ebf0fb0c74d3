"""The words of MPF's slides and widgets, as messages and pages. Their pictures and their layout are not carried."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from backbox.core.screen import COLUMNS
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._players import Action, helper, read_all
from backbox_host.mpf.modes.writer import Writer, literal

_PLACEHOLDER = re.compile(r"\((?:(machine|player[1-9]?)\|)?([A-Za-z_]\w*)\)", re.A)
_ON_THE_GAMES_PAGE = re.compile(
    r"(?:player|ball|p[1-4]|[1-4]\b|[\s:]|\((?:player[1-9]?\|)?(?:score|ball|number)\)|\(machine\|credits\w*\))+", re.I
)
_MACHINE_WIDE_MS = 4000  # no mode's end would ever take it away
_DEEPEST = 6
_WIDEST_LITERAL = 60
_NO_TEXT = "it has no text, and the display shows nothing else."


def define(entry: Entry, out: Writer, section: str) -> None:
    """Any config may play what any other defines."""
    out.shared.setdefault(section, {})[entry.name.lower()] = entry.value


def require_text(entry: Entry, out: Writer) -> None:
    if not any(_texts(entry.value, out)):
        raise UnfitError(_NO_TEXT)
    read_all(entry)


def _texts(value: Any, out: Writer, depth: int = 0) -> Iterator[str]:
    """Of a slide, a list of widgets or one widget."""
    if depth > _DEEPEST:
        return
    if isinstance(value, list):
        for each in value:
            yield from _texts(each, out, depth + 1)
    elif isinstance(value, Mapping):
        if isinstance(text := value.get("text"), str) and str(value.get("type", "text")).lower() == "text":
            yield from filter(None, ["\n".join(" ".join(line.split()) for line in text.strip().splitlines())])
        if isinstance(name := value.get("widget"), str):
            yield from _texts(out.shared.get("widgets", {}).get(name.lower()), out, depth + 1)
        yield from _texts(value.get("widgets"), out, depth + 1)


def _value(out: Writer, scope: str | None, name: str, tokens: Entry) -> str:
    if scope == "machine":
        return out.value(f"machine[{literal(name)}]")
    if scope and scope != "player":
        return out.value(f"players[{int(scope[-1]) - 1}][{literal(name)}]")
    if not scope and tokens.has(name.lower()):
        return literal(tokens.text(name.lower()))
    of_the_player = out.value(f"current_player[{literal(name)}]")
    return of_the_player if scope else f"event.get({literal(name)}, {of_the_player})"


def _expression(out: Writer, text: str, tokens: Entry) -> str:
    """A bare `(name)` is a value of the event, or else a variable of the player's."""
    parts, end = [], 0
    for found in _PLACEHOLDER.finditer(text):
        out.need("backbox.logic.pages", "shown")
        parts += [*_literals(text[end : found.start()]), f"shown({_value(out, found[1], found[2], tokens)})"]
        end = found.end()
    return "lambda event: " * bool(end) + " + ".join(parts + _literals(text[end:]))


def _literals(text: str) -> list[str]:
    """In pieces that each fit a line of code."""
    pieces = [""]
    for word in re.findall(r"\S{1,8}|\s", text):
        if len(literal(pieces[-1] + word)) > _WIDEST_LITERAL and (
            pieces[-1][-1:].isspace() or len(literal(pieces[-1])) > 70
        ):
            pieces.append("")
        pieces[-1] += word
    return [literal(piece) for piece in pieces if piece]


def action_of(out: Writer, section: str, name: str, settings: Entry) -> Action:
    """`section` is "slides" or "widgets"."""
    is_slide = section == "slides"
    name = (settings.text("slide") if is_slide else "") or name
    defined = out.shared.get(section, {}).get(name.lower())
    texts = list(_texts(settings.value, out)) or list(_texts(defined, out))
    action, tokens = settings.text("action").lower() or "play", settings.part("tokens")
    own = defined.get("expire") if isinstance(defined, Mapping) else None
    expire = settings.text("expire") or settings.part("widget_settings").text("expire") or own
    key = (settings.text("key") if not is_slide else "") or name
    is_known = defined is not None or bool(texts)
    for each in (settings, tokens, settings.part("widget_settings")):
        read_all(each)
    if action == "preload":
        return Action([])
    if action == "remove" and (texts or (not is_known and key.lower() in out.shared.get("keys with text", ()))):
        return Action([f"{_pages(out)}.remove({literal(key)})"])
    if not texts:
        raise UnfitError(_NO_TEXT if is_known else f"no config gives {shown(name)} a text.")
    if action not in ("play", "add", "update", "queue", "queue_first", "queue_immediate"):
        raise UnfitError(f"a text has no action {shown(action)}.")
    ms = out.ms(expire, unit="s") if isinstance(expire, str) and expire else 0 if out.mode else _MACHINE_WIDE_MS
    if not ms:
        texts = [text for text in texts if not _ON_THE_GAMES_PAGE.fullmatch(text)]
    if not texts:
        return Action([])
    text = "\n".join(dict.fromkeys(texts))  # a shadow is the same text twice
    if ms and len(text) <= COLUMNS and not re.search(r"[\n(]", text):
        return Action([f"game.message({literal(text)}, {ms})"])
    arguments = [literal(key), _expression(out, text, tokens), *[f"ms={ms}"] * bool(ms)]
    return Action([f"{_pages(out)}.{'show' if is_slide else 'add'}({', '.join(arguments)})"])


def note_keys(targets: list[tuple[str, Entry]], out: Writer) -> None:
    """A slide that is defined where it is played, and a widget that has a key, may be removed by another entry."""
    for name, settings in targets:
        if any(_texts(settings.value, out)) or settings.has("key"):
            out.shared.setdefault("keys with text", set()).add((settings.text("key") or name).lower())


def _pages(out: Writer) -> str:
    return helper(out, "pages", "backbox.logic.pages", "Pages(game, mode)")
