"""Coins in, and credits out."""

from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Handler
    from backbox.devices.parts import Parts
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings
    from backbox.tables import GameRow

_MOST_CREDITS = const(99)


class Till:
    """It calls `changed` when the display should show its `text`."""

    @boot_only
    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", row: "GameRow", changed: "Handler"
    ) -> None:
        self._parts, self._saver, self._settings, self._changed = parts, saver, settings, changed
        for slot in row["coin_switches"]:
            parts.switches.on(slot, True, self._coin)

    def text(self) -> str:
        return "FREE PLAY" if self._settings["free_play"] else "CREDITS %d" % self._saver.saved.data["credits"]

    def can_pay(self) -> bool:
        return bool(self._settings["free_play"] or self._saver.saved.data["credits"])

    def has_room(self) -> bool:
        return not (self._settings["free_play"] or self._saver.saved.data["credits"] >= _MOST_CREDITS)

    def pay(self) -> bool:
        """For one player, if it `can_pay`. Returns whether that took a credit."""
        if self._settings["free_play"]:
            return False
        self._saver.soon()
        self._saver.saved.data["credits"] -= 1
        self.settle()
        return True

    def refund(self) -> None:
        """Gives back the credit of a player who got no ball."""
        self.add_credit()

    def add_credit(self) -> None:
        self._saver.soon()
        self._saver.saved.data["coins"] += self._settings["coins_per_credit"]  # kept if there is no room for it
        self.settle()
        self._changed()

    def settle(self) -> int:
        """Turns coins into as many credits as they pay for and there is room for. The rest are kept."""
        data, price = self._saver.saved.data, self._settings["coins_per_credit"]
        credits: int = max(0, min(data["coins"] // price, _MOST_CREDITS - data["credits"]))
        if credits:
            self._saver.soon()
            data["coins"] -= credits * price
            data["credits"] += credits
        return credits

    def _coin(self, _: int) -> None:
        saved = self._saver.saved
        self._saver.soon()
        saved.data["coins"] += 1
        try:
            saved.count("coins")
        finally:  # the money counts even if the heap has no room for a new audit
            if self.settle():
                self._changed()
        self._parts.bus.post("game", "coin")
