"""Checks and compiles `[lights]`: LEDs, lamps, and lights on coils."""

from collections.abc import Iterator

from backbox.core.lights import OFF, ON
from backbox_host.machine.keys.game import MAX_LEDS
from backbox_host.machine.keys.lights import led_ranges, strip_length
from backbox_host.machine.keys.values import LAMP_CHAIN_BITS, Mistake
from backbox_host.machine.kinds.device import Compiled, check_stays_on
from backbox_host.machine.model import MachineFile
from backbox_host.machine.pins import has_lamp_matrix

_FIRST_LAMP_BIT = 16  # among the levels in the firmware's lamp driver, where the matrix's come after the chain's


def check_lights(machine: MachineFile) -> Iterator[Mistake]:
    for name, light in machine.lights.items():
        given = [key for key in ("led", "lamp", "coil") if getattr(light, key) is not None]
        if len(given) != 1:
            what = f"it has both {given[0]} and {given[1]}. Keep one." if given else "'led' is missing. Add it,"
            yield ("lights", name), what + " or else 'lamp' or 'coil'." * (not given)
        elif light.led is None and light.count != 1:
            yield ("lights", name, "count"), "only LEDs come in runs. Remove this."
        elif light.led is not None and light.led + light.count > MAX_LEDS:
            yield ("lights", name, "count"), f"it runs past the last LED. Keep to {MAX_LEDS} LEDs."
        if light.led is None and not light.colour:
            yield (
                ("lights", name, "colour"),
                "black would never light it. Give the colour of its insert, or remove this.",
            )
        if light.coil in machine.coils and (light.gi or machine.coils[light.coil].continuous):
            yield from check_stays_on(machine, light.coil, f"light '{name}'")


def compile_lights(machine: MachineFile, table: Compiled) -> None:
    lights, ranges = machine.lights.values(), led_ranges(machine.lights).values()
    lamps = [light.lamp for light in lights if light.lamp]
    table["lights"] = {
        "name": list(machine.lights),
        "led": [leds.start for leds in ranges],
        "count": [len(leds) for leds in ranges],
        "colour": [light.colour for light in lights],
        "strip": strip_length(machine.lights),
        "lamps": [_FIRST_LAMP_BIT + LAMP_CHAIN_BITS * (lamp.bus == "matrix") + lamp.number for lamp in lamps],
        "resting": [[at, ON if light.gi else OFF] for at, light in enumerate(lights) if light.gi or light.coil],
    }
    table["coil_lights"] = [{"coil": list(machine.coils).index(light.coil)} for light in lights if light.coil]
    lamp_driver = "lamp_matrix" if has_lamp_matrix(machine) else "lamps"
    table["board"]["drivers"][:0] = ["leds"] * bool(table["lights"]["strip"]) + [lamp_driver] * bool(lamps)
