"""The lights of modes, which lie over the game's own in the order of their priorities."""

from backbox.core.lights import ON
from backbox.viper import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class LightLayer:
    def __init__(self) -> None:
        self.standing: dict[int, int] = {}  # each light's effect and colour, as `setup` gave them
        self.passing: dict[int, int] = {}  # and for this run alone
        self.spans = words(0)

    def spans_at(self, _now: int) -> "list[int]":
        return self.spans


class Layers:
    def __init__(self, rules: "Rules") -> None:
        self._rules, self._parts = rules, rules.parts
        self._lights: dict[Mode, LightLayer] = {}

    def light(self, mode: "Mode", name: str, effect: str, colour: "str | int | None") -> None:
        lights = self._parts.lights
        light, number, rgb = self._rules.lit_as(name, effect, colour)
        if mode not in self._lights:
            self._lights[mode] = LightLayer()
            self._parts.bus.on(mode.name, "started", lambda layers=self, mode=mode: layers._paint(mode))  # type: ignore[misc]
        for each in lights.members(light):
            word = number << 24 | (lights.spans[2 * each + 1] if rgb is None else rgb) if number else ON << 24
            if self._rules.in_setup:
                self._lights[mode].standing[each] = word
            elif mode.running:
                self._lights[mode].passing[each] = word
        self._paint(mode)

    def _paint(self, mode: "Mode") -> None:
        """Where its lights overlap, the shorter lies on top."""
        lights, layer = self._parts.lights, self._lights[mode]
        lit = dict(layer.standing)
        lit.update(layer.passing)
        order = sorted(lit, key=lambda light: ((lights.span(light) & 0xFFFF) - (lights.span(light) >> 16), light))
        layer.spans = words(2 * len(order) * mode.running)
        for at, light in enumerate(order if mode.running else ()):
            layer.spans[2 * at], layer.spans[2 * at + 1] = lights.span(light), lit[light]
        lights.has_layers = True
        lights.cover(layer, layer if mode.running else None, mode.priority)

    def let_go(self, owner: object) -> None:
        for mode, layer in self._lights.items():
            if mode is owner:
                layer.passing = {}
                self._paint(mode)


build = Layers
