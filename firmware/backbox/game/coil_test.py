"""An operator's test of a coil or a servo. It returns why that cannot be done, or "" once it has been."""

from backbox.reflex import gate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.core.names import Names
    from backbox.game.machine import Machine
    from backbox.parts import Parts


def test_names(parts: "Parts") -> "Names":
    """What the coil test offers: the coils, and then the servos."""
    servos = [device.name for device in parts.devices if device.IS_IN_THE_COIL_TEST]
    return list(parts.coils.names) + servos if servos else parts.coils.names


def test_coil(parts: "Machine", coil: int) -> str:
    """At once or not at all: a hand may be on the coil by the time that a queued pulse came.

    `coil` is a place in `test_names`. A mechanism tests its own coils, since it knows what is safe.
    """
    if parts.reflex.is_blocked():
        return "coils are off"
    if not parts.supply.has_power():
        return "coil power is still coming back"
    if coil >= len(parts.coils.names):
        servo: Any = parts.device(test_names(parts)[coil])
        return str(servo.test(None))
    users: list[Any] = [device for device in parts.devices if coil in device.tested_coils]
    answer = parts.reflex.answer_to(coil, parts.coils.checked_ms(coil, None, parts.coils.reserved.get(coil)))
    if answer == gate.HOT and coil in parts.coils.held_back:
        return "the coil draws too much current: see its fault"
    if answer == gate.HOT:
        return "the coil is too hot, and must cool first"
    if answer != gate.GRANTED or not parts.supply.idle:
        return "another pulse is under way, or has only just ended"
    if users:
        return str(users[0].test(coil))
    if parts.reflex.is_driven(coil):
        return "the coil is on already"
    for device in parts.balls.devices if parts.balls else ():
        if device.coil == coil and device.count:
            return _test_eject(parts, device, coil)
    parts.supply.pulse(coil)
    return ""


def _test_eject(parts: "Parts", device: "BallDevice", coil: int) -> str:
    """One kick, which is counted as any eject is."""
    target = device.target
    if device.is_busy():
        return "a ball is still moving there"
    if target and target.count >= target.room:
        return "%s has no room for the ball: empty it first" % target.name
    device.ejecting = device.tested = True
    parts.supply.pulse(coil, None, device.fired)
    return ""
