"""MPF's events for drains, for ball devices and for the playfield."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._blocks import listed
from backbox_host.mpf.modes.texts import literal, milliseconds

if TYPE_CHECKING:
    from backbox_host.mpf.modes.writer import Writer

_LIBRARY = "backbox.logic.ball_events"
_OF_A_DEVICE = ("ball_count_changed", "ball_eject_attempt", "ejecting_ball", "ball_eject_success", "ball_missing")
_OF_THE_PLAYFIELD = (
    *("{}_active", "sw_{}_active", "{}_ball_count_change"),
    *("balldevice_{}_ball_enter", "unexpected_ball_on_{}", "balldevice_captured_from_{}"),
)
_SHOW_A_BALL = ("autofire_coils", "kickbacks", "drop_targets")
_USUAL_TIMEOUT_MS = 10_000


def _playfields(out: "Writer") -> list[str]:
    """The default one comes first."""
    fields = out.job.source.config.sections.get("playfields")
    tables = fields if isinstance(fields, dict) else {}
    tagged = [name for name, row in tables.items() if isinstance(row, dict) and "default" in listed(row.get("tags"))]
    return list(dict.fromkeys([*tagged, *tables])) or ["playfield"]


def _stems(out: "Writer") -> dict[str, str]:
    """What MPF's events for each imported device begin with."""
    return {name: f"balldevice_{out.job.draft.origins[name].name}_" for name in out.job.draft.sections["ball_devices"]}


def _events(out: "Writer") -> set[str]:
    """A saucer's or a lock's `ball_enter` is Backbox's own `entered`, which a lane that is served does not post."""
    rows = out.job.draft.sections["ball_devices"]
    events = {stem + event for stem in _stems(out).values() for event in _OF_A_DEVICE}
    stems = [stem for name, stem in _stems(out).items() if rows[name]["kind"] not in ("saucer", "lock")]
    return events | {stem + event for stem in stems for event in ("ball_enter", "ball_entered")}


def posted(out: "Writer") -> set[str]:
    """Tells the writers that the rules post these events, and returns them."""
    events = {"ball_drain", *_events(out)}
    for event in events:
        out.provide(event, f"rules.{event}")
    return events


def _timeout_ms(entry: Entry) -> int:
    try:
        return milliseconds((entry.peek("eject_timeouts") or [""])[0]) or _USUAL_TIMEOUT_MS
    except UnfitError:
        return _USUAL_TIMEOUT_MS


def _confirm_switch(out: "Writer", entry: Entry) -> str:
    is_by_switch = entry.peek("confirm_eject_type") == ["switch"]
    return (is_by_switch and out.job.draft.find("switches", "".join(entry.peek("confirm_eject_switch")))) or ""


def _tables(out: "Writer", section: str) -> Iterator[dict[str, Any]]:
    """Of every config. Reading them here does not mark them as imported."""
    for each in out.everyone:
        entries = each.source.config.sections.get(section)
        yield from (row for row in entries.values() if isinstance(row, dict)) if isinstance(entries, dict) else ()


def _signs_of_a_ball(out: "Writer", playfield: str) -> tuple[str, ...]:
    """The switches that MPF takes as proof of a ball on the playfield. A shot's count even while its mode is off."""
    draft, fields = out.job.draft, _playfields(out)

    def is_here(given: Any) -> bool:
        return (given if given in fields else fields[0]) == playfield

    rows = [row for section in _SHOW_A_BALL for row in _tables(out, section)]
    names = [row.get("switch") for row in rows if is_here(row.get("playfield"))]
    for section, key in (("magnets", "grab_switch"), ("sequence_shots", "switch_sequence")):
        names += [row.get(key) for row in _tables(out, section) if row.get("playfield") == playfield]
    found = [draft.find("switches", name) for name in listed(names)]
    for row in _tables(out, "shots"):
        if str(row.get("mark_playfield_active")).lower() not in ("false", "no", "off", "0"):
            for name in listed([row.get("switch"), row.get("switches"), row.get("delay_switch")]):
                if (switch := draft.find("switches", name)) and is_here(
                    "".join(draft.origins[switch].peek("playfield"))
                ):
                    found.append(switch)
    return tuple(dict.fromkeys([*draft.tagged(f"{playfield}_active"), *filter(None, found)]))


def lines(out: "Writer") -> Iterator[str]:
    """For the machine-wide file, once it is known what is listened for."""
    out.need(_LIBRARY, "follow_balls")
    yield "follow_balls(game)"
    fields = _playfields(out)
    events = {event.format(name) for event in _OF_THE_PLAYFIELD for name in fields}
    if not out.project.heard.keys() & (events | _events(out)):
        return
    out.need("backbox.logic.playfield", "Playfield")
    variables = {name: out.name(name) for name in fields}
    for name, variable in variables.items():
        yield f"{variable} = Playfield(flow, {literal(name)}, {literal(_signs_of_a_ball(out, name))})"
    for device, stem in _stems(out).items():
        entry = out.job.draft.origins[device]
        target, source = (
            variables.get("".join(entry.peek(key)[:1]), variables[fields[0]])
            for key in ("eject_targets", "captures_from")
        )
        arguments = map(literal, [device, stem, _timeout_ms(entry), *filter(None, [_confirm_switch(out, entry)])])
        yield f"{target}.device({', '.join(arguments)}{f', takes_from={source}' * (source != target)})"
