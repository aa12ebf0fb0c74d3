"""MPF's events for drains and for ball devices."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from backbox_host.mpf.modes.texts import literal

if TYPE_CHECKING:
    from backbox_host.mpf.modes.writer import Writer

_LIBRARY = "backbox.logic.ball_events"
_OF_A_DEVICE = ("ball_count_changed", "ball_eject_attempt", "ejecting_ball")


def _stems(out: "Writer") -> dict[str, str]:
    """What MPF's events for each imported device begin with."""
    return {name: f"balldevice_{out.job.draft.origins[name].name}_" for name in out.job.draft.sections["ball_devices"]}


def posted(out: "Writer") -> set[str]:
    return {"ball_drain", *(stem + event for stem in _stems(out).values() for event in _OF_A_DEVICE)}


def lines(out: "Writer") -> Iterator[str]:
    """For the machine-wide file, once it is known what is listened for."""
    for function in ("follow_balls", "follow_ball_device"):
        out.need(_LIBRARY, function)
    yield "follow_balls(game)"
    for name, stem in _stems(out).items():
        if any(stem + event in out.project.heard for event in _OF_A_DEVICE):
            yield f"follow_ball_device(game, {literal(name)}, {literal(stem)})"
