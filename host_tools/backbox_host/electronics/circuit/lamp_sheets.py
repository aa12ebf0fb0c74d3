"""Lamps, flashers and general illumination."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import OWN_SUPPLY, coil_return, driver, feed, low_side, register_chain
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import FIRST_LAMP_CHIP_NUMBER
from backbox_host.electronics.circuit.sheet import Point, Sheet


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
    return register_chain("Lamp chain", notes, needs.pins, "lamp", FIRST_LAMP_CHIP_NUMBER, outputs)


def lamp_driver(_needs: Needs) -> Sheet:
    notes = [
        "Each lamp on the chain has one. The lamps of each chip share a fuse.",
        "The supply is DC. The lamp ground has its own wire to the one ground joint.",
        f"The parts list allows {v.LAMP_AMPS:g} A a lamp. For a string of bulbs, size the supply and the fuse again.",
    ]
    sheet = Sheet("Lamp driver", 17, 9.9, notes)
    feed(sheet, (8.5, 2.7), f"{v.LAMP_VOLTS} V supply", v.LAMP_FUSE)
    _bulb(sheet, (8.5, 2.7), "lamp")
    low_side(sheet, (8.5, 5.2), "lamp chain:N", "lamp ground")
    return sheet


def lamp_matrix(_needs: Needs) -> Sheet:
    notes = [
        "Each column and each row has one driver. Each lamp has its own diode, with the band towards the row.",
        f"A lamp gets {v.MATRIX_VOLTS} V for an eighth of the time. A column that stays on burns its bulbs out,",
        "so fit the pull-up on /OE, and try the matrix with one bulb first.",
        "The lamp ground has its own wire to the one ground joint.",
    ]
    sheet = Sheet("Lamp matrix", 24, 15.9, notes)
    feed(sheet, (8, 2.7), f"{v.MATRIX_VOLTS} V supply", v.MATRIX_FUSE)
    sheet.wire((8, 2.7), (19, 2.7), (19, 4))
    gate, drain = sheet.p_mosfet((19, 4), v.COLUMN_MOSFET)
    sheet.part(elm.Resistor(), (9, 2.7), (9, gate[1]), v.COLUMN_PULL_UP)
    sheet.wire((9, gate[1]), gate)
    sheet.part(elm.Resistor(), (9, gate[1]), (9, 7.2), v.COLUMN_SERIES)
    sheet.dots((9, 2.7), (9, gate[1]), (19, 6))
    low_side(sheet, (9, 7.2), "lamp column C", "lamp ground", v.SHIFTER)
    sheet.wire(drain, (19, 6), (20, 6))
    sheet.port((20, 6), "column C's lamps", "right")
    _bulb(sheet, (19, 6), "matrix:C,R")
    sheet.part(elm.Diode(), (19, 8.5), (19, 10.5), v.LAMP_DIODE)
    sheet.wire((20, 10.5), (19, 10.5), (19, 11.2))
    sheet.dots((19, 10.5))
    sheet.port((20, 10.5), "row R's diodes", "right")
    low_side(sheet, (19, 11.2), "lamp row R", "lamp ground")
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
