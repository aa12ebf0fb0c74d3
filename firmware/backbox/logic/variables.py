"""Variables that need no declaring, and that post an event when they change. They are kept in the API's `vars`."""

from backbox.game.variables import change_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules

_OF_THE_PLAYER = {"score": "points", "number": "number", "extra_balls": "extra_balls"}  # and not in their `vars`
_TOLD = (int, bool, str, float)  # the types whose changes are events


class Variables:
    """Those of the player who is up, or of the one with this `number`. One that was never set is 0."""

    is_in_game: "Any" = None  # a function, if a game is to count as on for longer than `game.ball` says
    changed: "Any" = None  # a function to call after each change

    def __init__(self, game: "Rules", number: int = 0) -> None:
        self._game, self._number = game, number

    def _player(self) -> "Any":
        play = self._game.play
        if not (self.is_in_game() if self.is_in_game else play.ball):
            return None
        if not self._number:
            return play.player
        return play.players[self._number - 1] if self._number <= len(play.players) else None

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
        self._change(name, value, False)

    def add(self, name: str, amount: "Any") -> None:
        self._change(name, amount, True)

    def _change(self, name: str, value: "Any", adds: bool) -> None:
        player, attribute = self._player(), _OF_THE_PLAYER.get(name)
        if not player:
            return
        before = getattr(player, attribute) if attribute else player.vars.get(name, 0)
        is_new = not (attribute or name in player.vars)
        if adds:
            value = before + value
        if attribute:
            setattr(player, attribute, int(value))
        else:
            player.vars[name] = value
        if (is_new or value != before) and isinstance(value, _TOLD):
            values = {
                "value": value,
                "prev_value": before,
                "change": change_of(value, before),
                "player_num": player.number,
            }
            self._tell("player_score" if name == "score" else "player_" + name, values)  # making text is slow

    def _tell(self, event: str, values: "dict[str, Any]") -> None:
        self._game.parts.screen.changed = True
        self._game.announce(event, values)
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
            self._tell("machine_var_" + name, {"value": value, "prev_value": before, "change": change})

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
