"""The heartbeat circuit, and the supplies that it cuts."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

import math

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import SHUNT_RETURN
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.output_sheets import SIGNAL_BUFFER_NOTE, buffer_input
from backbox_host.electronics.circuit.sheet import Sheet

_FUSED = "fused supply,\nfrom the door"


def heartbeat(needs: Needs) -> Sheet:
    notes = [
        "Only edges pass the pump capacitor, so a pin that is stuck at either level turns the cut-off off.",
        "A MOSFET fails shorted, so the door has a switch of its own, on the power sheet.",
        "The monitor stops the heartbeat while 5 V is low, as with only USB plugged in: drivers would be half on.",
        SIGNAL_BUFFER_NOTE,
    ]
    sheet = Sheet("Heartbeat and cut-off", 37, 14.8, notes)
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
    gate, source = sheet.mosfet((23, y - 0.75), v.MOSFET)
    sheet.wire((17, y), gate)
    sheet.wire(source, (23, y + 2))
    sheet.ground((23, y + 2))

    sheet.port((16, 2.5), _FUSED, "left")
    sheet.wire((16, 2.5), (28, 2.5), (28, 4.5))
    gate, drain = sheet.p_mosfet((28, 4.5), f"the cut-off: {v.CUT_OFFS} of\n{v.CUT_OFF}, in parallel")
    sheet.wire(gate, (19, gate[1]))
    sheet.part(elm.Zener(), (19, gate[1]), (19, 2.5), v.GATE_ZENER)
    sheet.part(elm.Resistor(), (23, 2.5), (23, gate[1]), v.CUT_OFF_PULL_UP)
    sheet.part(elm.Resistor(), (23, gate[1]), (23, y - 0.75), v.CUT_OFF_SERIES)
    sheet.dots((19, 2.5), (23, 2.5), (23, gate[1]), (31, 8))
    sheet.wire(drain, (28, 8), (33, 8))
    sheet.port((33, 8), needs.switched, "right")
    sheet.dots((28, 8), (28, 13))
    sheet.part(elm.Diode(), (28, 13), (28, 8), v.FLYBACK)
    sheet.part(elm.Resistor(), (31, 8), (31, 10.5), v.INDICATOR_SERIES)
    sheet.part(elm.LED(), (31, 10.5), (31, 13))
    sheet.text((32.2, 11.75), v.INDICATOR)
    sheet.wire((31, 13), (28, 13))
    sheet.ground((28, 13), "coil ground")
    return sheet


def power(needs: Needs) -> Sheet:
    bleed_s = v.RESERVOIR.size * v.RESERVOIR_BLEED.size * math.log(10)
    notes = [
        f"DANGER: {needs.volts:g} V. The reservoir stays charged with the door open, and after switch-off. Measure it.",
        f"Its {v.RESERVOIRS} capacitors are in parallel, each with a bleeder on its terminals. "
        f"They take about {bleed_s:.0f} s to fall to {needs.volts / 10:g} V.",
        "They charge through the large resistor. When little voltage is left across that, the bypass shorts it out.",
        "The two grounds join beside the cut-off, and nowhere else. No coil current may flow in a logic ground wire.",
        "Earth the supplies' cases, and never their outputs.",
        f"Use enclosed supplies, and fuses and a door switch that are rated to break {needs.volts:g} V DC.",
    ]
    for volts, lamps in ((v.LAMP_VOLTS, needs.chain_lamps), (v.MATRIX_VOLTS, needs.matrix_lamps)):
        if lamps:
            notes.append(f"The lamps' {volts} V supply is not drawn, and is not cut. Its ground goes to the joint.")
    if needs.shunt_milliohms:
        notes.append(f"The drivers' {SHUNT_RETURN} reaches the coil ground only through the shunt.")
    if needs.volts != v.COIL_VOLTS:
        notes.append(f"These parts were not chosen for {needs.volts:g} V. Choose them again, and the Zener diodes too.")
    sheet = Sheet("Power, fuses and grounds", 38, 17.5, notes)
    for y, supply in ((2.8, v.coil_supply(needs.volts)), (13.5, "5 V supply")):
        sheet.box((1, y - 0.5), 4, 3, supply)
        sheet.text((4.8, y), "+", "right")
        sheet.text((4.8, y + 2), "-", "right")
    sheet.wire((5, 2.8), (26, 2.8))
    sheet.part(elm.Fuse(), (26, 2.8), (29.5, 2.8), v.MAIN_FUSE)
    sheet.part(
        elm.Switch(), (29.5, 2.8), (33.5, 2.8), f"{v.DOOR_SWITCH}: COM on the left,\nclosed while the door is shut"
    )
    sheet.port((33.5, 2.8), _FUSED, "right")
    _reservoir(sheet)
    sheet.wire((5, 4.8), (5.6, 4.8), (5.6, 11), (33.5, 11))
    sheet.port((33.5, 11), "coil ground", "right")
    sheet.wire((31.5, 11), (31.5, 15.5))
    sheet.dots((31.5, 11), (31.5, 15.5))
    sheet.ground((31.5, 15.5), "the one ground joint")
    sheet.part(elm.Fuse(), (5, 13.5), (10, 13.5), v.LOGIC_FUSE)
    leds = ". The LEDs' fuses go straight to the supply." * bool(needs.leds)
    sheet.port((10, 13.5), f"5 V, to the logic{leds}", "right")
    sheet.wire((5, 15.5), (33.5, 15.5))
    sheet.port((33.5, 15.5), "logic ground", "right")
    return sheet


def _reservoir(sheet: Sheet) -> None:
    """Between the supply at y = 2.8 and the coil ground at y = 11."""
    sheet.part(elm.Capacitor(polar=True), (22, 2.8), (22, 6), f"{v.RESERVOIRS} of\n{v.RESERVOIR}")
    sheet.part(elm.Resistor(), (25.5, 2.8), (25.5, 6), f"{v.RESERVOIRS} of\n{v.RESERVOIR_BLEED}")
    sheet.wire((22, 7.25), (22, 6), (27.5, 6))
    sheet.port((27.5, 6), "reservoir -", "right")
    sheet.part(elm.Resistor(), (26.5, 6), (26.5, 11), v.PRECHARGE)
    gate, source = sheet.mosfet((22, 7.25), f"bypass\n{v.BYPASS}")
    sheet.wire(source, (22, 11))
    y = gate[1]
    sheet.wire(gate, (11.5, y), (11.5, 8.5))
    sheet.part(elm.Zener(), (16, 5.4), (16, 2.8), v.BYPASS_ZENER)
    sheet.part(elm.Resistor(), (16, 5.4), (16, y), v.BYPASS_SERIES)
    sheet.part(elm.Resistor(), (14, y), (14, 11), v.BYPASS_BLEED)
    sheet.part(elm.Capacitor(), (16.7, y), (16.7, 11), v.BYPASS_DELAY)
    sheet.part(elm.Zener(), (19.2, 11), (19.2, y), v.GATE_ZENER)
    gate, source = sheet.mosfet((11.5, 8.5), v.SHIFTER)
    sheet.wire(source, (11.5, 11))
    sheet.wire(gate, (7.5, gate[1]))
    sheet.port((7.5, 6), "reservoir -", "right")
    sheet.part(elm.Resistor(), (7.5, 6), (7.5, gate[1]), v.WATCH_UPPER)
    sheet.part(elm.Resistor(), (7.5, gate[1]), (7.5, 11), v.WATCH_LOWER)
    sheet.dots((7.5, gate[1]), *((x, 2.8) for x in (16, 22, 25.5)), *((x, 6) for x in (22, 25.5, 26.5)))
    sheet.dots(*((x, y) for x in (14, 16, 16.7, 19.2)), *((x, 11) for x in (7.5, 11.5, 14, 16.7, 19.2, 22, 26.5)))
