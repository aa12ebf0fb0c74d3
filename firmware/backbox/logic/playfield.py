"""MPF's events for the playfield and for ball devices, which go by its own idea of where the balls are.

MPF counts an ejected ball as on the playfield once its device's time is up, or sooner if something is hit there while
it counts no other ball.
"""

from backbox.core.bus import Timer
from backbox.logic.ball_events import first
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LATE_MS = const(100)  # MPF waits this long after a timeout, for a ball that falls back


class Playfield:
    """Posts `NAME_active`, `NAME_ball_count_change`, `balldevice_NAME_ball_enter` and `unexpected_ball_on_NAME`.

    A hit on one of the `switches` shows that a ball is there. So does a device that takes one (`sw_NAME_active`).
    """

    def __init__(self, flow: "Any", name: str, switches: "tuple[str, ...]") -> None:
        self.flow, self.parts, self._name = flow, flow.game.parts, name
        self.balls = 0
        self.incoming: list[DeviceEvents] = []  # the oldest first
        hit = self._hit
        for switch in switches:
            self.on_switch(switch, hit)
        self.parts.bus.on("machine", "lost", self.recount)

    def on_switch(self, switch: str, handler: "Any") -> None:
        switches = self.parts.switches
        switches.on(switches.names.index(switch), True, handler)

    def device(
        self, name: str, stem: str, timeout_ms: int, confirm_switch: str = "", takes_from: "Playfield | None" = None
    ) -> None:
        """For each ball device whose balls come out here. See `DeviceEvents`."""
        DeviceEvents(self, name, stem, timeout_ms, confirm_switch).takes_from = takes_from or self

    def _hit(self, _switch: int) -> None:
        if not self.balls:
            self.flow.game.when_quiet(self._mark_active)

    def _mark_active(self, captured: bool = False) -> None:
        post = self.flow.game.post
        post(self._name + "_active")
        if not self.incoming:
            post("unexpected_ball_on_" + self._name)
        for source in self.incoming:
            if not source.confirm_switch:
                self.flow.soon(lambda source=source: source.arrived(captured))
                return

    def captured(self) -> None:
        self.flow.game.post("balldevice_captured_from_" + self._name, balls=1)
        self.flow.game.post("sw_%s_active" % self._name, balls=1)
        if self.balls:
            self.balls -= 1
            self.flow.game.post(self._name + "_ball_count_change", balls=self.balls, change=-1)
        else:
            self._mark_active(True)

    def add_ball(self, captured: bool) -> None:
        if not captured:  # else MPF's count goes from -1 to 0
            self.balls += 1
        post = self.flow.game.post
        post("balldevice_%s_ball_enter" % self._name, new_balls=1, unclaimed_balls=1)
        post(self._name + "_ball_count_change", balls=self.balls, change=1)

    def recount(self) -> None:
        """Forgets balls that have gone some other way than into a device."""
        self.balls = min(self.balls, self.parts.balls.on_playfield)


class DeviceEvents:
    """Posts `ball_eject_attempt`, `ejecting_ball`, `ball_eject_success`, `ball_count_changed` and `ball_missing`.

    Each begins with `stem`. A lane, a trough or an outhole also posts `ball_enter` and `ball_entered`.
    A ball is missing if it has left a saucer or a lock with no eject.
    """

    takes_from: Playfield

    def __init__(self, playfield: Playfield, name: str, stem: str, timeout_ms: int, confirm_switch: str) -> None:
        self._playfield, self._stem, self._timeout_ms, self.confirm_switch = playfield, stem, timeout_ms, confirm_switch
        parts = playfield.parts
        self._bus, self._balls = parts.bus, parts.balls
        self._device = device = playfield.flow.game.device(name)
        self._on_its_way = Timer(parts.bus, self.arrived)
        self._fed_at = -1
        self._plain_eject, device.eject = device.eject, self._eject
        if device in parts.balls.holders:
            self._plain_lose, device.lose = device.lose, self._lose
        parts.bus.on(name, "entered", self._entered, first)
        parts.bus.on(name, "ejected", self._ejected)
        for source in parts.balls.devices:
            if source.target is device:
                parts.bus.on(source.name, "ejected", self._fed)
        if confirm_switch:
            playfield.on_switch(confirm_switch, lambda _: playfield.flow.soon(self.arrived))
        if device.kind == "plunger":  # which a player may work
            parts.switches.on(device.counter.switches[0], False, lambda _: self._left())
            parts.switches.on(device.counter.switches[0], True, lambda _: self._fell_back())

    def _post(self, event: str, balls: int = 1) -> None:
        self._bus.post("rules", self._stem + event, {"balls": balls})

    def _fed(self) -> None:
        self._fed_at = self._bus.now
        if self._device.count and self._device not in self._balls.holders:  # for which there is no `entered`
            self._took_a_ball()

    def _entered(self) -> None:
        if self._device.kind != "plunger" and self._fed_at != self._bus.now:
            self.takes_from.captured()
        self._took_a_ball()

    def _took_a_ball(self) -> None:
        self._counted()
        if self._device not in self._balls.holders:
            for event in "ball_enter", "ball_entered":
                self._bus.post("rules", self._stem + event, {"new_balls": 1})
        if self._device.kind == "plunger":  # MPF's eject begins now, and waits for the player
            self._announce()

    def _announce(self) -> None:
        self._post("ball_eject_attempt")
        self._post("ejecting_ball")

    def _eject(self) -> None:
        device = self._device
        was_ejecting = device.ejecting
        self._plain_eject()
        if device.ejecting and not was_ejecting and device.kind != "plunger":
            self._announce()
            if not device.target:
                self._left()

    def _ejected(self) -> None:
        if self._device.target:
            self._post("ball_eject_success")
            self._counted()

    def _lose(self) -> None:
        self._plain_lose()
        self._counted()
        self._post("ball_missing")
        self._playfield.add_ball(False)

    def _left(self) -> None:
        self.arrived()  # the ball before this one
        self._playfield.recount()
        self._playfield.incoming.append(self)
        self._on_its_way.start(self._timeout_ms + _LATE_MS)

    def _fell_back(self) -> None:
        if not self._balls.trough.ejecting:
            self._stop_waiting()

    def _stop_waiting(self) -> bool:
        self._on_its_way.stop()
        was_waiting = self in self._playfield.incoming
        if was_waiting:
            self._playfield.incoming.remove(self)
        return was_waiting

    def arrived(self, captured: bool = False) -> None:
        """Its ball is on the playfield, or was until another device took it."""
        if self._stop_waiting():
            self._post("ball_eject_success")
            self._playfield.add_ball(captured)
            self._counted()

    def _counted(self) -> None:
        device = self._device
        self._post("ball_count_changed", min(device.count - device.ejecting, device.counter.seen()))
