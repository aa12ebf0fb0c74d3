"""A switch walk, in which an operator tries each switch by hand."""

from backbox.core.screen import centred
from backbox.reflex.control import DOOR_OPEN, WALK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.switches import Switches
    from backbox.parts import Parts

_WALK_PAGE = (centred("SWITCH WALK"), centred("COILS ARE OFF"), "", centred("END IT ON CONSOLE"))


def _mute(switches: "Switches", muted: bool) -> None:
    """Afterwards the listener hears of each switch that has ended up changed."""
    switches.muted = muted
    if muted:
        switches.when_muted = bytes(switches.active)
    for index, active in enumerate(switches.when_muted):
        if switches.listener and active != switches.active[index]:
            switches.listener(index)


def set_walking(parts: "Parts", walking: bool) -> None:
    """In a walk the coils are off, and the devices and the game hear no switch, so a finger is not taken for a ball."""
    if walking == parts.switches.muted:
        return
    _mute(parts.switches, walking)
    parts.screen.cover, parts.screen.changed = _WALK_PAGE if walking else None, True
    parts.reflex.inhibit(DOOR_OPEN, parts.door_is_open())
    parts.supply.forget()
    parts.supply.pause()
    for device in parts.devices:
        (device.pause if walking else device.resume)()
    parts.reflex.inhibit(WALK, walking)
