"""The shows of a machine file that play by themselves: at an event, or between games. The others have no row."""

from backbox.devices.shows import Show, Shows
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.devices.bus import Handler
    from backbox.devices.device import Device
    from backbox.devices.parts import Parts

    class Row(TypedDict):
        """An event is a device and its event, or a switch's number and whether it is a hit."""

        place: int
        on: list[Any] | None
        until: list[Any] | None
        times: int
        attract: bool


@boot_only
def _listen(parts: "Parts", device: "str | int", event: "Any", handler: "Handler") -> None:
    if isinstance(device, int):
        parts.switches.on(device, event, lambda _: handler())
    else:
        parts.bus.on(device, event, handler)


@boot_only
def _player(parts: "Parts", show: Show, times: int, at_any_time: bool) -> "Handler":
    return lambda: show.play(times) if at_any_time or parts.scoring else None


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Device]":
    shows = Shows(parts.bus, parts.lights)
    for row in rows:
        show, on, until = Show(shows, row["place"]), row["on"], row["until"]
        if row["attract"]:
            show.priority = -1  # under the lights of any mode
            parts.lights.in_attract += (show,)
        if until:
            _listen(parts, until[0], until[1], show.stop)
        if until == ["game", "ended"]:
            show.outlasts_ball = True
        if on:
            _listen(parts, on[0], on[1], _player(parts, show, row["times"], on[0] in ("game", "rules")))
    return []
