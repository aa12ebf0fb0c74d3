"""Events as MPF hears them: by handlers that come and go with their modes, with callbacks, and with waits."""

from backbox.core.play_timer import PlayTimer
from backbox.logic.listeners import MODE_MASK, MODE_SHIFT, PLAIN, PRIORITY_SHIFT, RANK_MASK, Listeners
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.game.api import Rules

_LONGEST_WAIT_MS = const(120_000)
_OWN = "rules."


class Events:
    def __init__(self, game: "Rules") -> None:
        self.game = game
        self._bus: Any = game.parts.bus
        self.listeners = Listeners(self._bus, self._hear_own)
        self._callbacks: list[Handler] = []  # called when no event waits, the newest first
        self._tasks: list[Handler] = []  # called when no callback waits either, the oldest first
        self._queued: tuple[str, Handler] | None = None  # the queue event that is about to be heard
        self._go_on: Any = None  # while a handler of a queue event runs: what a `wait` puts off
        self._bus.on("flow", "", lambda: self.game.event[""]())
        game.hear_newest_first()

    def key_of(self, event: str) -> str:
        """As `listeners` has it. One of a switch or a device is passed on from now on, or refused if there is none."""
        if event.startswith(_OWN):
            return event[6:]
        if "." in event and not self.listeners.row(event):
            # Defaults take less heap than a closure.
            self.game.listen(event, lambda me=self, name=event: me._hear(name), self.listeners.modes[0])  # type: ignore[misc]
        return event

    def _hear_own(self) -> None:
        event, then = self._bus.hearing[1], None
        if self._queued and self._queued[0] == event:
            then, self._queued = self._queued[1], None
        self._hear(event, then)

    def _hear(self, event: str, then: "Handler | None" = None) -> None:
        self._tell(self.listeners.now(event), 0, then)
        self.heard()

    def heard(self) -> None:
        """For a subclass."""

    def _tell(self, listeners: "list[Any]", first: int, then: "Handler | None") -> None:
        self._bus.show_life()
        for at in range(first, len(listeners), 2):
            key = listeners[at]
            mode = self.listeners.modes[key >> MODE_SHIFT & MODE_MASK]
            if key & RANK_MASK != PLAIN or mode.active:
                if then:
                    self._go_on = listeners, at + 2, then
                self.game.run(listeners[at + 1], mode, key >> PRIORITY_SHIFT)
                if then:
                    if not self._go_on:
                        return
                    self._go_on = None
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
            is_heard = self.listeners.are_there(_name)
            self._queued = (_name, _then) if is_heard else None
            self.game.post(_name, **values)
            if not is_heard:
                _then()

        self.in_order(lambda: self.soon(post) if self.listeners.are_there(_name) else self._call_back(post))
