"""The slides that the rules and their modes have put up on the dot-matrix display."""

from binascii import crc32
from struct import pack

from backbox.core.bus import Timer
from backbox.dmd.slots import LAYERS, SEPARATOR
from backbox.game.player import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class Slides:
    """A row is: priority, serial, mode, name, first fields, values, timer, and any turn whose tilt it came after.

    A tilt hides those that were up before it.
    """

    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        self._rows: list[Any] = []  # from the lowest up
        self._shown: list[Any] = []
        self._count = 0

    def show(self, mode: "Mode | None", name: str, ms: "int | None", priority: int, values: "dict[str, Any]") -> None:
        parts, play = self._rules.parts, self._rules.play
        checksum = crc32(str(name).encode())
        if not (hasattr(parts, "dmd") and pack("<I", checksum) in parts.dmd.names):
            raise ValueError("there is no slide %r" % (name,))
        parts.dmd.slides = self
        ms, priority = ms if ms is None else max(0, whole(ms)), whole(priority) + (mode.priority if mode else 0)

        def start() -> None:
            self.let_go(mode, name)
            if ms != 0 and (mode is None or mode.running):
                timer = Timer(parts.bus, lambda: self.let_go(mode, name))
                if ms:
                    timer.start(ms)
                self._count += 1
                head = ("%x" + SEPARATOR + "%d" + SEPARATOR + "%d") % (checksum, self._count, ms or 0)
                self._rows.append((priority, self._count, mode, name, head, values, timer, play.tilted and play.turn))
                self._rows.sort()

        if mode and self._rules.in_setup:
            mode.at_start(start)
        start()

    def let_go(self, owner: object, name: "str | None" = None) -> None:
        """A slide is its mode's. With no mode it is its own, so a value that fails takes down no other."""
        for row in self._rows[:]:
            if row is owner or (row[2] is owner and (row[3] == name if name else owner)):
                row[6].stop()
                self._rows.remove(row)
        self._rules.parts.screen.changed = True

    def values(self, at: int) -> "list[object] | None":
        """The fields of one layer, or None if its slide has gone since layer 0 was asked for."""
        rules, play = self._rules, self._rules.play
        if not at:
            self._shown = [row for row in self._rows if not (play.tilted and play.ball) or row[7] == play.turn][
                -LAYERS:
            ]
        if at >= len(self._shown):
            return []
        row = self._shown[at]
        values = [row[4]]

        def add() -> None:
            for key, value in row[5].items():
                if callable(value):
                    rules.parts.dmd.is_moving, value = True, value()
                values.append(key + ("#" if type(value) is int else "=") + ("" if value is None else str(value)))

        if row in self._rows:
            rules.run(add, row[2] or row)
        return values if row in self._rows else None


build = Slides
