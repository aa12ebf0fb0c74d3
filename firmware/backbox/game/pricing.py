"""A till whose slots have values, and whose prices come in tiers. Amounts are in the currency's smallest unit.

The saved data has `money` that does not yet make a credit, and `money_in_a_row`, which counts towards a tier. Reaching
a tier adds a bonus to `money`: at 50c a game and five for $2, the second dollar brings 50c more.
"""

from backbox.game.till import Till
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Handler
    from backbox.game.saver import Saver
    from backbox.game.settings import Settings
    from backbox.parts import Parts
    from backbox.tables import GameRow

MOST_PRICE = 99_999
MOST_CREDITS = 99


def bonus(amount: int, tiers: "list[tuple[int, int]]") -> int:
    """The dearest tier is filled first."""
    total = 0
    for price, extra in reversed(tiers):
        total += amount // price * extra
        amount %= price
    return total


def tiers_of(prices: "list[tuple[int, int]]") -> "list[tuple[int, int]]":
    """From each price and its credits, each price and its bonus. The first price is that of one credit.

    A tier is passed over if the cheaper ones give more for its price, so that no coin takes anything away.
    """
    tiers = [(prices[0][0], 0)]
    for price, credits in sorted(prices[1:]):
        extra = credits * prices[0][0] - price
        if price > tiers[-1][0] and extra >= bonus(price, tiers):
            tiers.append((price, extra))
    return tiers


class PricedTill(Till):
    _purse, _price = "money", "price_1"

    @boot_only
    def __init__(
        self, parts: "Parts", saver: "Saver", settings: "Settings", row: "GameRow", changed: "Handler"
    ) -> None:
        super().__init__(parts, saver, settings, row, changed)
        pricing = row["pricing"]
        assert pricing
        self._values, self._tiers = pricing["values"], len(pricing["prices"])
        self._currency, self._decimals = pricing["currency"], pricing["decimals"]
        self._ball = 0
        for number, (price, credits) in enumerate(pricing["prices"], 1):
            settings.add_price("price_%d" % number, price, 1, MOST_PRICE)
            if number > 1:
                settings.add_price("credits_%d" % number, credits, 0, MOST_CREDITS)
        parts.bus.on("game", "started", self._started)
        parts.bus.on("game", "ball_started", self._ball_started)

    def money(self, amount: int) -> str:
        """Such as `$1.25`."""
        whole, part = divmod(amount, 10**self._decimals)
        return self._currency + str(whole) + ("." + str(10**self._decimals + part)[1:] if self._decimals else "")

    def settle(self) -> int:
        """Coins from before the machine had prices are taken to have come through its cheapest slot."""
        coins = self._get("coins")
        self._add("money", coins * min(self._values))
        self._add("coins", -coins)
        return super().settle()

    def _take(self, slot: int) -> None:
        settings, value = self._settings, self._values[slot]
        self._add("money", value)  # first, since what follows may run out of memory
        prices = [(settings["price_%d" % at], settings["credits_%d" % at]) for at in range(2, self._tiers + 1)]
        tiers = tiers_of([(settings["price_1"], 1)] + prices)
        before = self._get("money_in_a_row")
        self._add("money", bonus(before + value, tiers) - bonus(before, tiers))
        self._add("money_in_a_row", (before + value) % tiers[-1][0] - before)
        self._count("earnings", value)
        self._count("earnings_%d" % (slot + 1), value)

    def _started(self) -> None:
        self._ball = 1
        self._end_the_row()

    def _ball_started(self) -> None:
        """No more players can join now, so further coins are for another game."""
        if self._ball == 1 and self._parts.game.play.ball == 2:
            self._ball = 2
            self._end_the_row()

    def _end_the_row(self) -> None:
        self._add("money_in_a_row", -self._get("money_in_a_row"))
