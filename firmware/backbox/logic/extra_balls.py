"""Extra balls that can be lit before they are won, with limits for each and for a group of them."""

from backbox.logic.variables import of_players

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ExtraBallGroup:
    """Limits that several extra balls share. A limit of 0 is none. Its events are `rules.extra_ball_group_NAME_...`."""

    def __init__(
        self,
        game: "Any",
        name: str,
        per_game: int = 0,
        per_turn: int = 0,
        most_lit: int = 0,
        stays_lit: bool = True,
        enabled: bool = True,
    ) -> None:
        self._game, self._player, self._stem = game, of_players(game), "extra_ball_group_%s_" % name
        self._most_lit, self._stays_lit, self._enabled = most_lit, stays_lit, enabled
        self._lit, self._this_turn = self._stem + "num_lit", self._stem + "num_awarded_ball"
        self._limits = ((self._stem + "num_awarded_game", per_game), (self._this_turn, per_turn))
        self._in_turn = False
        game.player_vars(**{self._lit: 0, self._this_turn: 0, self._limits[0][0]: 0})

    @property
    def enabled(self) -> bool:
        is_used_up = any(0 < most <= self._player[variable] for variable, most in self._limits)
        return self._enabled and self._in_turn and not is_used_up

    @property
    def may_light(self) -> bool:
        return self.enabled and not 0 < self._most_lit <= self._player[self._lit]

    def start_turn(self) -> None:
        self._in_turn = True
        self._player.set(self._this_turn, 0)

    def start_ball(self) -> None:
        if self._player[self._lit]:
            self._post("lit")

    def end_turn(self) -> None:
        self._in_turn = False
        if not self._stays_lit:
            self._player.set(self._lit, 0)

    def light(self) -> None:
        if self.may_light:
            self._player.add(self._lit, 1)
            self._post("lit_awarded")
            self._post("lit")
        else:
            self.refuse()

    def award_lit(self) -> None:
        """Gives one that is lit, if any is."""
        if self._in_turn and not self.enabled:
            self.refuse()
        elif self._in_turn and self._player[self._lit] > 0:
            self._player.add(self._lit, -1)
            if not self._player[self._lit]:
                self._post("unlit")
            self._give()

    def award(self) -> None:
        if not self.enabled:
            self.refuse()
            return
        self._give()
        if not self.enabled:
            self._post("unlit")

    def refuse(self) -> None:
        self._post("award_disabled")

    def _give(self) -> None:
        self._post("awarded")
        for variable, _ in self._limits:
            self._player.add(variable, 1)
        _give(self._game)

    def _post(self, event: str) -> None:
        self._game.post(self._stem + event)


class ExtraBall:
    """Each player can win it `per_game` times, or with 0 any number. Its events are `rules.extra_ball_NAME_...`."""

    def __init__(
        self,
        game: "Any",
        mode: "Any",
        name: str,
        per_game: int = 1,
        group: "ExtraBallGroup | None" = None,
        enabled: bool = True,
    ) -> None:
        self._game, self._mode, self._player, self._stem = game, mode, of_players(game), "extra_ball_%s_" % name
        self._per_game, self._group, self._enabled = per_game, group, enabled
        self._won = self._stem + "num_awarded"
        mode.at_start(lambda: self._player.set(self._won, self._player[self._won]))

    @property
    def enabled(self) -> bool:
        is_used_up = 0 < self._per_game <= self._player[self._won]
        return self._enabled and self._mode.running and not is_used_up and (not self._group or self._group.enabled)

    def light(self) -> None:
        if self.enabled and (not self._group or self._group.may_light):
            self._game.post(self._stem + "lit")
            if self._group:
                self._group.light()
        else:
            self._refuse()

    def award(self) -> None:
        if not self.enabled:
            self._refuse()
            return
        self._player.add(self._won, 1)
        self._game.post(self._stem + "awarded")
        if self._group:
            self._group.award()
        else:
            _give(self._game)

    def _refuse(self) -> None:
        self._game.post("extra_ball_award_disabled")
        self._game.post(self._stem + "award_disabled")
        if self._group:
            self._group.refuse()


def _give(game: "Any") -> None:
    player = game.player
    before = player.extra_balls
    game.extra_ball()
    if player.extra_balls > before:  # the operator may have set a limit
        game.post("player_extra_balls", value=before + 1, prev_value=before, change=1, player_num=player.number)
    game.post("extra_ball_awarded")
