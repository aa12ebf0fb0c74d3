"""What each play of one of MPF's slides or widgets comes to: which slide of ours, and for how long."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.modes.texts import milliseconds
from backbox_host.mpf.modes.writer import Writer
from backbox_host.mpf.slides.catalogue import Catalogue
from backbox_host.mpf.slides.contents import Contents, Definitions
from backbox_host.mpf.slides.designs import design_of
from backbox_host.mpf.slides.screens import screens_of, table
from backbox_host.mpf.slides.text_layout import is_beside, is_dark
from backbox_host.mpf.slides.words import Values, Words

BRIEFLY_MS = 3000
LONGEST_MS = 3_600_000
_PUSHES = {"left": "push_left", "right": "push_right", "top": "push_up", "bottom": "push_down"}
_PUSHES |= {"up": "push_up", "down": "push_down"}
_COMING_FROM = {"top": "bottom", "bottom": "top"}  # which is how `move_in` takes these two directions
_MPFS_TRANSITION_MS = 1000
SCORES = "the built-in page shows the scores, the player and the ball in its place."


class Request(NamedTuple):
    """One target of an entry of `slide_player` or `widget_player`."""

    section: str  # "slides" or "widgets"
    name: str
    settings: dict[str, Any]
    most_ms: int | None = None  # in a show, which goes on to something else

    @property
    def action(self) -> str:
        return str(self.settings.get("action", "play")).lower()

    @property
    def own_key(self) -> str:
        """One that any mode can remove a widget by."""
        return str(self.settings.get("key") or table(self.settings.get("widget_settings")).get("key") or "").lower()

    @property
    def host(self) -> str:
        """The slide that a widget is put on."""
        return str(self.settings.get("slide", "")).lower() if self.section == "widgets" else ""


@dataclass(eq=False)
class Play:
    out: Writer
    request: Request
    slide: str = ""  # ours, unless it gives way or is unfit
    ms: int | None = None
    values: Values = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unfit: str = ""
    texts: tuple[str, ...] = ()
    is_dark: bool = False
    is_aside: bool = False  # on a second screen

    @property
    def key(self) -> tuple[str | None, ...]:
        return key_of(self.out, self.request)


def key_of(out: Writer, request: Request) -> tuple[str | None, ...]:
    own_key = request.own_key if request.section == "widgets" else ""
    return (own_key,) if own_key else (out.mode, request.section, request.name)


def request_of(section: str, name: str, given: Any) -> Request:
    """A slide's settings may be no more than its widgets, or one widget."""
    settings = table(given)
    if isinstance(given, str):
        settings, name = ({"action": given}, name) if given.lower() == "remove" else ({}, given)
    elif section == "slides" and (isinstance(given, list) or settings.keys() & {"type", "text"}):
        settings = {"widgets": given}
    return Request(section, str(settings.get(section[:-1], name)).lower(), settings)


def plays_of(out: Writer) -> "Plays":
    if "slides" not in out.shared:
        out.shared["slides"] = Plays(out)
    plays: Plays = out.shared["slides"]
    return plays


class Plays:
    """Every request is noted before any is worked out, since how a widget looks depends on the slides."""

    def __init__(self, out: Writer) -> None:
        self.definitions = Definitions(out.job, [each.source.config.sections for each in out.everyone])
        self.catalogue = Catalogue()
        self._screens, self._default = screens_of(out.job.source.config.sections)
        self._noted: list[tuple[Writer, Request]] = []
        self._plays: dict[tuple[str | None, str], Play] = {}

    def note(self, out: Writer, request: Request) -> None:
        if request.action != "remove":
            self._noted.append((out, request))

    def of(self, out: Writer, request: Request) -> Play:
        if (key := (out.mode, repr(request))) not in self._plays:
            self._plays[key] = play = Play(out, request)
            try:
                self._work_out(play)
            except UnfitError as error:
                play.unfit = str(error)
        return self._plays[key]

    def every(self, section: str, name: str | None = None) -> Iterator[Play]:
        for out, request in self._noted:
            if request.section == section and name in (None, request.name):
                yield self.of(out, request)

    def _defined(self, request: Request) -> Any:
        if request.section == "slides" and "widgets" in request.settings:
            return request.settings
        inline = (r.settings for _, r in self._noted if r[:2] == request[:2] and "widgets" in r.settings)
        return getattr(self.definitions, request.section).get(request.name) or next(inline, None)

    def _target(self, request: Request) -> str:
        hosts = [other for _, other in self._noted if other[:2] == ("slides", request.host)]
        target = str(request.settings.get("target") or (hosts and self._target(hosts[0]))).lower()
        return target if target in self._screens else self._default

    def _contents(self, request: Request) -> Contents:
        changes, tokens = (table(request.settings.get(key)) for key in ("widget_settings", "tokens"))
        return self.definitions.contents(self._defined(request), self._screens[self._target(request)], changes, tokens)

    @cached_property
    def _main_screens(self) -> set[str]:
        """The default one, and the first that shows a score. The one display has to stand in for any others too."""
        slides = (request for out, request in self._noted if request.section == "slides" and out.built_in != "bonus")
        scoring = (request for request in slides if any(words.has_a_score for words in self._contents(request).texts))
        first = next(scoring, None)
        return {self._default, self._target(first) if first else self._default}

    def _work_out(self, play: Play) -> None:
        out, request = play.out, play.request
        if (defined := self._defined(request)) is None:
            raise UnfitError(f"no config defines the {request.section[:-1]} {shown(request.name)}.")
        contents, target, is_a_widget = self._contents(request), self._target(request), request.section == "widgets"
        screen, is_main = self._screens[target], target in self._main_screens
        expire = request.settings.get("expire") or (contents.expire if is_a_widget else table(defined).get("expire"))
        play.ms = min(milliseconds(expire, "s"), LONGEST_MS) or None
        play.ms = min(filter(None, (play.ms, request.most_ms)), default=None)
        if "display" in contents.kinds:
            raise UnfitError("it only frames MPF's other displays.")
        if why := _why_it_gives_way(play, contents):
            play.remarks.append(why)
            return
        if not (is_main or contents.texts):
            raise UnfitError(f"it is on a second screen, {target}, from which only slides with words are carried.")
        hosts = (each for each in self.every("slides", request.host or None) if request.host or each.out is out)
        keeps_its_place = screen.is_small and (not is_a_widget or any(each.slide for each in hosts))
        play.is_aside = not is_main
        play.texts = tuple(words.text for words in contents.texts)
        play.is_dark = all(is_dark(words.colour) for words in contents.texts) and not keeps_its_place
        if is_a_widget and not keeps_its_place:
            contents.texts += self._label(play, contents.texts)
        design = design_of(contents, screen, is_a_widget=is_a_widget, keeps_its_place=keeps_its_place)
        transition = _transition(request.settings.get("transition") or table(defined).get("transition"), play)
        play.slide = self.catalogue.add(request.name, design, transition)
        play.values, play.lost = design.values, design.lost
        play.remarks += ["it stands still: MPF's animations of widgets are not carried."] * contents.is_animated
        is_always_on = not out.game_mode and out.mode != "attract" and out.built_in not in ("tilt", "match")
        if not play.ms and (is_always_on or not is_main or (is_a_widget and design.is_opaque)):
            play.ms = BRIEFLY_MS
            play.remarks.append(f"it goes after {BRIEFLY_MS // 1000} s, so that it does not hide the game for good.")

    def _label(self, play: Play, texts: list[Words]) -> list[Words]:
        """A lone value is moved, so it takes along the words that were on its left."""
        if len(texts) != 1 or not texts[0].is_only_a_value:
            return []
        request, value = play.request, texts[0]
        slides = [r for out, r in self._noted if r.section == "slides" and (r.name == request.host or out is play.out)]
        others = [
            words for r in slides if self._target(r) == self._target(request) for words in self._contents(r).texts
        ]
        labels = [words for words in others if is_beside(words, value) and words.x < value.x and "(" not in words.text]
        return [replace(words, y=value.y - 0.1) for words in sorted(labels, key=lambda words: words.x)[-1:]]


def _why_it_gives_way(play: Play, contents: Contents) -> str | None:
    texts, out = contents.texts, play.out
    if "text_input" in contents.kinds or out.built_in == "high_score":
        return "the built-in pages for initials and high scores take its place."
    if any(words.has_a_high_score for words in texts):
        return "the built-in page of high scores takes its place."
    if any(words.has_a_last_score for words in texts):
        return "the built-in page of the last game's scores takes its place."
    has_credits = any(each.built_in == "credits" for each in out.everyone)
    if texts and not has_credits and all(words.is_only_a_value and "|credits" in words.text for words in texts):
        return "it would be blank with no credits mode, so the built-in pages show the credits in its place."
    if texts and out.game_mode and out.built_in != "bonus" and all(words.is_on_the_play_page for words in texts):
        is_lasting = not play.ms and (play.request.section == "widgets" or any(words.has_a_score for words in texts))
        return SCORES if is_lasting else None
    return None


def _transition(given: Any, play: Play) -> Row:
    settings = table(given) or {"type": given or "none"}
    kind, direction = (
        str(settings.get(key, usual)).lower() for key, usual in (("type", "push"), ("direction", "left"))
    )
    if kind == "move_in":
        direction = _COMING_FROM.get(direction, direction)
    pushes = dict.fromkeys(("push", "move_in", "move_out"), _PUSHES.get(direction))
    if not (ours := (pushes | {"fade": "fade", "fade_back": "fade", "wipe": "wipe"}).get(kind)):
        play.remarks += [f"it comes in at once, since Backbox has no transition {shown(kind)}."] * (kind != "none")
        return {}
    ms = milliseconds(settings.get("duration"), "s") or _MPFS_TRANSITION_MS
    return {"transition": ours, "transition_ms": min(max(ms, 30), 5000)}
