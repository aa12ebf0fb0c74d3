"""A target that goes through states, such as unlit, lit and collected, for each player."""

from backbox.logic.block import Block, set_unusual
from backbox.logic.variables import of_players

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.core.play_timer import PlayTimer
    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import Settings, ShowChoice


class Profile:
    """The states of a sort of shot. Many shots can share one."""

    loop = show_when_disabled = blocks = False
    advance_on_hit = True
    not_rotated: "Sequence[str]" = ()
    rotation = "R"

    def __init__(
        self,
        name: str,
        states: "Sequence[str]",
        shows: "Sequence[ShowChoice | None]" = (),
        loop: bool = False,
        advance_on_hit: bool = True,
        show_when_disabled: bool = False,
        blocks: bool = False,
        not_rotated: "Sequence[str]" = (),
        rotation: str = "R",
    ) -> None:
        if not states or (shows and len(shows) != len(states)):
            raise ValueError("the profile %r needs states, and either no shows or one for each state" % name)
        self.name, self.states, self.shows = name, states, shows
        set_unusual(self, loop=loop, advance_on_hit=advance_on_hit, show_when_disabled=show_when_disabled)
        set_unusual(self, blocks=blocks, not_rotated=not_rotated, rotation=rotation)


_DEFAULT = Profile("default", ("unlit", "lit"))


class Shot(Block):
    KIND = "shot"
    profile = _DEFAULT
    _tokens: "Settings | None" = None
    _starts_enabled = _persist_enabled = True
    _is_enabled = False
    _priority = 0
    _shown: "ShowChoice | None" = None
    _ignoring: "PlayTimer | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        profile: Profile = _DEFAULT,
        tokens: "Settings | None" = None,
        enabled: bool = True,
        persist_enabled: bool = True,
        priority: int = 0,
    ) -> None:
        Block.__init__(self, game, mode, name)
        self._variable, self._enabled_variable = "shot_" + name, "shot_%s_enabled" % name  # making text is slow
        self._set(profile=profile, _tokens=tokens, _starts_enabled=enabled, _persist_enabled=persist_enabled)
        self._set(_priority=priority)
        self._is_loaded = False  # set here, since a block that grew as its mode started would slow that down
        self._will_play(profile.shows)

    def _load(self) -> None:
        self._is_loaded = True
        if not self._persist_enabled:
            self._is_enabled = self._starts_enabled
        self._update_show()

    def _unload(self) -> None:
        self._is_loaded = False
        if self._is_enabled or self._shown:
            self._set(_is_enabled=False, _shown=None)
        self._play(None)
        if self._ignoring:
            self._ignoring.stop()

    @property
    def enabled(self) -> bool:
        if self._persist_enabled and self._is_loaded:
            return bool(self._game.player.vars.get(self._enabled_variable, self._starts_enabled))
        return self._is_enabled

    def _set_enabled(self, enabled: bool) -> None:
        if self._persist_enabled:
            of_players(self._game).set(self._enabled_variable, enabled)
        else:
            self._is_enabled = enabled

    @property
    def state(self) -> int:
        state: int = self._game.player.vars.get(self._variable, 0) if self._is_loaded else 0
        return state

    @property
    def state_name(self) -> str:
        return self.profile.states[self.state] if self._is_loaded else "None"

    def enable(self) -> None:
        if self._is_loaded and not self.enabled:
            self._set_enabled(True)
            self._update_show()

    def disable(self) -> None:
        if self.enabled:
            self._set_enabled(False)
            if self._ignoring:
                self._ignoring.stop()
            self._update_show()

    def ignore_hits(self, ms: int) -> None:
        if self.enabled:
            self._ignoring = self._ignoring or self._new_timer(bool)
            self._ignoring.extend(ms)

    def hit(self) -> None:
        game, profile = self._game, self.profile
        if not self.enabled or (self._ignoring and self._ignoring.running) or game.is_blocked("shot"):
            return
        state = self.state_name or "None"  # as MPF calls one with no name
        advancing = profile.advance_on_hit and self.advance()
        name, values = self.name, {"profile": profile.name, "state": state, "advancing": advancing}
        for event in (
            name + "_hit",
            "%s_%s_hit" % (name, profile.name),
            "%s_%s_%s_hit" % (name, profile.name, state),
            "%s_%s_hit" % (name, state),
        ):
            game.announce(event, values.copy())
        if profile.blocks:
            game.run(lambda: game.block("shot"), self._mode, self._mode.priority + self._priority)

    def advance(self, force: bool = False) -> bool:
        """False if it is disabled, or has no next state."""
        if not (self.enabled or (force and self._is_loaded)):
            return False
        state = self.state + 1
        if state >= len(self.profile.states):
            if not self.profile.loop:
                return False
            state = 0
        self._enter(state)
        return True

    def jump(self, state: int, force: bool = True, force_show: bool = False) -> None:
        """Without `force`, a disabled shot stays as it is."""
        if not 0 <= state < len(self.profile.states):
            raise ValueError("the shot %r has no state %r" % (self.name, state))
        if (self.enabled or (force and self._is_loaded)) and (force_show or state != self.state):
            self._enter(state)

    def reset(self) -> None:
        self.jump(0)

    def restart(self) -> None:
        self.jump(0)
        self.enable()

    def _enter(self, state: int) -> None:
        of_players(self._game).set(self._variable, state)
        self._update_show()

    def _update_show(self) -> None:
        """A show that two states share plays on."""
        profile = self.profile
        show = profile.shows[self.state] if profile.shows and (self.enabled or profile.show_when_disabled) else None
        if show != self._shown:
            self._shown = show
            self._play(show, self._tokens)
