"""Where each light is, among the LEDs that the firmware works out: the strip's, then the lamps, then those on coils."""

from collections.abc import Mapping

from backbox_host.machine.keys.game import Light


def strip_length(lights: Mapping[str, Light]) -> int:
    return max((light.led + light.count for light in lights.values() if light.led is not None), default=0)


def led_ranges(lights: Mapping[str, Light]) -> dict[str, range]:
    apart = [name for name, light in lights.items() if light.lamp]
    apart += [name for name, light in lights.items() if light.led is None and not light.lamp]
    firsts = {name: first for first, name in enumerate(apart, strip_length(lights))}
    return {
        name: range(first := firsts[name] if light.led is None else light.led, first + light.count)
        for name, light in lights.items()
    }
