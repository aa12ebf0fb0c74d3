"""MPF's pace between balls, and its events for drains and for ball devices."""

from backbox.core.bus import Timer
from backbox.game.play import Play
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LATE_MS = const(100)  # MPF waits this long after a timeout, for a ball that falls back


def follow_balls(game: "Any") -> None:
    """Posts `ball_drain`, and `balls_in_play` in a multiball. The next ball starts with no pause."""
    bus, balls = game.parts.bus, game.parts.balls
    drain = {"balls": 0}
    in_play = 0
    stopped: list[Any] = []  # see `stop_multiball`
    idle: list[Any] = []
    game.stopped_multiballs = stopped

    def draining() -> None:
        nonlocal in_play
        in_play = balls.wanted
        idle[:] = [each for each in stopped if each.saving or not each.running]
        bus.post("rules", "ball_drain", drain)  # it is heard once `drained` has filled it in

    def drained() -> None:
        drain["balls"] = in_play - balls.wanted
        if drain["balls"] and balls.wanted:
            changed()
        for multiball in idle:
            bus.post(multiball.name, "drained")
            if not multiball.running and balls.wanted <= drain["balls"]:
                bus.post(multiball.name, "ended")

    def follow(multiball: "Any") -> None:
        def ended() -> None:
            if multiball in stopped:
                stopped.remove(multiball)

        bus.on(multiball.name, "started", changed)
        bus.on(multiball.name, "ball_added", changed)
        bus.on(multiball.name, "ended", ended)

    def changed() -> None:
        bus.post("rules", "balls_in_play", {"balls": balls.wanted})

    def set_pause() -> None:
        """A journal that is filling needs the pause, for a write to flash."""
        game.play.pause_ms = Play.pause_ms * game.parts.saver.is_urgent()

    bus.on("machine", "drained", draining, _first)
    bus.on("machine", "drained", drained)
    bus.on("game", "ball_ended", set_pause)
    for device in game.parts.devices:
        if "ball_added" in device.EVENTS:
            follow(device)


def stop_multiball(game: "Any", multiball: "Any") -> None:
    """Ends its ball save. As in MPF, one that is not running then tells of drains, and of its end, once more."""
    if multiball.saving:
        multiball.stop_saving()
        return
    if not (multiball.running or multiball in game.stopped_multiballs):
        game.stopped_multiballs.append(multiball)
    game.parts.bus.post(multiball.name, "save_ended")


class DeviceEvents:
    """Posts `ball_eject_attempt`, `ejecting_ball`, `ball_eject_success`, `ball_count_changed` and `ball_missing`.

    Each begins with `stem`. A ball is missing if it has left a saucer or a lock with no eject.
    A ball for the playfield has arrived after `timeout_ms`, or if it is alone there, at one of the `switches`.
    """

    def __init__(
        self, game: "Any", name: str, stem: str, timeout_ms: int = 0, switches: "tuple[str, ...]" = ()
    ) -> None:
        parts = game.parts
        self._bus, self._balls, self._device = parts.bus, parts.balls, game.device(name)
        self._stem, self._timeout_ms, self._is_alone = stem, timeout_ms, False
        self._on_its_way = Timer(parts.bus, self._arrived)
        device = self._device
        self._plain_eject, device.eject = device.eject, self._eject
        if device in parts.balls.holders:
            self._plain_lose, device.lose = device.lose, self._lose
        parts.bus.on(name, "entered", self._counted)
        if device.target:
            parts.bus.on(name, "ejected", self._arrived)
            return
        for switch in switches:
            parts.switches.on(parts.switches.names.index(switch), True, self._seen, _first)
        for other in parts.balls.devices:
            if other is not device:
                parts.bus.on(other.name, "entered", self._seen, _first)
        if device.kind == "plunger":  # which a player may work
            parts.switches.on(device.counter.switches[0], False, lambda _: self._left())
            parts.switches.on(device.counter.switches[0], True, lambda _: self._fell_back())

    def _post(self, event: str, balls: int = 1) -> None:
        self._bus.post("rules", self._stem + event, {"balls": balls})

    def _eject(self) -> None:
        device = self._device
        was_ejecting = device.ejecting
        self._plain_eject()
        if device.ejecting and not was_ejecting:
            self._post("ball_eject_attempt")
            self._post("ejecting_ball")
            if not (device.target or device.kind == "plunger"):
                self._left()

    def _lose(self) -> None:
        self._plain_lose()
        self._counted()
        self._post("ball_missing")

    def _left(self) -> None:
        if self._on_its_way.running:
            self._arrived()  # the ball before this one
        self._is_alone = not self._balls.on_playfield
        self._on_its_way.start(self._timeout_ms + _LATE_MS)

    def _fell_back(self) -> None:
        if not self._balls.trough.ejecting:
            self._on_its_way.stop()

    def _seen(self, _switch: int = 0) -> None:
        if self._is_alone and self._on_its_way.running:
            self._arrived()

    def _arrived(self) -> None:
        self._on_its_way.stop()
        self._post("ball_eject_success")
        self._counted()

    def _counted(self) -> None:
        device = self._device
        self._post("ball_count_changed", min(device.count - device.ejecting, device.counter.seen()))


def follow_captures(game: "Any", event: str) -> None:
    """Posts the event when a device takes a ball from the playfield, which MPF counts as a hit there."""
    bus = game.parts.bus
    for device in game.parts.balls.devices:
        if device.kind != "plunger":
            bus.on(device.name, "entered", lambda: bus.post("rules", event, {"balls": 1}), _first)


def _first(handlers: "Any") -> "Any":
    return handlers[-1:] + handlers[:-1]


def balls_in(game: "Any", name: str) -> int:
    """Without one that is on its way out."""
    device = game.device(name)
    return int(device.count - device.ejecting)
