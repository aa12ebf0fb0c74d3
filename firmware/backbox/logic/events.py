"""Events as MPF hears them: by handlers that come and go with their modes, with callbacks, and with waits."""

from backbox.core.play_timer import PlayTimer
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.game.api import Rules

    Listener = tuple[int, Any, Handler, bool]  # its priority, its mode, itself, and whether the mode must be active

_LONGEST_WAIT_MS = const(120_000)
_OWN = "rules."


class Events:
    """Only the handlers of modes that are running are in its table, so the others take little heap."""

    def __init__(self, game: "Rules") -> None:
        self.game = game
        self._bus: Any = game.parts.bus
        self._listeners: dict[str, tuple[Listener, ...]] = {}  # by event, and the rules' own without "rules."
        self._watched: set[str] = set()  # the events of switches and devices that reach this table
        self._callbacks: list[Handler] = []  # called when no event waits, the newest first
        self._tasks: list[Handler] = []  # called when no callback waits either, the oldest first
        self._only = (self._hear_own,)
        self._queued: tuple[str, Handler] | None = None  # the queue event that is about to be heard
        self._go_on: Any = None  # while a handler of a queue event runs: what a `wait` puts off
        self._bus.on("flow", "", lambda: self.game.event[""]())
        game.hear_newest_first()

    def watch(self, event: str, always: "Any") -> None:
        """Refuses an event that does not exist. `always` is a mode that never stops."""
        if not event.startswith(_OWN) and event not in self._watched:
            self.game.listen(event, lambda: self._hear(event), always)
            self._watched.add(event)

    def add(self, event: str, listener: "Listener") -> None:
        """It goes behind all of its priority."""
        if event.startswith(_OWN):
            event = event[6:]
            handlers = self._bus._handlers.setdefault(event, {})
            if "rules" not in handlers:
                handlers["rules"] = self._only
            elif self._only[0] not in handlers["rules"]:
                handlers["rules"] += self._only
        others = self._listeners.get(event, ())
        at = len(others)
        while at and others[at - 1][0] < listener[0]:
            at -= 1
        self._listeners[event] = others[:at] + (listener,) + others[at:]

    def remove(self, events: "list[str]", mode: "Any", only_if_active: bool) -> None:
        unheard = []
        for event in events:
            event = event[6:] if event.startswith(_OWN) else event
            kept = [each for each in self._listeners.get(event, ()) if each[1] is not mode or each[3] != only_if_active]
            if kept:
                self._listeners[event] = tuple(kept)
            elif self._listeners.pop(event, None):
                unheard.append(event)
        if unheard:
            self._bus.later(lambda: self._forget(unheard), True)

    def _forget(self, events: "list[str]") -> None:
        """An event that has no handler as it is posted is never heard, even by a mode that starts before its turn."""
        for event in events:
            handlers = self._bus._handlers.get(event, {})
            if event not in self._listeners and handlers.get("rules") is self._only:
                del handlers["rules"]
                if not handlers:
                    del self._bus._handlers[event]

    def _hear_own(self) -> None:
        event, then = self._bus.hearing[1], None
        if self._queued and self._queued[0] == event:
            then, self._queued = self._queued[1], None
        self._hear(event, then)

    def _hear(self, event: str, then: "Handler | None" = None) -> None:
        self._tell(self._listeners.get(event, ()), 0, then)
        self.heard()

    def heard(self) -> None:
        """For a subclass."""

    def _tell(self, listeners: "tuple[Listener, ...]", first: int, then: "Handler | None") -> None:
        for at in range(first, len(listeners)):
            priority, mode, handler, only_if_active = listeners[at]
            if mode.active or not only_if_active:
                self._go_on = then and (listeners, at + 1, then)
                self.game.run(handler, mode, priority)
                is_waiting, self._go_on = then and not self._go_on, None
                if is_waiting:
                    return
        if then:
            then()

    def wait(self) -> "Callable[[], None]":
        """Holds up the queue event that is being heard until the result is called, or for two minutes at most."""
        go_on, self._go_on = self._go_on, None
        values = self.game.event

        def release() -> None:
            if timer.action is release:
                timer.stop()
                timer.action = bool
                self.soon(lambda: self.in_order(lambda: self._tell(*go_on), values))

        timer = PlayTimer(self._bus, release if go_on else bool)
        if go_on:
            timer.start(_LONGEST_WAIT_MS)
        return release

    def in_order(self, action: "Handler", values: "dict[str, Any] | None" = None) -> None:
        """Calls `action` where an event that was posted now would be heard, with these as `game.event`."""
        bus = self._bus
        observer, bus.observer = bus.observer, None if bus.hearing else bus.observer
        values = dict(values or {})
        values[""] = action
        bus.post("flow", "", values)
        bus.observer = observer

    def pretend(self, event: str, **values: "Any") -> None:
        """The modes hear the event of a switch or a device, though it did not happen."""
        self.in_order(lambda: self._hear(event), values)

    def _step(self) -> None:
        (self._callbacks.pop() if self._callbacks else self._tasks.pop(0))()

    def _call_back(self, action: "Handler") -> None:
        self._callbacks.append(action)
        self.game.when_quiet(self._step)

    def soon(self, action: "Handler") -> None:
        """Calls `action` once all that is under way has settled."""
        self._tasks.append(action)
        self.game.when_quiet(self._step)

    def post_then(self, _name: str, _then: "Handler", **values: "Any") -> None:
        """`_then` is called once this event and all the others that wait have been heard."""
        self.in_order(lambda: self._call_back(_then))
        self.game.post(_name, **values)

    def post_queue(self, _name: str, _then: "Handler" = bool, **values: "Any") -> None:
        """An event whose handlers may `wait`. `_then` is called when the last has finished."""

        def post() -> None:
            is_heard = _name in self._listeners
            self._queued = (_name, _then) if is_heard else None
            self.game.post(_name, **values)
            if not is_heard:
                _then()

        self.in_order(lambda: self.soon(post) if _name in self._listeners else self._call_back(post))
