"""A clock that counts up or down in ticks, and that events can stop, start and add to."""

from backbox.logic.block import Block, now
from backbox.logic.variables import of_players

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.core.play_timer import PlayTimer
    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import Number


class TickTimer(Block):
    KIND = "timer"
    running = False
    ticks_remaining = 0
    max_value: "int | None" = None
    _start: "Number" = 0
    _end: "Number | None" = None
    _tick_ms: "float | Callable[[], float]" = 1000
    _down = _starts_running = _repeats = False
    _clock: "PlayTimer | None" = None
    _resume: "PlayTimer | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        start: "Number" = 0,
        end: "Number | None" = None,
        down: bool = False,
        tick_ms: "float | Callable[[], float]" = 1000,
        most: "int | None" = None,
        running: bool = False,
        repeats: bool = False,
        per_player: bool = True,
    ) -> None:
        Block.__init__(self, game, mode, name)
        self._set(_start=start, _end=end, _down=down, _tick_ms=tick_ms, max_value=most)
        self._set(_starts_running=running, _repeats=repeats)
        self._variable = "%s_%s_tick" % (self._mode_name, name) if per_player else ""
        self.ticks: int | None = None  # until its mode first starts
        self.end_value: int | None = None
        self.start_value = 0
        self._interval_ms: float = 1000

    def _load(self) -> None:
        end = None if self._end is None else now(self._end)
        self.end_value, self.start_value = (end or 0) if self._down else end, now(self._start)
        self.reset_tick_interval()
        self._set_ticks(self.start_value)
        if self._starts_running:
            self.start()

    def _unload(self) -> None:
        self.stop()
        if self._clock or self._resume:
            self._clock = self._resume = None

    def _set_ticks(self, ticks: int) -> None:
        self.ticks = ticks
        if self._variable:
            of_players(self._game).set(self._variable, ticks)

    def _post(self, what: str, **values: int) -> None:
        event = "timer_%s_%s" % (self.name, what)
        self._game.post(event, ticks=self.ticks, ticks_remaining=self.ticks_remaining, **values)

    def _wind(self) -> None:
        """The next tick is a whole interval from now."""
        if self.running:
            self._clock = self._clock or self._new_timer(self._tick)
            self._clock.start(max(1, round(self._interval_ms)))
        elif self._clock:
            self._clock.stop()

    def _run(self, running: bool) -> None:
        self.running = running
        self._wind()
        if self._resume:
            self._resume.stop()

    def _tick(self) -> None:
        self._wind()
        self._set_ticks((self.ticks or 0) + (-1 if self._down else 1))
        self._post_tick()

    def _post_tick(self) -> None:
        if not self._completes():
            self._post("tick")

    def _completes(self) -> bool:
        ticks, end = self.ticks or 0, self.end_value
        if end is None:
            return False
        if ticks > end if self._down else ticks < end:
            self.ticks_remaining = abs(end - ticks)
            return False
        self.stop()
        self._post("complete")
        if self._repeats and (self.start_value > end if self._down else self.start_value < end):
            self.restart()
        return True

    def start(self) -> None:
        if not self.running and not self._completes():
            self._run(True)
            self._post("started")
            self._post_tick()

    def stop(self) -> None:
        self._run(False)
        self._post("stopped")

    def pause(self, ms: int = 0) -> None:
        """It starts again by itself after `ms`, if that is given."""
        self.running = False
        self._wind()
        self._post("paused")
        if ms > 0:
            self._resume = self._resume or self._new_timer(self.start)
            self._resume.start(ms)

    def reset(self) -> None:
        self.jump(self.start_value)

    def restart(self) -> None:
        self.jump(self.start_value)
        if self.running:
            self._post_tick()
        else:
            self.start()

    def jump(self, ticks: int) -> None:
        self._set_ticks(ticks)
        if self.max_value and ticks > self.max_value:
            self._set_ticks(self.max_value)
        self._wind()
        self._completes()

    def add(self, ticks: int) -> None:
        total = (self.ticks or 0) + ticks
        total = min(total, self.max_value or total)
        self._set_ticks(total)
        self._post("time_added", ticks_added=total - ticks)  # as MPF reckons it
        self._completes()

    def subtract(self, ticks: int) -> None:
        self._set_ticks((self.ticks or 0) - ticks)
        self._post("time_subtracted", ticks_subtracted=ticks)
        self._completes()

    def set_tick_interval(self, ms: float) -> None:
        self._interval_ms = abs(ms)
        self._wind()

    def change_tick_interval(self, factor: float) -> None:
        self.set_tick_interval(self._interval_ms * factor)

    def reset_tick_interval(self) -> None:
        self.set_tick_interval(self._tick_ms() if callable(self._tick_ms) else self._tick_ms)
