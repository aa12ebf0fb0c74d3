"""A mode that starts and stops in stages, with an event for each, as MPF's do."""

from backbox.core.play_timer import PlayTimer
from backbox.game.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.bus import Handler

_EARLY, _PLAIN, _LATE = range(3)  # the order of a mode's handlers that have one priority


class StagedMode(Mode):
    """It is `running` from `start` on, and `active` once `mode_NAME_starting` is over. Make it with `Flow.mode`."""

    active = starting = stopping = is_loaded = False
    game_mode = True  # it runs only in a player's turn, and stops with the ball
    restart_on_next_ball = use_wait_queue = False
    events_when_started: "tuple[str, ...]" = ()
    events_when_stopped: "tuple[str, ...]" = ()
    watches: "tuple[list[Any], ...]" = ()
    _at_unload: "tuple[Handler, ...]" = ()
    _when_stopped: "tuple[Handler, ...]" = ()
    _delays: "tuple[PlayTimer, ...]" = ()
    _blocks: "tuple[str, ...]" = ()
    _release: "Any" = None

    def __init__(self, flow: "Any", title: str, name: str, priority: int) -> None:
        Mode.__init__(self, flow.game, name, 0, priority, "always", False)
        self.flow, self.title = flow, title
        self._handlers: list[Any] = []  # three items for each: its event, 4 x its priority + its rank, and itself

    def _listen(self, event: str, handler: "Handler", priority: int, rank: int) -> None:
        if not callable(handler):
            raise TypeError("%r is no handler: name the function, with no () after it" % (handler,))
        self.flow.watch(event, self.flow.always)
        self._handlers += event, 4 * (self.priority + priority) + rank, handler
        if self.is_loaded:
            self.flow.add(event, (self.priority + priority, self, handler, rank == _PLAIN))

    def on(self, event: str, handler: "Handler", priority: int = 0) -> None:
        """It is heard while the mode is active."""
        self._listen(event, handler, priority, _PLAIN)

    def control(self, event: str, handler: "Handler", priority: int = 0, early: bool = False) -> None:
        """It is heard from `start` until after `mode_NAME_stopped`: behind `on`'s of its priority, unless `early`."""
        self._listen(event, handler, priority, _EARLY if early else _LATE)

    def watch(self, work_out: "Callable[[], Any]", handler: "Handler") -> None:
        """Calls `handler` at each start, and whenever the value has changed. It is `game.event["value"]`."""
        self.watches += ([work_out, handler, self],)

    def at_stop(self, action: "Handler") -> None:
        """It is called once `mode_NAME_stopped` has been heard."""
        self._at_unload += (action,)

    def after(self, ms: int, action: "Handler") -> None:
        """Calls `action` once, unless the mode stops first."""
        timer = PlayTimer(self._rules.parts.bus, lambda: self._rules.run(action, self))
        self._delays = tuple([each for each in self._delays if each.running] + [timer])
        timer.start(ms)

    def block(self, what: str) -> None:
        """For the modes of a lower priority, until this one stops."""
        if what not in self._blocks:
            self._blocks += (what,)

    def is_blocked(self, what: str) -> bool:
        return any(what in mode._blocks and mode.priority > self.priority for mode in self.flow.modes.values())

    def load(self) -> None:
        self.is_loaded = True
        self._set(True)
        handlers = self._handlers
        for rank in _EARLY, _PLAIN, _LATE:
            for at in range(0, len(handlers), 3):
                if handlers[at + 1] & 3 == rank:
                    self.flow.add(handlers[at], (handlers[at + 1] >> 2, self, handlers[at + 2], rank == _PLAIN))
        for watch in self.watches:
            watch[2] = self  # which no value equals
        self.flow.look_at(self)

    def _remove(self, plain: bool) -> None:
        handlers = self._handlers
        events = [handlers[at] for at in range(0, len(handlers), 3) if (handlers[at + 1] & 3 == _PLAIN) == plain]
        self.flow.remove(events, self, plain)

    def _event(self, stage: str) -> str:
        return "mode_%s_%s" % (self.title, stage)

    def start(self) -> None:
        """The values of the event that is being heard go with its own events."""
        flow = self.flow
        if self.running or (self.game_mode and not flow.in_turn):
            return
        self._unload()
        values = {key: value for key, value in flow.game.event.items() if key}
        self.starting = True
        flow.game.post(self._event("will_start"), **values)
        if self.use_wait_queue:
            self._release = flow.wait()
        self.load()
        flow.post_queue(self._event("starting"), lambda: self._started(values), **values)

    def _started(self, values: "dict[str, Any]") -> None:
        self.active, self.starting = True, False
        for event in ("modes_active_modes_changed",) + self.events_when_started:
            self.flow.game.post(event)
        self.flow.game.post(self._event("started"), **values)

    def stop(self, then: "Handler | None" = None) -> None:
        """If it is active, `then` is called once it has stopped."""
        if not self.active or self is self.flow.always:
            return
        if then:
            self._when_stopped += (then,)
        if not self.stopping:
            self.flow.game.post(self._event("will_stop"))
            self.stopping = True
            self._stop_delays()
            self.flow.post_queue(self._event("stopping"), self._stopped)

    def _stop_delays(self) -> None:
        for timer in self._delays:
            timer.stop()
        self._delays = ()

    def _stopped(self) -> None:
        self.active = self.stopping = False
        self._blocks = ()
        self._remove(True)
        self._set(False)
        for event in ("modes_active_modes_changed",) + self.events_when_stopped:
            self.flow.game.post(event)
        self.flow.post_then(self._event("stopped"), self._unload)
        if self._release:
            self._release()
            self._release = None

    def _unload(self) -> None:
        if self.is_loaded and not self.running:
            self.is_loaded = False
            self._remove(False)
            self._stop_delays()
            actions, self._when_stopped = self._at_unload + self._when_stopped, ()
            for action in actions:
                self._rules.run(action, self)
