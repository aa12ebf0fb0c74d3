"""Every switch as the main loop knows it. Events: `hit` and `released`."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import aged
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from backbox.core.bus import Bus
    from backbox.core.names import Names
    from backbox.tables import SwitchColumns

    SwitchHandler = Callable[[int], object]

    class Scorer(Protocol):
        scoring: bool

        def score(self, points: int) -> None: ...


_SWEEP_MS = const(1000)


class Switches:
    when_muted = b""  # `active`, as the latest walk began

    @boot_only
    def __init__(self, bus: "Bus", table: "SwitchColumns", parts: "Scorer") -> None:
        self._bus = bus
        self._parts = parts
        self._score, self._tell = parts.score, bus.tell  # on a board, looking a method up is slow
        self.names: Names = table["name"]
        self._points: list[int] = table["points"]
        self._stuck_after_s = bytes(table["stuck_s"])
        self.active = bytearray(len(self.names))
        self.hits = words(len(self.names))
        self.changed_at = words(len(self.names))  # the scan of the last edge's first contact
        self._active_s = bytearray(len(self.names))  # from 1, for each active switch that should not stay so
        self._handlers: list[tuple[SwitchHandler, ...]] = [()] * (2 * len(self.names))  # released, hit, released, ...
        self.on_playfield = bytearray(len(self.names))  # the switches whose hits `playfield_hit` hears
        self.playfield_hit: Callable[[int], object] = bool  # returns whether a ball did it
        self.listener: Callable[[int], object] | None = None  # hears every edge
        self.any_hit: Callable[[int], object] = bool
        self.muted = False  # edges are counted and watched, but post no event and score nothing
        self.heard: tuple[int | None, ...] | None = None  # in a switch test, all others reach only the listener
        self._sweep = Timer(bus, self._look_for_stuck)
        for index in range(len(self.names)):
            self.changed_at[index] = bus.now
        bus.hourly.append(self._age)

    def on(self, switch: "int | None", active: bool, handler: "SwitchHandler", order: "Any" = tuple) -> None:
        """As `Bus.on`, but `handler` is given the switch. Nothing is done for one that the machine does not have."""
        if switch is not None:
            self._handlers[2 * switch + active] = order(self._handlers[2 * switch + active] + (handler,))

    @boot_only
    def on_edges(self, switch: "int | None", handler: "SwitchHandler") -> None:
        self.on(switch, True, handler)
        self.on(switch, False, handler)

    def _age(self) -> None:
        for index in range(len(self.active)):
            self.changed_at[index] = aged(self.changed_at[index], self._bus.now)

    @boot_only
    def seed(self, index: int) -> None:
        """Notes a switch that was active at power-on."""
        self.active[index] = 1
        if self._stuck_after_s[index]:
            self._active_s[index] = 1
            self._sweep.start(_SWEEP_MS)

    def edge(self, index: int, active: int, first_contact: int) -> None:
        if self.active[index] == active:  # only after lost events
            return
        self.active[index] = active
        self.changed_at[index] = first_contact
        if self.listener and not self.muted:
            self.listener(index)
        if active:
            self.hits[index] += 1
            if self._stuck_after_s[index]:
                self._active_s[index] = 1
                if not self._sweep.running:
                    self._sweep.start(_SWEEP_MS)
            self.any_hit(index)
        if self.muted or (self.heard and index not in self.heard):
            return
        if active:
            if self.on_playfield[index] and not self.playfield_hit(index):
                self._shaken(index)
                return
            if self._points[index]:
                self._score(self._points[index])
        if self._bus.observer:
            self._bus.observer(self.names[index], "hit" if active else "released")
        if handlers := self._handlers[2 * index + active]:
            self._tell(handlers, index)

    def _shaken(self, index: int) -> None:
        """No ball did it, so its handlers hear it as they would in a tilt."""
        parts = self._parts
        scoring, parts.scoring = parts.scoring, False
        if self._bus.observer:
            self._bus.observer(self.names[index], "hit")
        self._tell(self._handlers[2 * index + 1], index)
        parts.scoring = scoring

    def _look_for_stuck(self) -> None:
        seconds = self._active_s
        for index in range(len(seconds)):
            if seconds[index]:
                stuck = self.active[index] and seconds[index] > self._stuck_after_s[index]
                seconds[index] = seconds[index] + 1 if self.active[index] and not stuck else 0
                if stuck:
                    self._bus.fault("stuck_closed", self.names[index])
        if any(seconds):
            self._sweep.start(_SWEEP_MS)
