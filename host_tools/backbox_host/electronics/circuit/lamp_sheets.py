"""Lamps, flashers and general illumination."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import (
    DECOUPLE,
    OWN_SUPPLY,
    coil_return,
    driver,
    feed,
    low_side,
    register_chain,
)
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import FIRST_LAMP_CHIP_NUMBER
from backbox_host.electronics.circuit.sheet import Pin, Point, Sheet

_GATE_RESISTORS = v.LAMP_GATE_SERIES, v.LAMP_GATE_PULL_DOWN
_MATRIX_ENABLE = "matrix /OE"
_NOT_ISOLATED = (
    "The lamp ground has its own thick wire to the one ground joint. These lamps are not isolated from the logic, "
    "so keep their wires away from the coils' lugs."
)


def _bulb(sheet: Sheet, at: Point, label: str) -> None:
    """It hangs 2.5 from `at`."""
    sheet.part(elm.Lamp(), at, (at[0], at[1] + 2.5))
    sheet.text((at[0] + 0.8, at[1] + 1.25), label)


def lamp_chain(needs: Needs) -> Sheet:
    notes = [
        "This chain shares no wire with the coils' chain. High is on.",
        "/OE stays high, and every lamp dark, until the Pico drives its pin low. Never tie it to ground.",
    ]
    outputs: list[tuple[str, str | None]] = []
    if needs.matrix_lamps:
        outputs += [(f"lamp {line} {number}", None) for line in ("column", "row") for number in range(8)]
    outputs += [(f"lamp chain:{bit}", needs.chain_lamps.get(bit)) for bit in range(8 * needs.lamp_registers)]
    enables = [_MATRIX_ENABLE] * 2 * bool(needs.matrix_lamps)
    return register_chain("Lamp chain", notes, needs.pins, "lamp", FIRST_LAMP_CHIP_NUMBER, outputs, enables)


def lamp_driver(_needs: Needs) -> Sheet:
    notes = [
        "Each lamp on the chain has one. The lamps of each chip share a fuse. The supply is DC.",
        f"The parts list allows {v.LAMP_AMPS:g} A a lamp. For a string of bulbs, size the supply and the fuse again.",
        _NOT_ISOLATED,
    ]
    sheet = Sheet("Lamp driver", 17, 9.9, notes)
    feed(sheet, (8.5, 2.7), f"{v.LAMP_VOLTS} V supply", v.LAMP_BANK_FUSE)
    _bulb(sheet, (8.5, 2.7), "lamp")
    low_side(sheet, (8.5, 5.2), "lamp chain:N", "lamp ground", v.HAND_MOSFET, _GATE_RESISTORS)
    return sheet


def lamp_matrix(_needs: Needs) -> Sheet:
    notes = [
        "Each column and each row has one driver. Each lamp has its own diode, with the band towards the row. "
        "If a machine's diodes point the other way, use its rows as the columns, and swap C and R in the machine file.",
        f"A lamp gets {v.MATRIX_VOLTS} V for an eighth of the time. A column that stays on burns its bulbs out, "
        "so fit the timers, and try the matrix with one bulb first.",
        f"The two resistors of {v.LAMP_LINE_BLEED} keep the wires' charge out of unlit LED bulbs.",
        _NOT_ISOLATED,
    ]
    sheet = Sheet("Lamp matrix", 29, 15.9, notes)
    feed(sheet, (8, 2.7), f"{v.MATRIX_VOLTS} V supply", v.LAMP_MATRIX_FUSE)
    sheet.wire((8, 2.7), (19, 2.7), (19, 4))
    gate, drain = sheet.p_mosfet((19, 4), v.HAND_COLUMN_MOSFET)
    sheet.part(elm.Resistor(), (9, 2.7), (9, gate[1]), v.LAMP_COLUMN_GATE)
    sheet.wire((9, gate[1]), gate)
    sheet.part(elm.Resistor(), (9, gate[1]), (9, 7.2), v.LAMP_COLUMN_GATE)
    sheet.dots((9, 2.7), (19, 2.7), (9, gate[1]), (19, 6), (19, 10.5), (19, 10.9))
    low_side(sheet, (9, 7.2), "lamp column C", "lamp ground", v.HAND_COLUMN_PULLER, _GATE_RESISTORS)
    sheet.wire(drain, (19, 6), (20, 6))
    sheet.port((20, 6), "column C's lamps", "right")
    sheet.wire((19, 6), (14, 6))
    sheet.part(elm.Resistor(), (14, 6), (14, 8), v.LAMP_LINE_BLEED)
    sheet.ground((14, 8), "lamp ground")
    _bulb(sheet, (19, 6), "matrix:C,R")
    sheet.part(elm.Diode(), (19, 8.5), (19, 10.5), v.LAMP_DIODE)
    sheet.wire((20, 10.5), (19, 10.5), (19, 11.2))
    sheet.port((20, 10.5), "row R's diodes", "right")
    sheet.wire((19, 2.7), (24.5, 2.7))
    sheet.part(elm.Resistor(), (24.5, 2.7), (24.5, 10.9), v.LAMP_LINE_BLEED)
    sheet.wire((24.5, 10.9), (19, 10.9))
    low_side(sheet, (19, 11.2), "lamp row R", "lamp ground", v.HAND_MOSFET, _GATE_RESISTORS)
    return sheet


def lamp_timers(_needs: Needs) -> Sheet:
    timers = (("gap", v.GAP_RESISTOR, v.GAP_CAPACITOR), ("stall", v.STALL_RESISTOR, v.STALL_CAPACITOR))
    gap_ms, stall_ms = (1000 * v.LAMP_TIMER_FACTOR * ohms.size * farads.size for _, ohms, farads in timers)
    notes = [
        f"Each latch darkens the matrix for about {gap_ms:.1f} ms, so that one column is off before the next is on.",
        f"If no latch comes for about {stall_ms:.1f} ms, the matrix goes dark until one does.",
        "Its latch and /OE are those of the lamp chain.",
        DECOUPLE,
    ]
    sheet = Sheet("The lamp matrix's timers", 27, 13.5, notes)
    left: list[Pin] = [(16, "VCC", "5 V"), (2, "1B", "latch"), (10, "2B", "latch"), (3, "/1R", "5 V")]
    left += [(11, "/2R", "5 V"), (1, "/1A", "ground"), (9, "/2A", "ground"), (8, "GND", "ground")]
    right: list[Pin] = [(13, "1Q", "gap"), (4, "/1Q", ""), (15, "1RC", "gap timing"), (14, "1C", "ground")]
    right += [(5, "2Q", ""), (12, "/2Q", "stalled"), (7, "2RC", "stall timing"), (6, "2C", "ground")]
    sheet.chip((4, 2.2), v.LAMP_TIMER, left, right)
    for x, (name, resistor, capacitor) in zip((16, 23), timers, strict=True):
        sheet.port((x - 1, 4.6), f"{name} timing", "left")
        sheet.wire((x - 1, 4.6), (x, 4.6))
        sheet.to_rail(elm.Resistor(), (x, 4.6), resistor, "5 V")
        sheet.to_ground(elm.Capacitor(), (x, 4.6), capacitor)
    for y, reason in ((9, "gap"), (10.5, "stalled"), (12, "/OE")):
        sheet.port((4, y), reason, "left")
        sheet.part(elm.Diode(), (4, y), (7, y), v.HAND_DIODE)
    sheet.wire((7, 12), (7, 9), (12, 9))
    sheet.dots((7, 9), (7, 10.5))
    sheet.to_ground(elm.Resistor(), (9.5, 9), v.DARK_PULL_DOWN)
    sheet.port((12, 9), _MATRIX_ENABLE, "right")
    return sheet


def coil_lights(needs: Needs) -> Sheet:
    notes = ["These are on coil outputs. Give each coil the volts of its bulb or relay.", OWN_SUPPLY]
    sheet = Sheet(
        "Flashers and lights on relays", 24, 1.8 + 9 * (bool(needs.flashers) + bool(needs.held_lights)), notes
    )
    y = 3.5
    if needs.flashers:
        sheet.text((0.5, y - 1.5), "A flasher", size=13)
        feed(sheet, (8, y), "its switched supply")
        _bulb(sheet, (8, y), "flasher")
        low_side(sheet, (8, y + 2.5), "drive signal", coil_return(needs))
        y += 9
    if needs.held_lights:
        sheet.text((0.5, y - 1.5), "General illumination, or any light on a continuous coil", size=13)
        feed(sheet, (8, y), "its switched supply")
        driver(sheet, (8, y), "drive signal", "relay coil", coil_return(needs))
        sheet.port((16, y), "the string's\nfused supply", "left")
        sheet.part(elm.Switch(), (16, y), (20, y), "relay contact")
        _bulb(sheet, (20, y), "the string")
        sheet.port((20, y + 2.5), "its return", "right")
    return sheet
