"""The slides that the rules and their modes have put up on the dot-matrix display."""

from binascii import crc32

from backbox.core.bus import Timer
from backbox.game.player import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class Slides:
    def __init__(self, rules: "Rules") -> None:
        self._rules, self._dmd = rules, getattr(rules.parts, "dmd", None)
        self._up: list[Any] = []  # from the lowest: priority, serial, mode, name, ms, values, timer
        self._serial = self._before_tilt = 0
        if self._dmd:
            self._dmd.slides = self
            rules.parts.bus.on("game", "tilt", self._tilted, lambda handlers: handlers[-1:] + handlers[:-1])

    def _tilted(self) -> None:
        """It comes before the rules' handlers, which may put up a slide for the tilt."""
        self._before_tilt = self._serial

    def show(self, mode: "Mode | None", name: str, ms: "int | None", priority: int, values: "dict[str, Any]") -> None:
        if not (self._dmd and isinstance(name, str) and "\0%s\0" % name in self._dmd.slide_names):
            raise ValueError("there is no slide %r" % (name,))
        ms, priority = ms if ms is None else max(0, whole(ms)), whole(priority) + (mode.priority if mode else 0)

        def put_up() -> None:
            self._take_down(mode, name)
            if ms != 0 and (mode is None or mode.running):
                timer = Timer(self._rules.parts.bus, lambda: self._take_down(mode, name))
                if ms:
                    timer.start(ms)
                self._serial += 1
                self._up = sorted(self._up + [(priority, self._serial, mode, name, ms or 0, values, timer)])

        if mode and self._rules.in_setup:
            mode.at_start(put_up)
        put_up()

    def _take_down(self, owner: object, name: "str | None") -> None:
        """A slide is its mode's, and its own."""
        for slide in self._up[:]:
            if slide is owner or (slide[2] is owner and name in (None, slide[3])):
                slide[6].stop()
                self._up.remove(slide)
        self._rules.parts.screen.changed = True

    def let_go(self, owner: object) -> None:
        if owner:
            self._take_down(owner, None)

    def fields(self) -> "list[list[object]]":
        """Of each slide that shows, from the lowest. A tilt hides those that were up before it."""
        play = self._rules.play
        shown: list[list[object]] = []

        def add() -> None:
            fields = ["%x" % crc32(slide[3].encode()), slide[1], slide[4]]
            for key, value in sorted(slide[5].items()):
                if callable(value):
                    self._dmd.is_live, value = True, value()  # type: ignore[union-attr]
                fields.append("%s%s%s" % (key, "#" if type(value) is int else "=", "" if value is None else value))
            shown.append(fields)

        for slide in self._up[:]:
            if slide[1] > self._before_tilt or not (play.tilted and play.ball):
                self._rules.run(add, slide[2] or slide)
        return shown


build = Slides
