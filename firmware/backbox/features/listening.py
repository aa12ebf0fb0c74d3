"""Starts and stops things at the events that a machine file names."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.parts import Parts

    Event = list[Any]  # a device and its event, or a switch's number and whether it is a hit


@boot_only
def listen(
    parts: "Parts", event: "Event | None", action: "Callable[..., object]", in_play: bool, *given: object
) -> None:
    """Has `action(*given)` called at the event, but with `in_play` only while a ball is in play and not tilted."""

    def heard(_: int = 0, parts: "Any" = in_play and parts, action: "Any" = action, given: "Any" = given) -> None:
        if not parts or parts.scoring:
            action(*given)

    if event and isinstance(event[0], int):
        parts.switches.on(event[0], event[1], heard)
    elif event:
        parts.bus.on(event[0], event[1], heard)


@boot_only
def is_of_the_playfield(event: "Event | None") -> bool:
    return event is not None and event[0] not in ("game", "rules")
