"""A mode that starts and stops in stages, with an event for each, as MPF's do."""

from backbox.core.play_timer import PlayTimer
from backbox.game.modes import Mode
from backbox.logic.listeners import EARLY, EVERY_RANK, LATE, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from backbox.core.bus import Handler

    OneOrMore = str | Sequence[str]

BELOW: "Any" = object()  # in place of a handler, where the call is a decorator


class StagedMode(Mode):
    """It is `running` from `start` on, and `active` once `mode_NAME_starting` is over. Make it with `Flow.mode`."""

    lasts, blocks = "always", False
    running = active = starting = stopping = False
    hears = 0  # a bit for each rank of its handlers that is listening
    start_number = 0  # it is higher for a mode that started later
    left_ms = 0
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
        """It has no time limit, so it does without the timer that `Mode` makes."""
        self._rules, self.name, self.priority = flow.game, name, priority
        self.flow, self.title, self._number = flow, title, flow.listeners.add_mode(self)

    def pause(self) -> None:
        """It has no clock to stop."""

    resume = pause

    def _listen(self, events: "OneOrMore", handler: "Handler", priority: int, rank: int) -> "Any":
        if handler is BELOW:
            return lambda below: self._listen(events, below, priority, rank)
        if not callable(handler):
            raise TypeError("%r is no handler: name the function, with no () after it" % (handler,))
        flow = self.flow
        for event in (events,) if isinstance(events, str) else events:
            flow.listeners.add(flow.key_of(event), handler, self.priority + priority, self._number, rank)
        return handler

    def on(self, event: "OneOrMore", handler: "Handler" = BELOW, priority: int = 0) -> "Any":
        """It is heard while the mode is active."""
        return self._listen(event, handler, priority, PLAIN)

    def control(self, event: "OneOrMore", handler: "Handler" = BELOW, priority: int = 0, early: bool = False) -> "Any":
        """It is heard from `start` until after `mode_NAME_stopped`: behind `on`'s of its priority, unless `early`."""
        return self._listen(event, handler, priority, EARLY if early else LATE)

    def starts_on(self, event: "OneOrMore", priority: int = 0) -> None:
        self.flow.on(event, self.start, self.priority + priority)

    def stops_on(self, event: "OneOrMore", priority: int = 0) -> None:
        """Just ahead of its own handlers."""
        self._listen(event, self.stop, priority + 1, EARLY)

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
        self.start_number = self.flow.starts = self.flow.starts + 1
        self._set(True)
        self.hears = EVERY_RANK  # only now, so what its blocks posted as they began is not for it alone
        for watch in self.watches:
            watch[2] = self  # which no value equals
        self.flow.look_at(self)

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
        self.hears &= ~(1 << PLAIN)
        self._set(False)
        for event in ("modes_active_modes_changed",) + self.events_when_stopped:
            self.flow.game.post(event)
        self.flow.post_then(self._event("stopped"), self._unload)
        if self._release:
            self._release()
            self._release = None

    def _unload(self) -> None:
        if self.hears and not self.running:
            self.hears = 0
            self._stop_delays()
            actions, self._when_stopped = self._at_unload + self._when_stopped, ()
            for action in actions:
                self._rules.run(action, self)
