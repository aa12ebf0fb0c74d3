"""The shunt with its amplifier, and the divider on the coils' rail."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import SHUNT_RETURN
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet


def sensing(needs: Needs) -> Sheet:
    notes = [
        f"The source of every coil's or flasher's driver goes to the {SHUNT_RETURN} and not the coil ground.",
        "Flippers behind a relay must NOT return through the shunt, but straight to the coil ground.",
        "Coils on a supply of their own do return through the shunt, and that supply must go off with the cut-off.",
        "Kelvin connection: the two input resistors go to the shunt's own pads, by tracks that carry no coil current.",
        "The ground joint is at the shunt's upper end. Each ground symbol here is the Pico's AGND, pin 33.",
        f"The divider comes after the cut-off. Its {v.RAIL_UPPER} is at the rail, and the rest at the Pico.",
        f"It reads up to {v.full_scale_amps(needs.shunt_milliohms):.3g} A. "
        f"Put {v.DECOUPLING} across the amplifier's supply pins.",
    ]
    sheet = Sheet("Current and rail sensing", 27, 17.2, notes)
    _current(sheet, needs)
    _rail(sheet, needs)
    return sheet


def _current(sheet: Sheet, needs: Needs) -> None:
    top, middle, bottom = 4.8, 6.1, 7.4
    sheet.port((5, top - 1.5), f"{SHUNT_RETURN}, from\nthe drivers' sources", "left")
    sheet.wire((5, top - 1.5), (5, top))
    sheet.part(elm.Resistor(), (5, top), (5, bottom))
    sheet.text((4.4, middle), f"shunt\n{v.shunt(needs.shunt_milliohms)}", "right")
    sheet.wire((5, bottom), (5, bottom + 1.5))
    sheet.port((5, bottom + 1.5), "coil ground", "left")
    sheet.box((12.5, top - 0.6), 4, bottom - top + 1.2)
    sheet.text((13.9, middle), v.AMPLIFIER, "center", 12)
    for y, pin in ((top, "3 IN+"), (bottom, "4 IN-")):
        sheet.dots((5, y))
        sheet.part(elm.Resistor(), (5, y), (10, y), v.AMPLIFIER_INPUT)
        sheet.wire((10, y), (12.5, y))
        sheet.text((12.8, y), pin, size=10)
    sheet.to_rail(elm.Resistor(), (10, top), v.AMPLIFIER_BIAS, "3.3 V")
    sheet.rail((15, top - 0.6), "3.3 V")
    sheet.text((15, top - 0.25), "5 VS", "center", 10)
    sheet.ground((15, bottom + 0.6))
    sheet.text((15, bottom + 0.25), "2 GND", "center", 10)
    sheet.text((16.4, middle), "OUT 1", "right", 10)
    sheet.part(elm.Resistor(), (16.5, middle), (20, middle), v.CURRENT_SERIES)
    sheet.to_ground(elm.Capacitor(), (20, middle), f"{v.CURRENT_FILTER}\nat the Pico")
    sheet.wire((20, middle), (22, middle))
    sheet.port((22, middle), f"GP{needs.pins['sense_current']} sense_current", "right")


def _rail(sheet: Sheet, needs: Needs) -> None:
    y = 13
    sheet.port((5, y), needs.switched, "left")
    sheet.part(elm.Resistor(), (5, y), (10, y), v.RAIL_UPPER)
    sheet.wire((10, y), (22, y))
    sheet.to_ground(elm.Resistor(), (14, y), v.RAIL_LOWER)
    sheet.to_ground(elm.Capacitor(), (17.5, y), v.RAIL_FILTER)
    sheet.to_rail(elm.Schottky(), (20, y), v.SCHOTTKY, "3.3 V")
    sheet.port((22, y), f"GP{needs.pins['sense_rail']} sense_rail", "right")
