"""Counts what happens in games, for the operator."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.game.play import Play
    from backbox.game.saver import Saver
    from backbox.tables import GameRow

AUDITED = ("started", "player_added", "ball_started", "ball_saved", "extra_ball", "multiball_started", "tilt", "slam")


class Audits:
    @boot_only
    def __init__(self, parts: "Parts", saver: "Saver", play: "Play", row: "GameRow") -> None:
        self._saver = saver
        for event in AUDITED:
            parts.bus.on("game", event, lambda event=event, audits=self: audits.count(event))  # type: ignore[misc]

    def count(self, audit: str) -> None:
        self._saver.soon()
        self._saver.saved.count(audit)
