"""Events that play, stop and move shows."""

from typing import Any

from backbox.features.show_player import MOMENTS
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers.show_pools import members
from backbox_host.mpf.modes.texts import event_list
from backbox_host.mpf.modes.writer import Writer, indented, keywords, literal, only_if
from backbox_host.mpf.shows.calls import is_true, show_arguments, token_values
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.lights import settings_of
from backbox_host.mpf.shows.steps import parameter_name, whole_number

ORDER = 58

_MOVES = ("stop", "pause", "resume", "advance", "step_back")
_WORKED_OUT = {"speed": "speed", "start_step": "step"}  # which may be placeholders, with our names for them
_KEYS = {"action", "show", "key", "priority", "loops", "sync_ms", "manual_advance", "show_tokens", "start_running"}
_KEYS |= {"block_queue", *_WORKED_OUT, *(f"events_when_{moment}" for moment in MOMENTS)}


def carry(entry: Entry, out: Writer) -> None:
    is_watch = entry.name.startswith("{")
    statements, undoing = [], []
    for text, given in settings_of(entry.value).items():
        entry.get(text.lower())
        settings = given if isinstance(given, dict) else {"action": given}
        settings = {key.lower(): value for key, value in settings.items() if value is not None}
        given_priority = settings.get("priority")
        for each in event_list(text):
            try:
                name, condition = out.split(each)
                if is_watch:  # MPF does not add the mode's priority then
                    settings["priority"] = str(whole_number("priority", given_priority) - out.priority)
                key = str(settings.get("key") or (entry.name if is_watch else name))
                statements += only_if(condition, _statements(str(settings.get("show") or name), key, settings, out))
                undoing.append(f"mode.shows.stop({literal(_our_key(key, out))})")
            except UnfitError as error:
                out.skip(each, str(error))
        if others := sorted(settings.keys() - _KEYS):
            out.skip(text, f"it is imported without these keys: {', '.join(others)}.")
    if is_watch and statements:
        out.watch(entry.name, ['if game.event["value"]:', *indented(statements), "else:", *indented(undoing)])
    else:
        out.on(entry.name, statements)


def _our_key(key: str, out: Writer) -> str:
    """A key that is a show's name follows it, if that has been renamed."""
    try:
        return library_of(out.job).show(key).name
    except UnfitError:
        return key


def _statements(show: str, key: str, settings: dict[str, Any], out: Writer) -> list[str]:
    action, key = str(settings.get("action", "play")).lower(), _our_key(key, out)
    if action in _MOVES:
        return [f"mode.shows.{action}({literal(key)})"]
    if action == "update":
        return [f"mode.shows.set_speed({literal(key)}, {out.number(settings.get('speed', '1'))})"]
    if action != "play":
        raise UnfitError(f"Backbox has no action {shown(action)} for a show.")
    pool = library_of(out.job).pools.get(show)
    shows = members(pool) if pool else [show]
    tokens = settings_of(settings.get("show_tokens"))
    worked_out = {token: text for token, text in tokens.items() if isinstance(text, str) and set(text) & set("({")}
    fixed = {token: text for token, text in tokens.items() if token not in worked_out}
    plain = {name: text for name, text in settings.items() if name not in _WORKED_OUT or _is_number(text)}
    calls = [show_arguments(out.job, each, {}, plain) for each in shows]
    arguments = {name: literal(value) for name, value in (calls[0][1] | token_values(out.job, shows, fixed)).items()}
    for name in sorted(settings.keys() - plain.keys()):
        arguments[_WORKED_OUT[name]] = (out.number if name == "speed" else out.integer)(settings[name])
    arguments |= _worked_out_tokens(shows, worked_out, out) | _extras(settings, out)
    names = [name for name, _ in calls]
    if names != [key]:
        arguments["key"] = literal(key)
    choice = f"{literal(names)}[game.random({len(names)})]" if len(names) > 1 else literal(names[0])
    return [f"mode.shows.play({choice}{keywords(arguments)})"]


def _is_number(text: Any) -> bool:
    return str(text).lstrip("-").replace(".", "", 1).isdecimal()


def _worked_out_tokens(shows: list[str], tokens: dict[str, str], out: Writer) -> dict[str, str]:
    roles = {token: role for show in shows for token, role in library_of(out.job).show(show).roles.items()}
    arguments = {}
    for token, text in tokens.items():
        if roles.get(token) == "fade":
            raise UnfitError(f"the token {shown(token)} is a fade that is worked out in play.")
        if token in roles:
            value = out.text(text) if "{" in text else out.string(text)
            if roles[token] == "colour":
                out.need("backbox.logic.web_colours", "web_colour")
                own = library_of(out.job).colours.own
                value = f"web_colour({value}, {literal(own)})" if own else f"web_colour({value})"
            arguments[parameter_name(token)] = value
    return arguments


def _extras(settings: dict[str, Any], out: Writer) -> dict[str, str]:
    arguments = {}
    if (running := settings.get("start_running")) is not None and not is_true(running):
        is_false = str(running).lower() in ("false", "no", "off", "0")
        arguments["paused"] = "True" if is_false else f"not ({out.condition(running)})"
    posts = {moment: words(settings.get(f"events_when_{moment}")) for moment in MOMENTS}
    for event in [event for events in posts.values() for event in events]:
        if not out.post(event).startswith("game.post("):
            raise UnfitError(f"a show cannot post {shown(event)}, which is a device's event.")
    if given := {moment: events[0] if len(events) == 1 else events for moment, events in posts.items() if events}:
        arguments["posts"] = literal(given)
    if is_true(settings.get("block_queue")):
        arguments["then"] = "flow.wait()"
    return arguments
