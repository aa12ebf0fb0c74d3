"""What ball saves, multiballs, locks and ball holds share. They have no coil: they ask the count of balls for more."""

from backbox.core.call_depth import require_room
from backbox.core.device import Device
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.balls.balls import Balls
    from backbox.parts import Parts

    Row = dict[str, Any]  # the keys of its section


class BallRule(Device):
    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts, self._row, self.name = parts, row, row["name"]
        self.enabled: bool = row["enabled"]

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        self._play = rules.play
        self._balls: Balls = self._parts.balls  # type: ignore[assignment]  # a game has them
        self._devices = [self._balls.devices[at] for at in self._row["ball_devices"]]
        if self.EVENTS not in rules.any_time:
            rules.any_time += (self.EVENTS,)

    def enable(self, on: bool = True) -> bool:
        self.enabled = bool(on)
        return True

    def disable(self) -> None:
        self.enable(False)

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        if self._row["lasts"] == "ball":
            self.enabled = self._row["enabled"]

    def _post(self, event: str, **values: int) -> None:
        self._parts.bus.post(self.name, event, values)

    def _unlock(self, devices: "list[BallDevice]", most: int) -> int:
        """Puts locked balls back in play, so that the trough need not serve them. Returns how many."""
        require_room()
        left = max(0, most)
        for device in devices:
            freed = min(left, device.locked)
            device.locked -= freed
            left -= freed
        return max(0, most) - left
