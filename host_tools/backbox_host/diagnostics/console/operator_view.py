"""The page's Operator view: the board's audits and settings, and what may be done to them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from backbox_host.board.link import Board, Refused
from backbox_host.board.link.bookkeeping import Setting
from backbox_host.common.errors import InputError

_ROWS_A_STEP = 6


class Action(NamedTuple):
    name: str
    label: str
    detail: str


_SERVICE_CREDIT = Action("service_credit", "Add a service credit", "One credit that does not count as earnings.")
ACTIONS = (
    _SERVICE_CREDIT,
    Action("credits", "Clear credits", "Every credit and part of a credit is lost."),
    Action("audits", "Clear audits", "They start again from 0. The figures for life stay."),
    Action("high_scores", "Clear high scores", "Every high score is lost."),
    Action("settings", "Restore factory settings", "Every setting goes back to the machine file's. Tuned pulses stay."),
)


def _range_of(setting: Setting) -> str:
    steps = f", in steps of {setting.step_text}" * (setting.step != 1)
    return f"From {setting.least_text} to {setting.most_text}{steps}."


def _for_the_page(setting: Setting) -> dict[str, Any]:
    if setting.most - setting.least == setting.step:
        choices = [(setting.least, setting.least_text), (setting.most, setting.most_text)]
        return setting._asdict() | {"choices": choices, "range_text": ""}
    return setting._asdict() | {"choices": None, "range_text": _range_of(setting)}


class Books:
    """They are read a few rows at each `step`, so that switches and keep-alives need not wait for all of them."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._reading: Iterator[bool] | None = None
        self._settings: list[Setting] = []
        self.shown: dict[str, Any] | None = None

    def read(self) -> None:
        self._reading = self._reading or self._read()

    def step(self) -> None:
        reading, self._reading = self._reading, None  # first, since a lost link ends the reading
        if reading and next(reading, False):
            self._reading = reading

    def _read(self) -> Iterator[bool]:
        bookkeeping = self._board.bookkeeping
        audits: list[Any] = []
        settings: list[Any] = []
        try:
            for rows, source in ((settings, bookkeeping.settings()), (audits, bookkeeping.audits())):
                for row in source:
                    rows.append(row)
                    if len(rows) % _ROWS_A_STEP == 0:
                        yield True
            self.shown = {
                "credits": bookkeeping.credits(),
                "audits": [audit._asdict() for audit in audits],
                "settings": [_for_the_page(setting) for setting in settings],
            }
            self._settings = settings
        except Refused as why:
            self.shown = {"trouble": f"These figures could not be read. {why}"}

    def set(self, name: str, value: str | None) -> str:
        """None goes back to the machine file's."""
        self._settings = self._settings or list(self._board.bookkeeping.settings())
        setting = next((each for each in self._settings if each.name == name), None)
        if not setting:
            raise InputError("The machine has no such setting. Reload the page.")
        if value is not None and not _is_in_range(setting, value):
            raise InputError(
                f"{setting.label} was not changed. {_range_of(setting).replace('From', 'It goes from', 1)}"
            )
        self._reading = self._read()
        text = self._board.bookkeeping.change(setting, None if value is None else Decimal(value))
        return f"The board now has {text}."

    def operate(self, name: str) -> str:
        if name not in [action.name for action in ACTIONS]:
            raise InputError("There is no such action. Reload the page.")
        self._reading = self._read()
        if name == _SERVICE_CREDIT.name:
            return f"Added. The board now shows {self._board.bookkeeping.add_service_credit()}."
        self._board.bookkeeping.clear(name)
        return "The board has done it."


def _is_in_range(setting: Setting, value: str) -> bool:
    """The board checks too, but answers with the setting's name in the machine file, and money in its smallest unit."""
    if not re.fullmatch(r"-?([0-9]{1,15}(\.[0-9]{1,6})?|\.[0-9]{1,6})", value):
        return False
    return setting.least <= float(value) <= setting.most and not Decimal(value) % Decimal(str(setting.step))
