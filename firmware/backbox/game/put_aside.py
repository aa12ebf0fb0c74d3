"""Keeps a game's playfield as it is while the service menu is open."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts


class PutAside:
    def __init__(self, parts: "Parts") -> None:
        self._parts = parts
        self._lights, self._enabled = parts.lights.exchange(), bytes(parts.enabled)
        parts.set_live(False)
        for device in parts.devices:
            device.pause()

    def bring_back(self) -> None:
        """With the door still open nothing scores yet, but the flippers must be ready for when it shuts."""
        parts = self._parts
        parts.lights.exchange(self._lights)
        scoring, parts.scoring = parts.scoring, parts.game.play.in_ball
        for index, on in enumerate(self._enabled):
            parts.enable(index, bool(on))
        parts.scoring = scoring
        for device in parts.devices:
            device.resume()
        parts.balls.searcher.restart()  # type: ignore[attr-defined]  # the menu's time was no quiet in play
