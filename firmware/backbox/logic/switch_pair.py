"""Two groups of switches that count when they are held together, such as the flipper buttons."""

from backbox.core.bus import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.logic.staged_mode import StagedMode


class SwitchPair:
    """`events` has what to post when `both` are held, when only `one` still is, and when both are `inactive` again.

    With `within_ms` the second must follow the first by then, or else `switches_1` or `switches_2` is posted.
    """

    def __init__(
        self,
        mode: "StagedMode",
        first: "tuple[str, ...]",
        second: "tuple[str, ...]",
        events: "dict[str, tuple[str, ...]]",
        hold_ms: int = 0,
        release_ms: int = 0,
        within_ms: int = 0,
    ) -> None:
        self._game, self._events, self._within_ms = mode.flow.game, events, within_ms
        bus = self._game.parts.bus
        self._alone = [Timer(bus, lambda: self._post("switches_1")), Timer(bus, lambda: self._post("switches_2"))]
        self._in_time = Timer(bus, bool)
        self._timers = self._alone + [self._in_time]
        self._reset()
        mode.at_stop(self._reset)
        self._follow(mode, 0, first, (release_ms, hold_ms))
        self._follow(mode, 1, second, (release_ms, hold_ms))

    def _reset(self) -> None:
        self.state, self._held = "inactive", [False, False]
        for timer in self._timers:
            timer.stop()

    def _follow(self, mode: "StagedMode", side: int, switches: "tuple[str, ...]", times: "tuple[int, int]") -> None:
        def changed() -> None:
            is_active = any(map(self._game.is_active, switches))
            if is_active == self._held[side]:
                timer.stop()
            elif not times[is_active]:
                self._turn(side)
            elif not timer.running:
                timer.start(times[is_active])

        timer = Timer(self._game.parts.bus, lambda: self._turn(side))
        self._timers.append(timer)
        for switch in switches:
            mode.control(switch + ".hit", changed)
            mode.control(switch + ".released", changed)

    def _turn(self, side: int) -> None:
        self._held[side] = not self._held[side]
        if not self._held[side]:
            self._go_to("one" if self.state == "both" else "inactive", side)
            return
        self._alone[1 - side].stop()
        if not self._held[1 - side]:
            if self._within_ms and not self._alone[side].running:  # it is posted even if the switch is let go first
                self._alone[side].start(self._within_ms)
        elif self._in_time.running or not self._within_ms:
            self._go_to("both", side)
        if self._within_ms:
            self._in_time.start(self._within_ms)

    def _go_to(self, state: str, side: int) -> None:
        if state != self.state:
            self.state = state
            self._post(state, triggering_group=side + 1)

    def _post(self, what: str, **values: int) -> None:
        for event in self._events.get(what, ()):
            self._game.post(event, **values)
