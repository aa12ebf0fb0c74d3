"""MPF's events for drains and for ball devices."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import literal, milliseconds

if TYPE_CHECKING:
    from backbox_host.mpf.modes.writer import Writer

_LIBRARY = "backbox.logic.ball_events"
_OF_A_DEVICE = ("ball_count_changed", "ball_eject_attempt", "ejecting_ball", "ball_eject_success", "ball_missing")
_USUAL_TIMEOUT_MS = 10_000


def _stems(out: "Writer") -> dict[str, str]:
    """What MPF's events for each imported device begin with."""
    return {name: f"balldevice_{out.job.draft.origins[name].name}_" for name in out.job.draft.sections["ball_devices"]}


def posted(out: "Writer") -> set[str]:
    """Tells the writers that the rules post these events, and returns them."""
    events = {"ball_drain", *(stem + event for stem in _stems(out).values() for event in _OF_A_DEVICE)}
    for event in events:
        out.provide(event, f"rules.{event}")
    return events


def _timeout_ms(entry: Entry) -> int:
    try:
        return milliseconds((entry.peek("eject_timeouts") or [""])[0]) or _USUAL_TIMEOUT_MS
    except UnfitError:
        return _USUAL_TIMEOUT_MS


def lines(out: "Writer") -> Iterator[str]:
    """For the machine-wide file, once it is known what is listened for."""
    for function in ("follow_balls", "follow_captures", "DeviceEvents"):
        out.need(_LIBRARY, function)
    yield "follow_balls(game)"
    draft = out.job.draft
    fields = out.job.source.config.sections.get("playfields")
    tags = [f"{name}_active" for name in (fields if isinstance(fields, dict) and fields else ["playfield"])]
    if f"sw_{tags[0]}" in out.project.heard:
        yield f"follow_captures(game, {literal(f'sw_{tags[0]}')})"
    hits = tuple(dict.fromkeys(switch for tag in tags for switch in draft.tagged(tag)))
    is_defined = False
    for name, stem in _stems(out).items():
        if any(stem + event in out.project.heard for event in _OF_A_DEVICE):
            if not is_defined:
                is_defined, switches = True, out.name("playfield_switches")
                yield f"{switches} = {literal(hits)}"
            timeout_ms = _timeout_ms(draft.origins[name])
            yield f"DeviceEvents(game, {literal(name)}, {literal(stem)}, {timeout_ms}, {switches})"
