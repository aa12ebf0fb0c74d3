"""Virtual locks: each player has a count of their own, whoever's balls are in the device."""

from backbox.core.device import Device
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PlayerLocks(Device):
    @boot_only
    def __init__(self, device: str, most: int) -> None:
        self._key, self._most = device, most
        self.count = 0  # of the player who is up
        self.ball_is_new = False  # so that one ball counts once

    def ball_started(self, kept: "dict[str, Any]") -> None:
        self.count = kept.get(self._key, 0)

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        kept[self._key], self.ball_is_new = self.count, False

    def add(self) -> bool:
        added, self.ball_is_new = self.ball_is_new and self.count < self._most, False
        self.count += added
        return added
