"""Variables that need no declaring, and that post an event when they change. They are kept in the API's `vars`."""

from backbox.game.variables import change_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules

_OF_THE_PLAYER = {"score": "points", "number": "number", "extra_balls": "extra_balls"}  # and not in their `vars`


class Variables:
    """Those of the player who is up, or of the one with this `number`. One that was never set is 0."""

    is_in_game: "Any" = None  # a function, if a game is to count as on for longer than `game.ball` says
    changed: "Any" = None  # a function to call after each change

    def __init__(self, game: "Rules", number: int = 0) -> None:
        self._game, self._number = game, number

    def _player(self) -> "Any":
        players = self._game.play.players
        if not (self.is_in_game() if self.is_in_game else self._game.ball) or self._number > len(players):
            return None
        return players[self._number - 1] if self._number else self._game.play.player

    def of(self, number: int, or_current: bool = False) -> "Variables":
        """Those of one player, from 1."""
        if or_current and number > len(self._game.play.players):
            return self
        other = Variables(self._game, number)
        other.is_in_game, other.changed = self.is_in_game, self.changed
        return other

    def __getitem__(self, name: str) -> "Any":
        player = self._player()
        if not player:
            raise KeyError("there is no such player now")
        return getattr(player, _OF_THE_PLAYER[name]) if name in _OF_THE_PLAYER else player.vars.get(name, 0)

    def set(self, name: str, value: "Any") -> None:
        """Posts `player_NAME` if it is new or has changed. Between games it does nothing."""
        player = self._player()
        if not player:
            return
        before, is_new = self[name], not (name in _OF_THE_PLAYER or name in player.vars)
        if name in _OF_THE_PLAYER:
            setattr(player, _OF_THE_PLAYER[name], int(value))
        else:
            player.vars[name] = value
        if (is_new or value != before) and isinstance(value, (int, bool, str, float)):
            change = change_of(value, before)
            self._tell("player_" + name, value=value, prev_value=before, change=change, player_num=player.number)

    def add(self, name: str, amount: "Any") -> None:
        if self._player():
            self.set(name, self[name] + amount)

    def _tell(self, event: str, **values: "Any") -> None:
        self._game.parts.screen.changed = True
        self._game.post(event, **values)
        if self.changed:
            self.changed()


class MachineVariables(Variables):
    """One that was never set is None."""

    def __getitem__(self, name: str) -> "Any":
        return self._game.vars.get(name)

    def set(self, name: str, value: "Any") -> None:
        """Posts `machine_var_NAME` if it is new or has changed."""
        before = self[name]
        change = change_of(value, before) if name in self._game.vars else True
        self._game.vars[name] = value
        if change:
            self._tell("machine_var_" + name, value=value, prev_value=before, change=change)

    def add(self, name: str, amount: "Any") -> None:
        self.set(name, (self[name] or 0) + amount)


def of_players(game: "Rules") -> Variables:
    """The one that all of these rules share."""
    if game.logic is None:
        game.logic = {}
    if Variables not in game.logic:
        game.logic[Variables] = Variables(game)
    shared: Variables = game.logic[Variables]
    return shared
