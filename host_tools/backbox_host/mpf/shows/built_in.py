"""The shows that every MPF machine has, in the form that a config gives."""

from typing import Any


def _step(seconds: int, colour: str) -> dict[str, Any]:
    return {"duration": str(seconds), "lights": dict.fromkeys(("(light)", "(lights)", "(led)", "(leds)"), colour)}


BUILT_IN = {
    "on": [_step(-1, "on")],
    "off": [_step(-1, "off")],
    "led_color": [_step(-1, "(color)")],
    "flash": [_step(1, "on"), _step(1, "off")],
    "flash_color": [_step(1, "(color)"), _step(1, "off")],
}
