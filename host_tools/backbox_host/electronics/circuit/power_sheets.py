"""The coils' supply, the heartbeat circuit that cuts it, and a second supply that follows it."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

import math

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import SHUNT_RETURN, SLEEVES, buffer_input
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.output_sheets import SIGNAL_BUFFER_NOTE
from backbox_host.electronics.circuit.sheet import Point, Sheet

_FUSED = "fused supply,\nfrom the door"
_SAFE_VOLTS = 5


def _cut_off(sheet: Sheet, control: Point, supply: str, count: int) -> Point:
    """The switch in the plus lead, which is on while `control` is high. Returns its output.

    Its supply comes along the top, 8.5 above `control`, and is called `supply`.
    """
    x, y = control
    top, out = y - 8.5, (x + 15, y - 3)
    gate, source = sheet.mosfet((x + 4, y - 0.75), v.HAND_MOSFET)
    sheet.wire(control, gate)
    sheet.to_ground(elm.Zener(reverse=True), control, v.HAND_GATE_ZENER)
    sheet.wire(source, (x + 4, y + 2))
    sheet.ground((x + 4, y + 2))
    sheet.wire((x, top), (out[0], top), (out[0], top + 2))
    label = f"the cut-off: {count} of\n{v.HAND_CUT_OFF}, in parallel" if count > 1 else v.HAND_CUT_OFF
    gate, drain = sheet.p_mosfet((out[0], top + 2), label)
    sheet.wire(gate, (x, gate[1]))
    sheet.wire(drain, out)
    sheet.part(elm.Zener(), (x, gate[1]), (x, top), v.HAND_GATE_ZENER)
    sheet.part(elm.Resistor(), (x + 4, top), (x + 4, gate[1]), v.CUT_OFF_PULL_UP)
    sheet.part(elm.Resistor(), (x + 4, gate[1]), (x + 4, y - 0.75), v.CUT_OFF_SERIES)
    ramp = (x + 9, out[1])
    sheet.part(elm.Diode(), ramp, (ramp[0], gate[1]), v.HAND_DIODE)
    sheet.wire(ramp, (x + 11, out[1]))
    sheet.part(elm.Capacitor(), (x + 11, out[1]), out, v.SOFT_START)
    sheet.part(elm.Resistor(), ramp, (ramp[0], y), v.SOFT_START_RESET)
    sheet.port((ramp[0], y), supply, "right")
    sheet.dots((x, top), (x + 4, top), (x + 4, gate[1]), (ramp[0], gate[1]), ramp, out)
    return out


def heartbeat(needs: Needs) -> Sheet:
    notes = [
        "Only edges pass the pump capacitor, so a pin that is stuck at either level turns the cut-off off.",
        "A MOSFET fails shorted, so the door has a switch of its own, on the power sheet.",
        "The monitor stops the heartbeat while 5 V is low, as with only USB plugged in: drivers would be half on.",
        f"The {v.SOFT_START} capacitor makes the rail rise slowly. The {v.FEED_STORE} one takes the feed "
        "wires' surge when coils switch off: keep its leads under 5 cm.",
        SIGNAL_BUFFER_NOTE,
        SLEEVES,
    ]
    sheet = Sheet("Heartbeat and cut-off", 48, 14.8, notes)
    y = 11
    buffer_input(sheet, (3.5, y), f"GP{needs.pins['heartbeat']} heartbeat")
    sheet.box((8, y - 0.7), 2.4, 1.4, f"{v.SIGNAL_BUFFER}\n2 in, 3 out")
    sheet.box((7.2, 6.2), 4, 1.8, f"{v.MONITOR}\npin 3: 5 V, 1: GND")
    sheet.wire((9.2, 8), (9.2, y - 0.7))
    sheet.text((9.5, 9.1), "its pin 2, to pin 1")
    sheet.part(elm.Resistor(), (10.4, y), (12.3, y), v.PUMP_SERIES)
    sheet.part(elm.Capacitor(), (12.3, y), (14, y), v.PUMP)
    sheet.to_ground(elm.Schottky(reverse=True), (14, y), v.SCHOTTKY)
    sheet.part(elm.Schottky(), (14, y), (17, y), v.SCHOTTKY)
    sheet.to_ground(elm.Capacitor(), (17, y), v.PUMP_STORE)
    sheet.to_ground(elm.Resistor(), (19.5, y), v.PUMP_BLEED)
    sheet.wire((17, y), (22, y))

    sheet.port((13, 2.5), _FUSED, "left")
    sheet.wire((13, 2.5), (22, 2.5))
    sheet.to_ground(elm.Capacitor(polar=True), (16, 2.5), v.FEED_STORE, "coil ground")
    x, rail_y = _cut_off(sheet, (22, y), _FUSED, v.CUT_OFFS)
    sheet.wire((x, rail_y), (x + 8, rail_y))
    sheet.port((x + 8, rail_y), needs.switched, "right")
    sheet.part(elm.Resistor(), (x + 3, rail_y), (x + 3, 13), v.RAIL_BLEED)
    sheet.part(elm.Resistor(), (x + 6.5, rail_y), (x + 6.5, 10.5), v.INDICATOR_SERIES)
    sheet.part(elm.LED(), (x + 6.5, 10.5), (x + 6.5, 13))
    sheet.text((x + 7.7, 11.75), v.INDICATOR)
    sheet.wire((x + 6.5, 13), (x + 3, 13))
    sheet.dots((x + 3, rail_y), (x + 6.5, rail_y), (x + 3, 13))
    sheet.ground((x + 3, 13), "coil ground")
    return sheet


def second_supply(needs: Needs) -> Sheet:
    notes = [
        f"Build this for each of these supplies: {', '.join(map(_supply, needs.second_supplies))}.",
        "It is on only while the main rail is, so the heartbeat and the door both cut it.",
        "The supply's minus goes to the coil ground, and not to the drivers' return.",
        "The diode blocks a reversed supply, and keeps the main rail out of this one.",
        SLEEVES,
    ]
    sheet = Sheet("A second supply for coil outputs", 35, 14.8, notes)
    fused = "fused second supply"
    sheet.port((4, 2.5), "the supply's +", "left")
    sheet.part(elm.Schottky(), (4, 2.5), (7.5, 2.5), v.HAND_SECOND_DIODE)
    sheet.part(elm.Fuse(), (7.5, 2.5), (12, 2.5), v.BANK_FUSE)
    sheet.text((13, 2.1), fused)
    sheet.port((4, 11), needs.switched, "left")
    sheet.to_ground(elm.Resistor(), (5, 11), v.RAIL_BLEED)
    sheet.wire((4, 11), (5, 11))
    sheet.part(elm.Resistor(), (5, 11), (9, 11), v.SECOND_UPPER)
    sheet.to_ground(elm.Resistor(), (9, 11), v.SECOND_LOWER)
    sheet.wire((9, 11), (12, 11))
    x, y = _cut_off(sheet, (12, 11), fused, 1)
    sheet.wire((x, y), (x + 2, y))
    sheet.port((x + 2, y), "its switched supply", "right")
    return sheet


def _supply(volts: float) -> str:
    supply = v.coil_supply(volts)
    return f"{supply.number} set to {volts:g} V" if supply.number else supply.value


def bleed_seconds(volts: float) -> float:
    """Until the reservoir is safe to touch."""
    ohms = v.RESERVOIR_BLEED.size / v.RESERVOIR_BLEEDS
    return v.RESERVOIRS * v.RESERVOIR.size * ohms * math.log(max(1, volts / _SAFE_VOLTS))


def power(needs: Needs) -> Sheet:
    notes = [
        f"DANGER: {needs.volts:g} V. The reservoir stays charged with the door open, and after switch-off. It takes "
        f"about {bleed_seconds(needs.volts):.0f} s to fall to {_SAFE_VOLTS} V. Measure it.",
        "The supply must limit its current and stay on, since nothing else limits the reservoir's inrush.",
        "The guard blocks a reversed supply, but not a capacitor or a later wire that is the wrong way round. So first "
        "take out the main fuse, feed its door side from a bench supply limited to 50 mA, and measure each wire.",
        "The two grounds join beside the drivers, and nowhere else. The joint must outlast the fuses, since a coil's "
        f"lug may touch a switch's ground: solder or bolt it, with under 5 cm of {v.POWER_WIRE} wire.",
        f"Use {v.POWER_WIRE} wire up to the coils' fuses and for their return, and {v.BANK_WIRE} after them.",
        "Earth the supplies' cases, and never their outputs.",
        f"Use enclosed supplies, and fuses and a door switch that are rated to break {needs.volts:g} V DC.",
        SLEEVES,
    ]
    for volts, lamps in ((v.LAMP_VOLTS, needs.chain_lamps), (v.MATRIX_VOLTS, needs.matrix_lamps)):
        if lamps:
            notes.append(f"The lamps' {volts} V supply is not drawn, and is not cut. Its ground goes to the joint.")
    if needs.shunt_milliohms:
        notes.append(f"The drivers' {SHUNT_RETURN} reaches the coil ground only through the shunt.")
    sheet = Sheet("Power, fuses and grounds", 40, 16.5, notes)
    top, bottom = 2.8, 11
    sheet.box((0.5, top - 0.5), 5.5, 3, _supply(needs.volts).replace(" set", "\nset").replace(" that", "\nthat"))
    sheet.text((5.8, top), "+", "right")
    sheet.text((5.8, top + 2), "-", "right")
    sheet.part(elm.Fuse(), (6, top), (13, top), v.INPUT_FUSE)
    sheet.wire((13, top), (26, top))
    sheet.text((14, top - 0.4), "reservoir +")
    sheet.part(elm.Fuse(), (26, top), (30, top), f"main fuse:\n{v.MAIN_FUSE}")
    sheet.part(elm.Switch(), (30, top), (36, top), f"{v.DOOR_SWITCH}: COM on the left,\nclosed while the door is shut")
    sheet.port((36, top), _FUSED, "right")
    sheet.part(elm.Capacitor(polar=True), (18, top), (18, bottom))
    sheet.text((18.7, 6.9), f"{v.RESERVOIRS} of\n{v.RESERVOIR}")
    sheet.part(elm.Resistor(), (23, top), (23, bottom), f"{v.RESERVOIR_BLEEDS} of\n{v.RESERVOIR_BLEED}")
    sheet.wire((6, top + 2), (13, top + 2), (13, 7.25))
    gate, source = sheet.mosfet((13, 7.25), f"guard\n{v.HAND_GUARD}")
    sheet.text((13.2, 7), "D")
    sheet.wire(source, (13, bottom))
    sheet.wire(gate, (9, gate[1]))
    sheet.part(elm.Resistor(), (5, gate[1]), (9, gate[1]), v.GUARD_SERIES)
    sheet.port((5, gate[1]), "reservoir +", "left")
    sheet.part(elm.Zener(), (9, bottom), (9, gate[1]), v.HAND_GATE_ZENER)
    sheet.wire((9, bottom), (36, bottom))
    sheet.port((36, bottom), "coil ground", "right")
    sheet.dots((9, gate[1]), (18, top), (23, top), *((x, bottom) for x in (13, 18, 23)))
    if needs.shunt_milliohms:
        sheet.port((29, 12.3), SHUNT_RETURN, "left")
    else:
        sheet.dots((29, bottom))
    sheet.wire((29, 12.3 if needs.shunt_milliohms else bottom), (29, 14), (36, 14))
    sheet.dots((29, 14))
    sheet.ground((29, 14), "the one ground joint")
    sheet.port((36, 14), "logic ground", "right")
    return sheet
