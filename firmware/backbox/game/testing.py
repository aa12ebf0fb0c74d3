"""What an operator may do between games: test a coil or another output, walk the switches, and clear a fault.

Each returns why it cannot be done, or "" once it has been.
"""

from backbox.devices.bus import Timer
from backbox.devices.screen import centred
from backbox.reflex import gate
from backbox.reflex.control import DOOR_OPEN, WALK
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.ball_device import BallDevice
    from backbox.devices.names import Names
    from backbox.devices.parts import Parts
    from backbox.game.machine import Machine

_LOOK_MS = const(20)
_UNKEPT_MS = const(2000)
_BLINK_DARK = const(512)
_WALK_PAGE = (centred("SWITCH WALK"), centred("COILS ARE OFF"), "", centred("END IT ON CONSOLE"))


def test_names(parts: "Parts") -> "Names":
    """What the coil test offers: the coils, and then the servos."""
    servos = [device.name for device in parts.devices if hasattr(device, "pulse_us")]
    return list(parts.coils.names) + servos if servos else parts.coils.names


def test_coil(parts: "Machine", coil: int) -> str:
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
    if answer == gate.HOT and coil in parts.coils.held_back:
        return "the coil draws too much current: see its fault"
    if answer == gate.HOT:
        return "the coil is too hot, and must cool first"
    if answer != gate.GRANTED or not parts.supply.idle:
        return "another pulse is under way, or has only just ended"
    if users:
        return str(users[0].test(coil))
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


class OutputTest:
    """A host's test of a light, a sound or the segment displays. It is in `running` until it ends.

    It looks for a game itself, since a handler could not be taken off the bus and would keep this module loaded.
    """

    def __init__(self, parts: "Parts", armed: Timer, running: "list[OutputTest]") -> None:
        self._parts, self._armed, self._running = parts, armed, running
        self._kept, self._timer = Timer(parts.bus, self.end), Timer(parts.bus, self._look)
        self._blinks = False

    def begin(self, of: str, at: int) -> str:
        parts = self._parts
        self._device: Any = {"light": None, "sound": parts.sounds, "display": parts.segments}[of]
        self.what = of, at
        if not 0 <= at < len(parts.lights.names if of == "light" else self._device.test_names()):
            return "there is no such " + of
        resting = [row[0] for row in parts.lights.resting]
        self._blinks = of == "light" and at in resting
        if why := self._why_not():
            return why
        if self._device:
            self._device.test(at)
        else:
            self._cover(at, resting)
        self._effects = list(self._device.effects) if of == "sound" else []
        self._running.append(self)
        parts.screen.changed = True
        self.keep()
        self._look()
        return ""

    def _why_not(self) -> str:
        game = self._parts.game
        if self._parts.reflex.is_shut_down():
            return "the machine has shut down"
        if game and (game.play.ball or game.menu):
            return "a game is on, or a menu is open"
        return "coil tests are not armed" if self._blinks and not self._armed.running else ""

    def _cover(self, light: int, resting: "list[int]") -> None:
        """All others go dark, but for those in `resting`, which may be on coils."""
        lights = self._parts.lights
        shown = [at for at in range(len(lights.names)) if at not in resting] + [light]
        self._spans = words(2 * len(shown))
        for at, each in enumerate(shown):
            self._spans[2 * at] = lights.span(each)
        lights.cover(self, self)

    def spans_at(self, now: int) -> "list[int] | None":
        colour = self._parts.lights.spans[2 * self.what[1] + 1]
        self._spans[-1] = 0 if self._blinks and now & _BLINK_DARK else colour
        return None if self._blinks and not self._armed.running else self._spans

    def keep(self) -> None:
        self._kept.start(_UNKEPT_MS)

    def _look(self) -> None:
        self._timer.start(_LOOK_MS)
        if self._why_not():
            self.end()

    def end(self) -> None:
        """A game that has begun has ended the music itself, and its own sounds must go on."""
        parts, device = self._parts, self._device
        self._kept.stop()
        self._timer.stop()
        self._running.remove(self)
        parts.screen.changed = True
        if not device:
            parts.lights.cover(self, None)
        elif device is parts.sounds and parts.game.play.ball:
            for row in self._effects:
                if row in device.effects:
                    device.stop(row[0])
        else:
            device.test(-1)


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
    if (code in ("sensor_stuck", "sensor_noisy") and parts.sensing.is_off) or code == "cutoff_failed":
        return "only switching off and on tests it again"
    if code in ("shorted_coil", "wrong_winding") and device in [parts.coils.names[at] for at in parts.coils.held_back]:
        return "the coil is held back until the machine is switched off and on"
    reflex.forget_missed_strokes()
    parts.bus.faults = [fault for fault in parts.bus.faults if (fault.code, fault.device) != (code, device)]
    parts.bus.post("machine", "fault_cleared")
    return ""
