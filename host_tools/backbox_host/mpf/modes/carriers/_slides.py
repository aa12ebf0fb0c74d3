"""The rules that put up and take down MPF's slides and widgets. `mpf/slides` decides how each looks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.sound_player import targets_of
from backbox_host.mpf.modes.carriers._players import Action, carry_each, read_all
from backbox_host.mpf.modes.writer import Writer, keywords, literal, only_if
from backbox_host.mpf.slides.plays import SCORES, Play, Request, key_of, plays_of, request_of
from backbox_host.mpf.slides.screens import number, table

_OF_A_SLIDE = re.compile(r"slide_(\w+)_(active|created|inactive|removed)")
_WHILE_LOADING = re.compile(
    r"mc_ready|mc_reset_\w+|loading_assets|client_(dis)?connected|displays?_\w*(initialized|ready)"
)
_ACTIONS = ("play", "add", "update")


def carry_definition(entry: Entry, out: Writer, section: str) -> None:
    """It is judged by the best that any play makes of it."""
    plays = plays_of(out)
    found = list(plays.every(section, entry.name.lower())) or [plays.of(out, request_of(section, entry.name, None))]
    best = min(found, key=lambda play: (bool(play.unfit), len(play.lost)))
    read_all(entry)
    if best.unfit:
        raise UnfitError(best.unfit)
    _report(best, out)


def _report(play: Play, out: Writer) -> None:
    for why in play.lost:
        out.skip("", f"a part of {play.request.name}: {why}")
    for text in play.remarks:
        out.remark(f"{play.request.name}: {text}" if out.section.endswith("_player") else text)


def _requests(entry: Entry, section: str) -> Iterator[tuple[str, Request]]:
    for target, settings in targets_of(entry):
        yield target, _request(entry, section, target.partition("{")[0].strip(), settings)


def _request(entry: Entry, section: str, name: str, settings: Entry) -> Request:
    if section == "slides" and name == "widgets":  # a slide with no name
        name = entry.name.partition("{")[0]
    return request_of(section, name, settings.value)


def prepare_player(entry: Entry, out: Writer, section: str) -> None:
    for target, request in _requests(entry, section):
        plays_of(out).note(out, request)
        if section == "widgets" and (found := _OF_A_SLIDE.fullmatch(entry.name.partition("{")[0].strip())):
            followers = out.shared.setdefault("widgets that follow a slide", {})
            followers.setdefault((out.mode, found[1].lower(), found[2]), []).append((entry.name, target, request))


def carry_player(entry: Entry, out: Writer, section: str) -> None:
    if _WHILE_LOADING.fullmatch(event := entry.name.partition("{")[0].strip()):
        raise UnfitError(f"nothing posts {event}, which is an event of MPF's screen.")
    if found := _OF_A_SLIDE.fullmatch(event):
        _check_a_follower(entry, out, section, found)
    else:
        carry_each(entry, out, partial(_action, entry, out, section))


def _check_a_follower(entry: Entry, out: Writer, section: str, event: re.Match[str]) -> None:
    """Widgets that are added as a slide comes up are written where their mode plays that slide."""
    is_played = any(play.out is out for play in plays_of(out).every("slides", event[1].lower()))
    if not (is_played and section == "widgets" and event[2] in ("active", "created")):
        raise UnfitError(f"nothing posts {event[0]}, which is an event of MPF's screen.")
    out.split(entry.name)  # which refuses a condition that cannot be carried
    carry_each(entry, out, lambda name, settings: _action(entry, out, section, name, settings)._replace(statements=[]))


def _action(entry: Entry, out: Writer, section: str, name: str, settings: Entry) -> Action:
    request = _request(entry, section, name, settings)
    read_all(settings)
    statements = statements_of(out, request, [other for _, other in _requests(entry, section)])
    if request.action != "remove" and "widgets" in request.settings:
        _report(plays_of(out).of(out, request), out)
    return Action(statements)


def statements_of(out: Writer, request: Request, along: list[Request]) -> list[str]:
    """`along` are all that are asked for at the same moment."""
    plays = plays_of(out)
    alike = [play for play in plays.every(request.section) if play.key == key_of(out, request)]
    if request.action == "remove":
        if alike and all(play.unfit for play in alike):
            raise UnfitError(f"{shown(request.name)}, which it removes, is not carried.")
        on_it = [play for play in plays.every("widgets") if alike and play.request.host == request.name]
        return _taking_down(out, alike + on_it * (request.section == "slides"))
    if request.action not in _ACTIONS:
        raise UnfitError(f"Backbox has no action {shown(request.action)} for a slide.")
    if (play := plays.of(out, request)).unfit:
        raise UnfitError(play.unfit)
    others = [plays.of(out, other) for other in along if other.action in _ACTIONS]
    if play.is_dark and play.texts and any(other.texts == play.texts and not other.is_dark for other in others):
        return []  # it is the other's shadow
    if not play.slide:
        is_covering = request.section == "slides" and SCORES in play.remarks
        lasting = [other for other in plays.every("slides") if is_covering and other.out is out and not other.ms]
        covered = [other for other in lasting if _priority(other) <= _priority(play) and other not in others]
        return _taking_down(out, covered) + _followers(out, request)
    replaced = _taking_down(out, [other for other in alike if (other.out, other.slide) != (out, play.slide)])
    return [*replaced, _putting_up(play), *_followers(out, request)]


def _followers(out: Writer, request: Request) -> list[str]:
    followers = out.shared.get("widgets that follow a slide", {}) if request.section == "slides" else {}
    given = [each for stage in ("created", "active") for each in followers.get((out.mode, request.name, stage), ())]
    statements = []
    for event in dict.fromkeys(event for event, _, _ in given):
        together, lines = [(target, widget) for name, target, widget in given if name == event], []
        for target, widget in together:
            with suppress(UnfitError):  # it is reported with its own entry
                lines += only_if(out.split(target)[1], statements_of(out, widget, [each for _, each in together]))
        with suppress(UnfitError):
            statements += only_if(out.split(event)[1], lines)
    return statements


def _taking_down(out: Writer, plays: Iterable[Play]) -> list[str]:
    def mode_of(play: Play) -> str:
        return (
            "mode" if play.out is out else f"flow.modes[{literal(play.out.mode)}]" if play.out.mode else "flow.always"
        )

    return list(dict.fromkeys(f"{mode_of(play)}.slide({literal(play.slide)}, 0)" for play in plays if play.slide))


def _priority(play: Play) -> int:
    """Above its mode's. A widget is just above the slide that it names."""
    if play.request.section == "slides":
        own = table(plays_of(play.out).definitions.slides.get(play.request.name)).get("priority")
        is_second = play.is_aside and play.out.mode == "attract"  # where each screen has a loop of its own
        return int(number(play.request.settings.get("priority", own), 0)) - is_second
    hosts = [host for host in plays_of(play.out).every("slides", play.request.host) if host.slide]
    return max([0, *(host.out.priority + _priority(host) + 1 - play.out.priority for host in hosts)])


def _putting_up(play: Play) -> str:
    out, values = play.out, {}
    for ours, (whose, name) in play.values.items():
        player = f"players[{int(whose[-1]) - 1}]" if whose[-1:].isdigit() else "current_player"
        live = "lambda: " + out.value(f"{'machine' if whose == 'machine' else player}[{literal(name)}]")
        values[ours] = live if whose else f"game.event.get({literal(name)}, {live})"
    timing = {key: str(value) for key, value in (("ms", play.ms), ("priority", _priority(play))) if value}
    return f"mode.slide({literal(play.slide)}{keywords(timing | values)})"
