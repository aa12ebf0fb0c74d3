"""A row of switches that a player lights one by one: lanes, or a bank of drop targets."""

from backbox.devices.lights import OFF, ON
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.tables import Compiled

_CELEBRATION_MS = const(800)


class LitRow:
    """When all are lit, the row scores, posts `complete` and goes dark again."""

    def __init__(self, parts: "Parts", table: "Compiled") -> None:
        self._parts = parts
        self._table = table
        self.name: str = table["name"]
        self.lit = [False] * len(table["switches"])  # from left to right
        self.completions = 0

    def show(self, lit: "list[bool]") -> None:
        self.lit = lit
        for light, on in zip(self._table["lights"], lit):
            self._parts.lights.set(light, ON if on else OFF)

    def _light(self, place: int, event: str) -> None:
        parts = self._parts
        self.lit[place] = True
        if self._table["lights"]:
            parts.lights.set(self._table["lights"][place], ON)
        parts.bus.post(self.name, event)
        if all(self.lit):
            self.show([False] * len(self.lit))
            self.completions += 1
            for light in self._table["lights"]:
                parts.lights.flash(light, _CELEBRATION_MS)
            parts.score(self._table["points"])
            parts.bus.post(self.name, "complete")
