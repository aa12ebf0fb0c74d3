"""Between games. The pages are made once, so that turning them allocates nothing."""

from backbox.core.bus import Timer
from backbox.core.screen import COLUMNS, centred, grouped, spread
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.screen import Lines
    from backbox.parts import Parts

_PAGE_MS = const(3000)


def _list_page(rows: "list[tuple[str, int]]") -> "Lines":
    lines = [spread(label, grouped(score, COLUMNS - 1 - len(label))) for label, score in rows] + [""] * 4
    return lines[0], lines[1], lines[2], lines[3]


class Attract:
    @boot_only
    def __init__(self, parts: "Parts", name: str) -> None:
        self._parts = parts
        self._name = name.upper()
        self._pages: list[Lines] = []
        self._turned = 0
        self._timer = Timer(parts.bus, self._turn)

    def start(self, prompt: str, credit: str, scores: "list[int]", high_scores: "list[list[Any]]") -> None:
        faults = len(self._parts.bus.faults)
        self._pages = [
            (centred(self._name), centred("NEEDS SERVICE" if faults else ""), centred(prompt), centred(credit))
        ]
        if scores:
            self._pages.append(_list_page([("PLAYER %d" % at, score) for at, score in enumerate(scores, 1)]))
        if high_scores:
            self._pages.append(_list_page([("%d. %s" % (at, row[0]), row[1]) for at, row in enumerate(high_scores, 1)]))
        self._turned = 0
        if not self._timer.running:
            for show in self._parts.lights.in_attract:
                show.play(0)
        self._timer.start(_PAGE_MS)
        if self._parts.reflex.is_shut_down():
            self.stop()
        self._parts.screen.show(lambda: self._pages[self._turned], layers=True)
        self._parts.lights.set_all(self._parts.lights.idle)

    def stop(self) -> None:
        self._timer.stop()
        for show in self._parts.lights.in_attract:
            show.stop()

    def _turn(self) -> None:
        self._turned = (self._turned + 1) % len(self._pages)
        self._parts.screen.changed = True
        self._timer.start(_PAGE_MS)
