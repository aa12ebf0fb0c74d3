"""The players' and the machine's variables: their defaults, and the events that tell of a change.

Only a change that somebody listens for is posted, so the others cost almost nothing.
"""

from backbox.game.player import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules

_NUMBERS = (int, float)


def _fresh(default: "Any") -> "Any":
    """So that no two players share a list."""
    if isinstance(default, dict):
        return {key: _fresh(each) for key, each in default.items()}
    if isinstance(default, list):
        return [_fresh(each) for each in default]
    return set(default) if isinstance(default, set) else default


def change_of(value: "Any", previous: "Any") -> "Any":
    """The difference of two numbers. For anything else, whether there is one."""
    are_numbers = isinstance(value, _NUMBERS) and isinstance(previous, _NUMBERS)
    return value - previous if are_numbers else value != previous


class Changes:
    """Posts the changes to one kind of variable, as events of `device`."""

    def __init__(self, rules: "Rules", device: str) -> None:
        self._rules, self._device = rules, device
        self.watched: set[str] = set()

    def post(self, name: str, value: "Any", previous: "Any", player: int) -> None:
        if value != previous:
            values = {"value": value, "previous": previous, "change": change_of(value, previous)}
            if player:
                values["player"] = player
            self._rules.announce(name, values, self._device)


class Vars(dict):  # type: ignore[type-arg]  # a board cannot subscript `dict`
    """One that has never been set counts as having been 0."""

    def __init__(self, changes: Changes, player: int, first: "dict[str, Any]") -> None:
        super().__init__()
        super().update(first)
        self._changes, self._player = changes, player

    def declare(self, defaults: "dict[str, Any]") -> None:
        for name, default in defaults.items():
            super().setdefault(name, _fresh(default))

    def __setitem__(self, name: str, value: "Any") -> None:
        previous = self.get(name, 0)
        super().__setitem__(name, value)
        if name in self._changes.watched:
            self._changes.post(name, value, previous, self._player)

    def update(self, *others: "Any", **named: "Any") -> None:
        for name, value in dict(*others, **named).items():
            self[name] = value

    def setdefault(self, name: str, default: "Any" = None) -> "Any":
        if name not in self:
            self[name] = default
        return self[name]


class WatchedPlayer(Player):
    vars: Vars

    def __init__(self, number: int, changes: Changes, defaults: "dict[str, Any]") -> None:
        self._changes, self._points = changes, 0
        super().__init__(number)
        self.vars = Vars(changes, number, _fresh(defaults))

    @property
    def points(self) -> int:
        return self._points

    @points.setter
    def points(self, points: int) -> None:
        previous, self._points = self._points, points
        if "score" in self._changes.watched:
            self._changes.post("score", points, previous, self.number)


class Variables:
    def __init__(self, rules: "Rules") -> None:
        self._play = play = rules.play
        self.player_defaults: dict[str, Any] = {}
        self._changes = {device: Changes(rules, device) for device in ("player", "vars")}
        rules.vars = self._machine = Vars(self._changes["vars"], 0, rules.vars)
        play.new_player = lambda number: WatchedPlayer(number, self._changes["player"], self.player_defaults)
        for player in play.players:  # such as the one who stands in until the first game
            player.vars = Vars(self._changes["player"], player.number, player.vars)

    def declare_for_players(self, defaults: "dict[str, Any]") -> None:
        """The first default that a variable is given stands, so modes that share one may each declare it."""
        if "score" in defaults:
            raise ValueError("a player's variable cannot be called 'score', which is `player.score`")
        for name, default in defaults.items():
            self.player_defaults.setdefault(name, default)
        for player in self._play.players:
            player.vars.declare(defaults)  # type: ignore[attr-defined]

    def declare_for_machine(self, defaults: "dict[str, Any]") -> None:
        self._machine.declare(defaults)

    def watch(self, device: str, name: str) -> bool:
        self._changes[device].watched.add(name)
        return True

    def let_go(self, _owner: object) -> None:
        pass


build = Variables
