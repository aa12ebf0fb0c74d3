"""Is in one of several named states, and moves between them."""

from backbox.logic.block import Block, set_unusual
from backbox.logic.variables import of_players

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import ShowChoice


class State:
    """The events that a state posts, and the show that plays while it lasts."""

    started: "Sequence[str]" = ()
    stopped: "Sequence[str]" = ()
    restored: "Sequence[str]" = ()
    show: "ShowChoice | None" = None

    def __init__(
        self,
        started: "Sequence[str]" = (),
        stopped: "Sequence[str]" = (),
        restored: "Sequence[str]" = (),
        show: "ShowChoice | None" = None,
    ) -> None:
        set_unusual(self, started=started, stopped=stopped, restored=restored, show=show)


class StateMachine(Block):
    KIND = "state machine"
    _is_loaded = False
    _state: "str | None" = None
    _noted: "str | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        states: "Mapping[str, State]",
        start: str = "start",
        persist: bool = False,
    ) -> None:
        self._states, self._start = states, start
        self._variable = "state_machine_" + name if persist else None
        self._require(start)
        Block.__init__(self, game, mode, name)

    def _require(self, state: str) -> None:
        if state not in self._states:
            raise ValueError("there is no state %r" % state)

    @property
    def state(self) -> "str | None":
        return self._game.player.vars.get(self._variable) if self._variable and self._is_loaded else self._state

    def _load(self) -> None:
        self._is_loaded = True
        if self.state:
            self._post_all(self._states[self.state].restored)
            self._play(self._states[self.state].show)
        else:
            self._enter(self._start)

    def _unload(self) -> None:
        self._is_loaded, self._state = False, None
        self._play(None)

    def _enter(self, state: str) -> None:
        if self._variable:
            self._game.player.vars[self._variable] = None  # so that even the same state is a change
            of_players(self._game).set(self._variable, state)
        else:
            self._state = state
        self._post_all(self._states[state].started)
        self._play(self._states[state].show)

    def go(self, target: str, sources: "Sequence[str]" = (), posts: "Sequence[str]" = (), noted: bool = False) -> None:
        """Given `sources`, it moves only from one of them. With `noted`, it goes by the state at the last `note`."""
        self._require(target)
        if self.state and (not sources or (self._noted if noted else self.state) in sources):
            self._post_all(self._states[self.state].stopped)
            self._post_all(posts)
            self._enter(target)

    def note(self) -> None:
        """For an event that has several moves, so that one of them does not lead straight to the next."""
        self._noted = self.state
