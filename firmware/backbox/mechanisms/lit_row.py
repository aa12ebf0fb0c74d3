"""A row of switches that a player lights one by one: lanes, or a bank of drop targets."""

from backbox.core.device import Device
from backbox.core.lights import OFF, ON
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class LitRowRow(TypedDict):
        name: str
        switches: list[int]
        lights: list[int]
        points: int


_CELEBRATION_MS = const(800)


class LitRow(Device):
    """When all are lit, the row scores, posts `complete` and goes dark again."""

    @boot_only
    def __init__(self, parts: "Parts", row: "LitRowRow") -> None:
        self._parts = parts
        self.name, self._lights, self._points = row["name"], row["lights"], row["points"]
        self._switches = row["switches"]
        self.lit = [False] * len(self._switches)  # from left to right
        self.completions = 0

    def ball_started(self, kept: "dict[str, Any]") -> None:
        self.show(kept.get(self.name) or [False] * len(self.lit))

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        kept[self.name] = self.lit

    def show(self, lit: "list[bool]") -> None:
        self.lit = lit
        for light, on in zip(self._lights, lit):
            self._parts.lights.set(light, ON if on else OFF)

    def set(self, place: int, on: bool) -> None:
        self.lit[place] = on
        if self._lights:
            self._parts.lights.set(self._lights[place], ON if on else OFF)

    def _light(self, place: int, event: str) -> None:
        parts = self._parts
        self.set(place, True)
        parts.bus.post(self.name, event)
        if all(self.lit):
            self.show([False] * len(self.lit))
            self.completions += 1
            for light in self._lights:
                parts.lights.flash(light, _CELEBRATION_MS)
            parts.score(self._points)
            parts.bus.post(self.name, "complete")
