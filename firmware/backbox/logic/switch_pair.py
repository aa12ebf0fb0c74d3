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
        self._alone = Timer(self._game.parts.bus, lambda: self._post("switches_%d" % (2 - self._held[0])))
        self._timers = [self._alone]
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
        is_in_time = self._alone.running or not self._within_ms
        self._alone.stop()
        if not self._held[side]:
            self._go_to("one" if self.state == "both" else "inactive")
        elif self._held[1 - side] and is_in_time:
            self._go_to("both")
        elif self._within_ms and not self._held[1 - side]:
            self._alone.start(self._within_ms)

    def _go_to(self, state: str) -> None:
        if state != self.state:
            self.state = state
            self._post(state)

    def _post(self, what: str) -> None:
        for event in self._events.get(what, ()):
            self._game.post(event)
