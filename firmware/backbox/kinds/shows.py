"""The shows of a machine file that play by themselves: at an event, or between games. The others need no row."""

from backbox.core.shows import Show, Shows
from backbox.features.listening import is_of_the_playfield, listen
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.core.device import Device
    from backbox.parts import Parts

    class Row(TypedDict):
        """An event is a device and its event, or a switch's number and whether it is a hit."""

        place: int | str  # or the name, of a show that needs a `ShowPlayer`
        on: list[Any] | None
        until: list[Any] | None
        times: int
        attract: bool


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Device]":
    shows: Any
    if any(isinstance(row["place"], str) for row in rows):
        from backbox.features.show_player import library_of

        shows = library_of(parts)
    else:
        shows = Shows(parts.bus, parts.lights)
    for row in rows:
        place, on, until = row["place"], row["on"], row["until"]
        if not (on or row["attract"]):
            continue
        show = shows.find(place) if isinstance(place, str) else Show(shows, place)
        if row["attract"]:
            show.priority = -1  # under the lights of any mode
            parts.lights.in_attract += (show,)
        listen(parts, until, show.stop, False)
        if until == ["game", "ended"]:
            show.outlasts_ball = True
        listen(parts, on, show.play, is_of_the_playfield(on), row["times"])
    return []
