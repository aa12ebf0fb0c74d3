"""The keys of `[game.pricing]`: what each coin slot is worth, and what credits cost."""

from dataclasses import field

from backbox.game.pricing import MOST_CREDITS, MOST_PRICE
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import number, reference, rows, text, whole

MOST_SLOTS = 8
MOST_PRICES = 6
_AMOUNT = number(0.001, MOST_PRICE)


@record
class Slot:
    switch: str = field(metadata=reference("switches"))
    value: float = field(metadata=_AMOUNT)


@record
class Price:
    price: float = field(metadata=_AMOUNT)
    credits: int = field(default=1, metadata=whole(1, MOST_CREDITS))


@record
class Pricing:
    slots: tuple[Slot, ...] = field(metadata=rows(Slot))
    prices: tuple[Price, ...] = field(metadata=rows(Price))
    currency: str = field(default="$", metadata=text(4))
    decimals: int = field(default=2, metadata=whole(0, 3))

    def in_units(self, amount: float) -> int:
        """In the currency's smallest unit, such as cents."""
        return round(amount * 10.0**self.decimals)
