"""Something that each player can be offered, start and complete, such as a mission."""

from backbox.logic.block import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import Settings, ShowChoice


class Achievement(Block):
    """Its state is "disabled", "enabled", "started", "stopped" or "completed". It can also be selected."""

    KIND = "achievement"
    _starts_enabled = _restartable = _stays_enabled = True
    _stays_started = False
    _events: "Mapping[str, Sequence[str]] | None" = None
    _shows: "Mapping[str, ShowChoice] | None" = None
    _tokens: "Settings | None" = None
    _kept: "list[Any] | None" = None  # the player's state and whether it is selected, while the mode runs

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        enabled: bool = True,
        restartable: bool = True,
        stays_started: bool = False,
        stays_enabled: bool = True,
        events: "Mapping[str, Sequence[str]] | None" = None,
        shows: "Mapping[str, ShowChoice] | None" = None,
        tokens: "Settings | None" = None,
    ) -> None:
        self._set(_starts_enabled=enabled, _restartable=restartable, _stays_started=stays_started)
        self._set(_stays_enabled=stays_enabled, _events=events, _shows=shows, _tokens=tokens)
        Block.__init__(self, game, mode, name)
        self._will_play(shows)

    def _load(self) -> None:
        variables = self._game.player.vars
        variables["achievements"] = kept = variables.get("achievements") or {}
        self._kept = kept.setdefault(self.name, [None, False])
        state = self.state
        if state is None:
            self.reset()
            return
        if state == "started" and not self._stays_started:
            state = "stopped"
        elif state == "enabled" and not self._stays_enabled:
            state = "disabled"
        self._enter(state, self.selected, True)

    def _unload(self) -> None:
        self._kept = None
        self._play(None)

    @property
    def state(self) -> "str | None":
        return self._kept[0] if self._kept else None

    @property
    def selected(self) -> bool:
        return bool(self._kept and self._kept[1])

    @property
    def can_start(self) -> bool:
        return self.state == "enabled" or (self.state == "stopped" and self._restartable)

    def _enter(self, state: "str | None", selected: bool = False, restore: bool = False) -> None:
        if not (self._kept and state):
            return
        self._kept[0], self._kept[1] = state, selected
        events = ["achievement_%s_changed_state" % self.name]
        for each in (state, "selected") if selected else (state,):
            events.extend((self._events or {}).get(each) or ["achievement_%s_state_%s" % (self.name, each)])
        self._post_all(events, restore=restore, state=state, selected=selected)
        shows = self._shows or {}
        self._play((selected and shows.get("selected")) or shows.get(state), self._tokens)

    def enable(self) -> None:
        if self.state in ("disabled", "started"):
            self._enter("enabled", self.selected)

    def disable(self) -> None:
        if self.can_start:
            self._enter("disabled")

    def start(self) -> None:
        if self.can_start:
            self._enter("started")

    def stop(self) -> None:
        if self.state == "started":
            self._enter("stopped")

    def complete(self) -> None:
        if self.state == "started":
            self._enter("completed")

    def reset(self) -> None:
        self._enter("enabled" if self._starts_enabled else "disabled")

    def select(self) -> None:
        if self.can_start and not self.selected:
            self._enter(self.state, True)

    def unselect(self) -> None:
        if self.selected:
            self._enter(self.state)
