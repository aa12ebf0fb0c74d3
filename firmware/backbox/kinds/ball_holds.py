"""Keeps balls in saucers until the rules let them go. They are still in play, so no other is served."""

from backbox.features.keeper import Keeper
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.features.ball_rule import Row
    from backbox.parts import Parts


class BallHold(Keeper):
    EVENTS = ("held", "full", "released")

    @property
    def count(self) -> int:
        return len(self._held())

    @property
    def is_full(self) -> bool:
        return bool(self.count >= self._row["balls"])

    def take(self, device: "BallDevice") -> bool:
        if is_held := self._hold(device):
            self._post("held", count=self.count)
            if self.is_full:
                self._post("full", count=self.count)
        return is_held

    def release(self, balls: "int | None" = None) -> None:
        """The last to come in go first. By default all do."""
        leaving = list(reversed(self._held()))[: self.count if balls is None else max(0, balls)]
        if leaving:
            self._let_out(leaving)
            self._post("released", balls=len(leaving))

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        super().ball_ended(kept)
        self.release()


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[BallHold]":
    return [BallHold(parts, row) for row in rows]
