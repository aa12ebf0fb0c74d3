"""Gives the game and each mode its own `shows`, and stops a mode's with it."""

from backbox.features.show_player import ShowPlayer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ShowPlayers:
    def __init__(self, rules: "Any") -> None:
        self._parts = rules.parts
        self._players: dict[object, ShowPlayer] = {}

    def of(self, mode: "Any") -> ShowPlayer:
        if mode not in self._players:
            self._players[mode] = ShowPlayer(self._parts, mode.priority if mode else 0, mode)
        return self._players[mode]

    def let_go(self, owner: object) -> None:
        for mode in list(self._players):
            if mode and mode is owner:
                self._players[mode].stop_all()


build = ShowPlayers
