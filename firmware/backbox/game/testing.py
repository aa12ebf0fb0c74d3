"""What an operator may do to a machine between games: test a coil, walk the switches, and clear a fault.

Each returns why it cannot be done, or "" once it has been.
"""

from backbox.devices.screen import centred
from backbox.reflex import gate
from backbox.reflex.control import DOOR_OPEN, WALK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.names import Names
    from backbox.devices.parts import Parts

_WALK_PAGE = (centred("SWITCH WALK"), centred("COILS ARE OFF"), "", centred("END IT ON CONSOLE"))


def test_names(parts: "Parts") -> "Names":
    """What the coil test offers: the coils, and then the servos."""
    servos = [device.name for device in parts.devices if hasattr(device, "pulse_us")]
    return list(parts.coils.names) + servos if servos else parts.coils.names


def test_coil(parts: "Parts", coil: int) -> str:
    """At once or not at all: a hand may be on the coil by the time that a queued pulse came.

    `coil` is a place in `test_names`. A mechanism tests its own coils, since it knows what is safe.
    """
    if parts.reflex.is_blocked():
        return "coils are off"
    if coil >= len(parts.coils.names):
        servo: Any = parts.device(test_names(parts)[coil])
        return str(servo.test(None))
    users: list[Any] = [device for device in parts.devices if coil in getattr(device, "tested_coils", ())]
    answer = parts.reflex.answer_to(coil, parts.coils.checked_ms(coil, None, parts.coils.reserved.get(coil)))
    if answer == gate.HOT:
        return "the coil is too hot, and must cool first"
    if answer != gate.GRANTED or not parts.supply.idle:
        return "another pulse is under way, or has only just ended"
    if users:
        return str(users[0].test(coil))
    parts.supply.pulse(coil)
    return ""


def set_walking(parts: "Parts", walking: bool) -> None:
    """In a walk the coils are off, and the devices and the game hear no switch, so a finger is not taken for a ball."""
    if walking == parts.switches.muted:
        return
    parts.switches.mute(walking)
    parts.screen.cover(_WALK_PAGE if walking else None)
    parts.reflex.inhibit(DOOR_OPEN, parts.door_is_open())
    parts.supply.forget()
    parts.supply.pause()
    for device in parts.devices:
        (device.pause if walking else device.resume)()
    parts.reflex.inhibit(WALK, walking)


def clear_fault(parts: "Parts", code: str, device: str) -> str:
    """One that would not be raised again while it lasts is cleared only when it is over."""
    switches, reflex = parts.switches, parts.reflex
    if code == "stuck_closed" and device in switches.names and switches.active[switches.names.index(device)]:
        return "it is still active"
    if code == "shorted_line" and reflex.has_shorted_line():
        return "a line is still shorted"
    if code in ("shutdown", "shorted_driver"):
        return "only switching off and on ends a shutdown"
    reflex.forget_missed_strokes()
    parts.bus.faults = [fault for fault in parts.bus.faults if (fault.code, fault.device) != (code, device)]
    parts.bus.post("machine", "fault_cleared")
    return ""
