"""What an operator may do to a machine between games: test a coil, walk the switches, and clear a fault.

Each returns why it cannot be done, or "" once it has been.
"""

from backbox.devices.screen import centred
from backbox.reflex import gate
from backbox.reflex.control import WALK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine

_WALK_PAGE = (centred("SWITCH WALK"), centred("COILS ARE OFF"), "", centred("END IT ON CONSOLE"))


def why_coils_are_off(machine: "Machine") -> str:
    if not machine.reflex.is_blocked():
        return ""
    if machine.reflex.is_shut_down():
        return "coils are off: the machine has shut down"
    if machine.switches.muted:
        return "coils are off: a walk is on"
    if machine.door_is_open():
        return "coils are off: the door is open"
    return "coils are off: it is waiting for MPF, saving, or testing a driver"


def test_coil(machine: "Machine", coil: int) -> str:
    """At once or not at all: a hand may be on the coil by the time that a queued pulse came."""
    if machine.reflex.is_blocked():
        return why_coils_are_off(machine)
    answer = machine.reflex.answer_to(coil, machine.coils.checked_ms(coil, None))
    if answer == gate.HOT:
        return "the coil is too hot, and must cool first"
    if answer != gate.GRANTED or not machine.supply.idle:
        return "another pulse is under way, or has only just ended"
    machine.supply.pulse(coil)
    return ""


def set_walking(machine: "Machine", walking: bool) -> None:
    """In a walk the coils are off, and the devices and the game hear no switch, so a finger is not taken for a ball."""
    if walking == machine.switches.muted:
        return
    machine.switches.muted = walking
    machine.screen.cover(_WALK_PAGE if walking else None)
    if not walking:
        machine.catch_up_with_switches()
    machine.reflex.inhibit(WALK, walking)


def clear_fault(machine: "Machine", code: str, device: str) -> str:
    """One that would not be raised again while it lasts is cleared only when it is over."""
    switches, reflex = machine.switches, machine.reflex
    if code == "stuck_closed" and device in switches.names and switches.active[switches.names.index(device)]:
        return "it is still active"
    if code == "shorted_line" and reflex.has_shorted_line():
        return "a line is still shorted"
    if code in ("shutdown", "shorted_driver"):
        return "only switching off and on ends a shutdown"
    reflex.forget_missed_strokes()
    machine.bus.faults = [fault for fault in machine.bus.faults if (fault.code, fault.device) != (code, device)]
    if machine.game and not (machine.game.play.ball or machine.game.menu):
        machine.game.attract()
    return ""
