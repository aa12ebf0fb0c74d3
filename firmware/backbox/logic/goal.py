"""What counters, accruals and sequences share: each makes progress until it is complete."""

from backbox.logic.block import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    from backbox.core.play_timer import PlayTimer
    from backbox.game.api import Rules
    from backbox.game.modes import Mode

    class Options(TypedDict, total=False):
        enabled: bool
        persist: bool
        reset_on_complete: bool
        disable_on_complete: bool
        timeout_ms: int
        hit_events: Sequence[str] | None
        complete_events: Sequence[str] | None


class Progress:
    """With `persist`, each player has one, as the variable NAME_state."""

    def __init__(self, value: object) -> None:
        self.value: Any = value
        self.enabled = self.completed = False


class Goal(Block):
    _starts_enabled = _reset_on_complete = _disable_on_complete = True
    _persist = _is_new = False
    _timeout_ms = 0
    _hit_events: "Sequence[str] | None" = None
    _complete_events: "Sequence[str] | None" = None
    _progress: "Progress | None" = None  # while its mode runs
    _timeout: "PlayTimer | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        enabled: bool = True,
        persist: bool = False,
        reset_on_complete: bool = True,
        disable_on_complete: bool = True,
        timeout_ms: int = 0,
        hit_events: "Sequence[str] | None" = None,
        complete_events: "Sequence[str] | None" = None,
    ) -> None:
        Block.__init__(self, game, mode, name)
        self._set(_starts_enabled=enabled, _persist=persist, _timeout_ms=timeout_ms, _hit_events=hit_events)
        self._set(_reset_on_complete=reset_on_complete, _disable_on_complete=disable_on_complete)
        self._set(_complete_events=complete_events)
        if self._starts_in_stages:
            self._hear("rules.mode_%s_starting" % self._mode_name, self._begin, 2 * mode.priority + 21)

    @property
    def _starts_in_stages(self) -> bool:
        """A `StagedMode` does, and its goals are not enabled until the stage `starting`."""
        flow = getattr(self._mode, "flow", None)
        return flow is not None and self._mode is not flow.always

    def _first_value(self) -> object:
        return 0

    def _load(self) -> None:
        kept = self._game.player.vars if self._persist else {}
        key = self.name + "_state"
        self._is_new = not isinstance(kept.get(key), Progress)
        if self._is_new:
            kept[key] = Progress(self._first_value())
        self._progress = kept[key]
        if not self._starts_in_stages:
            self._begin()

    def _begin(self) -> None:
        if self._is_new and self._starts_enabled:
            self.enable()
        self._updated()

    def _unload(self) -> None:
        self._progress = None
        self._stop_timeout()

    @property
    def value(self) -> "Any":
        return self._progress.value if self._progress else None

    @property
    def enabled(self) -> bool:
        return bool(self._progress and self._progress.enabled)

    @property
    def completed(self) -> bool:
        return bool(self._progress and self._progress.completed)

    def _updated(self) -> None:
        self._game.post("logicblock_%s_updated" % self.name, value=self.value, enabled=self.enabled)

    def _usual_hit_events(self) -> "Sequence[str]":
        return ("logicblock_%s_hit" % self.name,)

    def _post_hit(self, **values: int) -> None:
        self._updated()
        self._post_all(self._usual_hit_events() if self._hit_events is None else self._hit_events, **values)

    def _start_timeout(self) -> None:
        if self._timeout_ms:
            self._timeout = self._timeout or self._new_timer(self._time_out)
            self._timeout.start(self._timeout_ms)

    def _stop_timeout(self) -> None:
        if self._timeout:
            self._timeout.stop()

    def _time_out(self) -> None:
        self._game.post(self.name + "_timeout")
        self.reset()

    def enable(self) -> None:
        if self._progress:
            self._progress.enabled = True
            self._updated()
            self._start_timeout()

    def disable(self) -> None:
        if self._progress:
            self._progress.enabled = False
            self._updated()
            self._stop_timeout()

    def reset(self) -> None:
        if self._progress:
            self._progress.completed, self._progress.value = False, self._first_value()
            self._updated()
            self._start_timeout()

    def restart(self) -> None:
        self.reset()
        self.enable()

    def complete(self) -> None:
        if not self._progress or self._progress.completed:
            return
        self._progress.completed = True
        self._stop_timeout()
        events = self._complete_events
        self._post_all(("logicblock_%s_complete" % self.name,) if events is None else events)
        if self._reset_on_complete:
            self.reset()
        if self._disable_on_complete:
            self.disable()
