"""What the code of MPF's own modes does. Each of these reads its mode's `mode_settings`."""

from collections.abc import Callable
from typing import Any

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import event_list, literal, typed
from backbox_host.mpf.modes.writer import Writer, keywords

_ANNOUNCERS = "backbox.logic.announcers"
_MATCH_PERCENT = 10  # MPF's default
_AWARDS = ("GRAND CHAMPION", "HIGH SCORE 1", "HIGH SCORE 2", "HIGH SCORE 3", "HIGH SCORE 4")


def _nothing(_: Entry, out: Writer) -> None:
    """Backbox's own game does it."""


def _function(code: str) -> str:
    return code if isinstance(typed(code), int) else f"lambda: {code}"


def _bonus(settings: Entry, out: Writer) -> None:
    out.need("backbox.logic.bonus", "Bonus")
    given = {"step_ms": "display_delay_ms", "hurried_ms": "hurry_up_delay_ms"}
    arguments = {ours: str(out.ms(settings.get(key))) for ours, key in given.items() if settings.has(key)}
    sign = -1 if settings.choice("rounding_direction", "up", "down") == "down" else 1
    if step := settings.whole("rounding_value", 0, 0, 10**9):
        arguments["round_to"] = str(sign * step)
    if ends := event_list(settings.get("end_bonus_event")):
        arguments["ends_itself"] = "False"
    if (keep := out.condition(settings.text("keep_multiplier") or "false")) != "False":
        arguments["keep_multiplier"] = f"lambda: {keep}"
    out.line(f"{out.name('bonus')} = Bonus(mode{keywords(arguments)})")
    rows = settings.get("bonus_entries")
    for row in rows if isinstance(rows, list) else [rows] if rows else []:
        item = Entry(out.source, "bonus_entries", "", row, settings.place)
        try:
            out.line(_bonus_item(item, out))
        except UnfitError as error:
            out.skip(item.text("entry") or item.text("event"), str(error))
    for event in event_list(settings.get("hurry_up_event") or "flipper_cancel"):
        out.listen("mode.on", event, "bonus.hurry()")
    for event in ends:
        out.listen("mode.on", event, "bonus.end()")


def _bonus_item(item: Entry, out: Writer) -> str:
    given: dict[str, Any] = {"each": item.text("player_score_entry"), "event": item.text("event")}
    given |= {"reset": given["each"] and item.flag("reset_player_score_entry")}
    given |= {"skip_if_negative": item.flag("skip_if_negative")}
    more = {key: literal(value) for key, value in given.items() if value}
    more |= {} if item.flag("skip_if_zero", True) else {"skip_if_zero": "False"}
    name = literal(item.text("entry") or given["event"])
    return f"bonus.item({name}, {_function(out.integer(item.get('score')))}{keywords(more)})"


def _tilt(_: Entry, out: Writer) -> None:
    settings = out.source.settings("tilt")
    variable = literal(settings.text("tilt_warnings_player_var") or "tilt_warnings")
    out.need(_ANNOUNCERS, "announce_tilts")
    out.line(f"announce_tilts(mode, {variable})")
    out.listen("mode.on", "ball_will_end", f"player.set({variable}, 0)")


def _credits(_: Entry, out: Writer) -> None:
    out.need(_ANNOUNCERS, "announce_credits")
    out.line("announce_credits(mode)")


def _match(settings: Entry, out: Writer) -> None:
    if settings.whole("non_match_number_step", 10, 1, 100) != 10:
        out.skip("non_match_number_step", "a match is always on the tens digit.")
    out.job.draft.game["match_percent"] = _MATCH_PERCENT
    out.remark("the match is Backbox's own: it is on the tens digit, and gives a credit.")
    out.need(_ANNOUNCERS, "announce_match")
    out.line("announce_match(mode)")


def categories(settings: Entry) -> dict[str, Any]:
    """Older configs have them as a list."""
    given = settings.get("categories")
    tables = given if isinstance(given, list) else [given]
    return {name: awards for table in tables if isinstance(table, dict) for name, awards in table.items()}


def _high_score(_: Entry, out: Writer) -> None:
    awards = tuple(event_list(categories(out.source.settings("high_score")).get("score"))) or _AWARDS
    out.need(_ANNOUNCERS, "announce_high_scores")
    out.line(f"announce_high_scores(mode, {literal(awards)})")
    out.remark("the high scores are Backbox's own table, which asks for initials once the game is over.")


def _carousel(settings: Entry, out: Writer) -> None:
    out.need("backbox.logic.carousel", "Carousel")
    items = [out.split(text) for text in event_list(settings.get("selectable_items"))]
    listed = ", ".join(f"({test}) and {literal(name)}" if test else literal(name) for name, test in items)
    more = "" if settings.flag("wrap_items", True) else ", wrap=False"
    out.line(f"{out.name('carousel')} = Carousel(mode, lambda: [{listed}]{more})")
    calls = {"next_item": "step(1)", "previous_item": "step(-1)", "select_item": "select()"}
    for key, call in (calls | {"block": "block(True)", "release": "block(False)"}).items():
        for event in event_list(settings.get(f"{key}_events")):
            out.listen("mode.on", event, f"carousel.{call}", 0 if key in calls else 100)


WRITERS: dict[str, Callable[[Entry, Writer], None]] = {
    **dict.fromkeys(("attract", "game", "service"), _nothing),
    "bonus": _bonus,
    "tilt": _tilt,
    "credits": _credits,
    "match": _match,
    "high_score": _high_score,
    "carousel": _carousel,
}
