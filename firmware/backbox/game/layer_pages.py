"""The pages of modes, which lie over the game's own in the order of their priorities."""

from backbox.core.bus import Timer
from backbox.core.screen import centred
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from backbox.core.screen import Lines
    from backbox.game.api import Rules
    from backbox.game.modes import Mode

_REFRESH_MS = const(250)  # so that a page can count down


class ModePages:
    def __init__(self, rules: "Rules") -> None:
        self._rules, self._parts = rules, rules.parts
        self._pages: list[tuple[Mode, Callable[[], Sequence[str | None]]]] = []  # from the lowest up
        self._refresh = Timer(rules.parts.bus, self._redraw)

    def page(self, mode: "Mode", lines: "Callable[[], Sequence[str | None]]") -> None:
        if not callable(lines):
            raise TypeError("a page is a function that returns its lines, not %r" % (lines,))
        pages = [row for row in self._pages if row[0] is not mode]
        if len(pages) == len(self._pages):
            self._parts.bus.on(mode.name, "started", self._redraw)
        pages.insert(len([row for row in pages if row[0].priority <= mode.priority]), (mode, lines))
        self._pages = pages
        self._parts.screen.layer = self._lay_over
        self._redraw()

    def _redraw(self) -> None:
        self._parts.screen.changed = True
        if any(mode.running for mode, _ in self._pages):
            self._refresh.start(_REFRESH_MS)

    def _lay_over(self, below: "Lines") -> "Lines":
        lines = list(below)

        def draw() -> None:
            for row, line in enumerate(tuple(page())[:4]):
                if line is not None:
                    lines[row] = centred(str(line))

        for mode, page in self._pages:  # noqa: B007
            if mode.running and not self._rules.play.tilted:
                self._rules.run(draw, mode)
        return lines[0], lines[1], lines[2], lines[3]

    def let_go(self, owner: object) -> None:
        """A page needs no undoing, since it is drawn only while its mode runs."""


build = ModePages
