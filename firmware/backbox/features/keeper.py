"""What locks and ball holds share: each is offered the balls that enter its saucers, before the rules hear of them."""

from backbox.core.call_depth import require_room
from backbox.features.ball_rule import BallRule
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.features.ball_rule import Row
    from backbox.parts import Parts


class Keeper(BallRule):
    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self.priority = row["priority"]
        self._holding: list[BallDevice] = []  # where each ball is that it keeps, and that is still in play

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        super().add_rules(rules)
        for device in self._devices:
            self._join(device)

    @boot_only
    def _join(self, device: "Any") -> None:
        if not hasattr(device, "keepers"):
            device.keepers = []
            self._parts.bus.on(device.name, "entered", lambda: self._offer(device))
        device.keepers.insert(len([each for each in device.keepers if each.priority >= self.priority]), self)

    def _offer(self, device: "Any") -> None:
        for keeper in device.keepers if self._parts.scoring and self._play.in_ball else ():
            if keeper.enabled and not keeper.is_full and keeper.take(device):
                return

    def _hold(self, device: "BallDevice") -> bool:
        if is_there := device.count - device.ejecting > device.locked + device.held:
            self._holding = self._held() + [device]
            device.held += 1
        return is_there

    def _held(self) -> "list[BallDevice]":
        """Without those that have gone since, as they do when a rule fails."""
        held: list[BallDevice] = []
        for device in self._holding:
            if held.count(device) < device.held:
                held.append(device)
        return held

    def _let_out(self, devices: "list[BallDevice]") -> None:
        """One held ball for each."""
        require_room()
        self._holding = self._held()
        for device in devices:
            self._holding.remove(device)
            device.held -= 1
        self._balls.pump()

    def multiball_started(self, device: "BallDevice") -> None:
        """One that takes its balls from this device."""
