"""Coins in, and credits out. Every coin is worth the same here: `pricing` has slots with values.

The saved data has `coins` that do not yet make a credit, `credits`, and `waiting_credits` that the limit has no room
for. `free_credits` says how many of all those credits nobody paid for.
"""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Handler
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings
    from backbox.parts import Parts
    from backbox.tables import GameRow


class Till:
    """It calls `changed` when the display should show its `text`."""

    _purse, _price = "coins", "coins_per_credit"  # a key of the saved data, and a setting

    @boot_only
    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", row: "GameRow", changed: "Handler"
    ) -> None:
        self._parts, self._saver, self._settings, self._changed = parts, saver, settings, changed
        self._slots = bytes(row["coin_switches"])
        self._were_free = 0  # a bit for each of the last credits that were spent
        for slot in self._slots:
            parts.switches.on(slot, True, self._coin)
        parts.switches.on(row["service_credit_switch"], True, self._service)

    def text(self) -> str:
        if self._settings["free_play"]:
            return "FREE PLAY"
        self.settle()
        credits, part = self._get("credits"), self.part()
        return "CREDITS " + ("%d %s" % (credits, part) if credits and part else part or str(credits))

    def part(self) -> str:
        """The part of a credit that has been paid for, such as `3/4`, or nothing."""
        common = price = self._settings[self._price]
        rest = part = self._get(self._purse) % price
        while rest:
            common, rest = rest, common % rest
        return "%d/%d" % (part // common, price // common) if part and not self._settings["free_play"] else ""

    def can_pay(self) -> bool:
        return bool(self._settings["free_play"] or self._get("credits"))

    def has_room(self) -> bool:
        return not (self._settings["free_play"] or self._get("credits") >= self._settings["most_credits"])

    def pay(self) -> bool:
        """For one player, if it `can_pay`. Returns whether that took a credit. Free credits go first."""
        took, free = not self._settings["free_play"], 1
        if took:
            free = min(1, self._get("free_credits"))
            self._were_free = self._were_free << 1 & 0xFF | free
            self._add("credits", -1)
            self._add("free_credits", -free)
            self.settle()
        self._count("free_games" if free else "paid_games", 1)
        return took

    def refund(self) -> None:
        """Gives back the credit of the last player who paid, and who got no ball."""
        free = self._were_free & 1
        self._were_free >>= 1
        self.add_credit(free)
        self._count("free_games" if free else "paid_games", -1)

    def add_credit(self, free: int = 1) -> None:
        self._add("waiting_credits", 1)
        self._add("free_credits", free)
        self.settle()
        self._changed()

    def add_service_credit(self) -> None:
        self.add_credit()
        self._count("service_credits", 1)

    def clear(self) -> None:
        """Only an operator does this."""
        for key in ("credits", "waiting_credits", "free_credits", "coins", "money", "money_in_a_row"):
            self._add(key, -self._get(key))
        self._changed()

    def settle(self) -> int:
        """Turns money into credits, and lets in as many as there is room for. Returns how many that was."""
        price = self._settings[self._price]
        bought = self._get(self._purse) // price
        self._add("waiting_credits", bought)
        self._add(self._purse, -bought * price)
        credits = max(0, min(self._get("waiting_credits"), self._settings["most_credits"] - self._get("credits")))
        self._add("credits", credits)
        self._add("waiting_credits", -credits)
        return credits

    def _get(self, key: str) -> int:
        return self._saver.saved.data.get(key, 0)  # type: ignore[no-any-return]

    def _add(self, key: str, amount: int) -> None:
        if amount:
            self._saver.soon()
            self._saver.saved.data[key] = self._get(key) + amount

    def _count(self, audit: str, amount: int) -> None:
        self._saver.soon()
        try:
            self._saver.saved.count(audit, amount)
        except MemoryError:
            pass  # money and games go on, even if the heap has no room for a new audit

    def _take(self, slot: int) -> None:
        self._add("coins", 1)

    def _coin(self, switch: int) -> None:
        slot = self._slots.index(bytes((switch,)))
        self._take(slot)
        self.settle()
        self._count("coins", 1)
        self._count("coins_%d" % (slot + 1), 1)
        self._parts.bus.post("game", "coin")
        self._changed()

    def _service(self, _: int) -> None:
        """In a menu the same button may be escape."""
        if not self._parts.game.menu:
            self.add_service_credit()
