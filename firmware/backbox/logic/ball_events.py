"""MPF's pace between balls, and its events for drains."""

from backbox.game.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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

    bus.on("machine", "drained", draining, first)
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


def first(handlers: "Any") -> "Any":
    """An order for `Bus.on`."""
    return handlers[-1:] + handlers[:-1]


def balls_in(game: "Any", name: str) -> int:
    """Without one that is on its way out."""
    device = game.device(name)
    return int(device.count - device.ejecting)
