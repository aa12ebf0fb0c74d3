"""A board's audits and settings. The board defines them, and puts their figures into words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from backbox_host.board.link.channel import Channel, Message
from backbox_host.machine.model import MachineFile


class Audit(NamedTuple):
    name: str
    label: str
    unit: str  # a currency, `s`, or nothing for a count
    since_clearing: float
    life: float | None  # None if it is not kept for life
    since_clearing_text: str
    life_text: str


class Setting(NamedTuple):
    """Money is in whole units of the currency, as in the machine file."""

    name: str
    label: str
    value: float
    least: float
    most: float
    step: float
    is_changed: bool
    text: str
    file_text: str
    least_text: str
    most_text: str
    step_text: str
    decimals: int
    at: int  # in the board's list


class Bookkeeping:
    def __init__(self, channel: Channel, machine: MachineFile) -> None:
        self._channel = channel
        pricing = machine.game and machine.game.pricing
        self._currency, self._decimals = (pricing.currency, pricing.decimals) if pricing else ("", 0)

    def _ask(self, **arguments: Any) -> Message:
        return self._channel.ask("operator", **arguments)

    def _rows(self, of: str) -> Iterator[Any]:
        """Asks only as they are needed. If the rules add an audit meanwhile, a row comes twice and is given once."""
        at, names = 0, set()
        while part := self._ask(of=of, at=at)["part"]:
            at += len(part)
            for row, texts in part:
                if row[0] not in names:
                    names.add(row[0])
                    yield row, texts

    def _amount(self, shown: str, figure: int) -> float:
        return figure / 10.0**self._decimals if shown == "money" and self._decimals else figure

    def audits(self) -> Iterator[Audit]:
        for (name, label, shown, since, life), (since_text, life_text) in self._rows("audits"):
            unit = {"money": self._currency, "time": "s"}.get(shown, "")
            for_life = None if life is None else self._amount(shown, life)
            yield Audit(name, label, unit, self._amount(shown, since), for_life, since_text, life_text or "")

    def settings(self) -> Iterator[Setting]:
        for at, ((name, label, shown, *figures), texts) in enumerate(self._rows("settings")):
            least, most, in_file, step, value = (self._amount(shown, figure) for figure in figures)
            least_text, most_text, file_text, step_text, text = texts
            words = text, file_text, least_text, most_text, step_text
            decimals = self._decimals if shown == "money" else 0
            yield Setting(name, label, value, least, most, step, value != in_file, *words, decimals, at)

    def change(self, setting: Setting, value: Decimal | None) -> str:
        """None goes back to the machine file's. Returns the value that the board now has, in words."""
        units = None if value is None else value.scaleb(setting.decimals)
        sent = None if units is None else int(units) if units == int(units) else float(units)
        self._ask(name=setting.name, value=sent)
        _, texts = self._ask(of="settings", at=setting.at)["part"][0]
        return str(texts[-1])

    def credits(self) -> str:
        """As the display has them."""
        return str(self._ask()["text"])

    def add_service_credit(self) -> str:
        return str(self._ask(tries=1, credit=True)["text"])

    def clear(self, what: str) -> None:
        """It is never asked twice, since the second time could clear a coin that came in between."""
        self._ask(tries=1, clear=what)
