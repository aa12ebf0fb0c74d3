"""The logic's supplies, and what keeps coil voltage on an outside wire from its chips."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet


def logic_supply(needs: Needs) -> Sheet:
    notes = [
        "The left MOSFET blocks a reversed supply. The right one opens above about 5.8 V. Coil voltage on the supply's "
        f"wire blows the fuse, through the {v.HAND_FIVE_CLAMP}.",
        "The Pico's regulator cannot take current back. So when coil voltage touches a switch's wire, the "
        f"{v.HAND_LOGIC_CLAMP} stops 3.3 V rising above {v.LOGIC_CLAMP_VOLTS:.2f} V. Put it beside the Pico.",
        "The supply's minus is the logic ground." + " The LEDs' fuses go straight to the supply." * bool(needs.leds),
    ]
    sheet = Sheet("The logic's supplies", 33, 18, notes)
    top = 2.5
    sheet.wire((12, top), (27, top))
    gate, drain = sheet.p_mosfet((12, top), v.HAND_FIVE_SWITCH)
    sheet.ground(gate)
    sheet.port((3.5, 6.5), "5 V supply", "left")
    sheet.part(elm.Fuse(), (3.5, 6.5), (8, 6.5), v.FIVE_FUSE)
    sheet.to_ground(elm.DiodeTVS(), (8, 6.5), v.HAND_FIVE_CLAMP)
    sheet.wire((8, 6.5), (12, 6.5), drain)
    sheet.text((12.2, top - 0.3), "S")
    base, collector = sheet.pnp((21, top + 1.3), v.HAND_OVERVOLTAGE_SENSOR)
    sheet.wire((21, top), (21, top + 1.3))
    sheet.wire(base, (17, base[1]))
    sheet.part(elm.Resistor(), (17, top), (17, base[1]), v.OVERVOLTAGE_BLEED)
    sheet.part(elm.Resistor(), (17, base[1]), (17, 7), v.OVERVOLTAGE_SERIES)
    sheet.to_ground(elm.Zener(reverse=True), (17, 7), v.HAND_OVERVOLTAGE_ZENER)
    gate, drain = sheet.p_mosfet((27, top), v.HAND_FIVE_SWITCH)
    sheet.text((27.2, top - 0.3), "S")
    sheet.wire(collector, (21, 6.5), (24, 6.5), (24, gate[1]), gate)
    sheet.to_ground(elm.Resistor(), (24, 6.5), v.FIVE_SWITCH_PULL_DOWN)
    sheet.wire(drain, (27, 6.5), (30, 6.5))
    sheet.to_ground(elm.Capacitor(polar=True), (27, 6.5), v.FIVE_STORE)
    sheet.port((30, 6.5), "5 V", "right")
    sheet.dots((17, top), (21, top), (17, base[1]))

    y = 11.5
    sheet.port((6, y), "3.3 V, the Pico's pin 36", "left")
    sheet.wire((6, y), (17, y))
    sheet.to_ground(elm.Capacitor(), (8, y), v.LOGIC_STORE)
    sheet.part(elm.Resistor(), (12, y), (12, y + 2.3), v.LOGIC_CLAMP_UPPER)
    sheet.to_ground(elm.Resistor(), (12, y + 2.3), v.LOGIC_CLAMP_LOWER)
    sheet.part(elm.Zener(), (17, y + 4.3), (17, y), f"{v.HAND_LOGIC_CLAMP}, cathode at the top")
    sheet.wire((12, y + 2.3), (16.85, y + 2.3))
    sheet.text((16, y + 2), "REF", "center")
    sheet.ground((17, y + 4.3))
    sheet.dots((12, y))
    return sheet


def wire_guards(needs: Needs) -> Sheet:
    notes = [
        "Put a guard in each of these wires where it leaves the logic, after whatever that wire's own sheet shows.",
        "If coil voltage touches a signal's wire, the resistor on the right burns, and the chips are saved.",
    ]
    rows = bool(needs.five_volt_wires) + bool(needs.sound_boards)
    sheet = Sheet("Guards for wires that leave the logic", 24, 2 + 6.5 * rows + 2.5 * needs.feeds_accessories, notes)
    y = 4.8
    if needs.five_volt_wires:
        sheet.dots((8, y))
        sheet.port((5, y), "\n".join(needs.five_volt_wires), "left")
        sheet.wire((5, y), (11, y))
        sheet.part(elm.Diode(), (8, y), (8, y - 2.3), v.HAND_DIODE)
        sheet.to_ground(elm.Diode(reverse=True), (8, y), v.HAND_DIODE)
        sheet.part(elm.Resistor(), (11, y), (14, y), v.WIRE_SERIES)
        sheet.port((14, y), "its wire", "right")
        sheet.wire((8, y - 2.3), (18, y - 2.3))
        sheet.to_ground(elm.Zener(reverse=True), (18, y - 2.3), f"one {v.HAND_WIRE_CLAMP}\nfor all of them")
        y += 6.5
    if needs.sound_boards:
        sheet.port((5, y), f"GP{needs.pins['sound_tx']} sound_tx", "left")
        sheet.part(elm.Resistor(), (5, y), (8, y), v.LINE_SERIES)
        sheet.to_rail(elm.Schottky(), (8, y), v.SCHOTTKY, "3.3 V")
        sheet.to_ground(elm.Schottky(reverse=True), (8, y), v.SCHOTTKY)
        sheet.wire((8, y), (11, y))
        sheet.part(elm.Resistor(), (11, y), (14, y), v.PIN_WIRE_SERIES)
        sheet.port((14, y), "its wire", "right")
        y += 6.5
    if needs.feeds_accessories:
        sheet.port((5, y - 2), "5 V", "left")
        sheet.part(elm.Fuse(), (5, y - 2), (10, y - 2), v.ACCESSORY_FUSE)
        sheet.part(elm.Schottky(), (10, y - 2), (14, y - 2), v.HAND_ACCESSORY_DIODE)
        sheet.port((14, y - 2), "the 5 V wire of the displays, or a DFPlayer", "right")
    return sheet
