"""Coil drivers, flippers, lights and the display."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.circuit import values as v
from backbox_host.circuit.needs import Needs
from backbox_host.circuit.pinouts import OUTPUTS_595
from backbox_host.circuit.sheet import Pin, Point, Sheet, named, room_for

_DECOUPLE = f"Put {v.DECOUPLING} across each chip's supply pins."
_FLYBACK = f"Solder each diode at its coil, with the band to {v.COIL_VOLTS} V. Run each coil's feed with its return."
SIGNAL_BUFFER_NOTE = (
    f"The heartbeat and the LEDs share one {v.SIGNAL_BUFFER}. Pin 14 is 5 V, with {v.DECOUPLING}. "
    "Ground pin 7, each /OE (1, 4, 10, 13) and each spare input."
)


def buffer_input(sheet: Sheet, at: Point, name: str) -> None:
    """From a Pico pin to a 5 V chip's input, which is 4.5 to the right."""
    x, y = at
    sheet.port(at, name, "left")
    sheet.part(elm.Resistor(), at, (x + 2.5, y), v.LINE_SERIES)
    sheet.to_ground(elm.Resistor(), (x + 2.5, y), v.PIN_PULL_DOWN)
    sheet.wire((x + 2.5, y), (x + 4.5, y))


def _shifter(sheet: Sheet, at: Point, low_side: str, high_side: str) -> None:
    """A MOSFET level shifter, which leaves its 5 V side high while the Pico has no power."""
    x, y = at
    sheet.port(at, low_side, "left")
    gate, source = sheet.mosfet((x + 6, y - 1.5), v.SHIFTER)
    sheet.wire(at, source)
    sheet.text((x + 6.2, y), "S")
    sheet.text((x + 5.8, y - 1.6), "D", "right")
    sheet.rail(gate, "3.3 V")
    sheet.to_rail(elm.Resistor(), (x + 1, y), v.SHIFTER_PULL_UP, "3.3 V")
    sheet.wire((x + 6, y - 1.5), (x + 9.5, y - 1.5))
    sheet.to_rail(elm.Resistor(), (x + 8, y - 1.5), v.SHIFTER_PULL_UP, "5 V")
    sheet.port((x + 9.5, y - 1.5), high_side, "right")


def _driver(sheet: Sheet, at: Point, signal: str, winding: str) -> None:
    """A winding that hangs from `at`, with its diode and its MOSFET."""
    x, y = at
    sheet.part(elm.Inductor2(), at, (x, y + 2.5))
    sheet.text((x - 0.5, y + 1.25), winding, "right")
    sheet.wire(at, (x + 1.5, y))
    sheet.part(elm.Diode(), (x + 1.5, y + 2.5), (x + 1.5, y), v.FLYBACK)
    sheet.wire((x + 1.5, y + 2.5), (x, y + 2.5), (x, y + 3))
    sheet.dots(at, (x, y + 2.5))
    gate, source = sheet.mosfet((x, y + 3), v.MOSFET)
    node = (x - 2.2, gate[1])
    sheet.wire(gate, node)
    sheet.part(elm.Resistor(), (x - 4.5, gate[1]), node, v.GATE_SERIES)
    sheet.port((x - 4.5, gate[1]), signal, "left")
    sheet.part(elm.Resistor(), node, (node[0], node[1] + 2), v.GATE_PULL_DOWN)
    sheet.wire(source, (x, node[1] + 2), (node[0], node[1] + 2))
    sheet.dots(node, (x, node[1] + 2))
    sheet.ground((x, node[1] + 2), "coil ground")


def _feed(sheet: Sheet, at: Point) -> None:
    sheet.port((at[0] - 3.5, at[1]), f"switched {v.COIL_VOLTS} V", "left")
    sheet.part(elm.Fuse(), (at[0] - 3.5, at[1]), at, v.BANK_FUSE)


def coil_driver(_needs: Needs) -> Sheet:
    notes = [
        _FLYBACK,
        f"A drive signal is a 5 V output of a {v.OUTPUT_REGISTER} or {v.COIL_BUFFER}, never a Pico pin.",
        f"Up to {v.COILS_A_BANK} coils share a fuse. Each flipper has its own.",
    ]
    sheet = Sheet("Coil driver", 17, 10.2, notes)
    _feed(sheet, (8.5, 2.7))
    _driver(sheet, (8.5, 2.7), "drive signal", "coil")
    return sheet


def flippers(needs: Needs) -> Sheet:
    kinds = [("Dual-wound", ["power winding", "hold winding"], ["coil", "hold_coil"])] * bool(needs.dual_wound)
    kinds += [("Single-wound, held by PWM", ["winding"], ["coil"])] * bool(needs.single_wound)
    notes = [
        _FLYBACK,
        "The button and the EOS are plain switch inputs, and carry no coil current.",
        "Measure the windings first: the power winding has a few ohms, and burns if wired as the hold winding.",
    ]
    sheet = Sheet("Flippers", 23, 2 + 9.3 * len(kinds), notes)
    for row, (title, windings, keys) in enumerate(kinds):
        y = 3.5 + 9.3 * row
        sheet.text((0.5, y - 1.5), title, size=13)
        _feed(sheet, (8, y))
        sheet.wire((8, y), (8 + 11 * (len(windings) - 1) + 1.5, y))
        for column, (winding, key) in enumerate(zip(windings, keys, strict=True)):
            _driver(sheet, (8 + 11 * column, y), f"drive signal\nof {key}", winding)
    if needs.dual_wound:
        sheet.dots((9.5, 3.5))
    return sheet


def gpio_coils(needs: Needs) -> Sheet:
    coils = sorted(needs.gpio_coils)
    chips = [coils[first : first + 8] for first in range(0, len(coils), 8)]
    sheet = Sheet("Buffer for GPIO coils", 16, 6.5 + 7.5 * len(chips), [_DECOUPLE])
    buffer_input(sheet, (5, 2.5), "each coil's GPn")
    sheet.port((9.5, 2.5), "from GPn", "right")
    for index, pins in enumerate(chips):
        left = [(2 + bit, f"A{bit}", f"from GP{pins[bit]}" if bit < len(pins) else "ground") for bit in range(8)]
        right = [(18 - bit, f"Y{bit}", f"drive gpio:{pins[bit]}" if bit < len(pins) else "") for bit in range(8)]
        left += [(1, "/OE1", "ground"), (19, "/OE2", "ground")]
        right += [(20, "VCC", "5 V"), (10, "GND", "ground")]
        sheet.chip((5.5, 6.5 + 7.5 * index), v.COIL_BUFFER, left, right)
    return sheet


def output_chain(needs: Needs) -> Sheet:
    count = needs.output_registers
    notes = ["The chips power up with any outputs set. /OE stays high until the Pico drives its pin low.", _DECOUPLE]
    room = room_for(needs.chain_outputs.values())
    sheet = Sheet("Output chain", 25 + 2 * room, 8.3 + 6.3 * ((count + 1) // 2), notes)
    for row, (key, net) in enumerate({"out_data": "data", "out_clock": "clock", "out_latch": "latch"}.items()):
        y = 2.6 + 1.6 * row
        sheet.port((4, y), f"GP{needs.pins[key]} {key}", "left")
        sheet.part(elm.Resistor(), (4, y), (6.5, y), v.LINE_SERIES)
        sheet.port((6.5, y), net, "right")
    _shifter(sheet, (13, 5.8), f"GP{needs.pins['out_enable']} out_enable", "/OE")
    for index in range(count):
        left: list[Pin] = [
            (16, "VCC", "5 V"),
            (10, "/MR", "5 V"),
            (14, "DS", f"Q7S of U{20 + index}" if index else "data"),
            (11, "SHCP", "clock"),
            (12, "STCP", "latch"),
            (13, "/OE", "/OE"),
            (9, "Q7S", f"DS of U{22 + index}" if index + 1 < count else ""),
            (8, "GND", "ground"),
        ]
        drives = [named(f"drive chain:{bit}", needs.chain_outputs.get(bit)) for bit in range(8 * index, 8 * index + 8)]
        right = [(OUTPUTS_595[bit], f"Q{'ABCDEFGH'[bit]}", drives[bit]) for bit in range(8)]
        at = (4.5 + (12 + room) * (index % 2), 8.3 + 6.3 * (index // 2))
        sheet.chip(at, f"U{21 + index}  {v.OUTPUT_REGISTER}", left, right)
    return sheet


def lights(needs: Needs) -> Sheet:
    notes = [
        SIGNAL_BUFFER_NOTE,
        f"Give each {v.LEDS_A_FEED} LEDs a fused feed of their own, and cut the strip's 5 V track between feeds.",
    ]
    sheet = Sheet("Lights", 24, 9.3, notes)
    buffer_input(sheet, (3, 5.5), f"GP{needs.pins['leds']} leds")
    sheet.box((7.5, 4.8), 2.5, 1.4, f"{v.SIGNAL_BUFFER}\n5 in, 6 out")
    sheet.part(elm.Resistor(), (10, 5.5), (14, 5.5), v.STRIP_SERIES)
    sheet.box((14, 4.5), 4, 2, f"DIN of the\n{v.STRIP} strip")
    sheet.port((12, 2.8), "5 V supply", "left")
    sheet.part(elm.Fuse(), (12, 2.8), (16, 2.8), v.STRIP_FUSE)
    sheet.wire((16, 4.5), (16, 2.8), (19.5, 2.8))
    sheet.part(elm.Capacitor(polar=True), (19.5, 2.8), (19.5, 7.3), v.STRIP_RESERVOIR)
    sheet.wire((16, 6.5), (16, 7.3), (19.5, 7.3))
    sheet.dots((16, 2.8), (16, 7.3))
    sheet.ground((16, 7.3))
    return sheet


def display(needs: Needs) -> Sheet:
    notes = [f"The display is a {v.DISPLAY}, on 5 V and the logic ground."]
    sheet = Sheet("Display", 19, 12, notes)
    for row, line in enumerate(("sda", "scl")):
        pin = needs.pins[f"display_{line}"]
        _shifter(sheet, (4.5, 5.8 + 5 * row), f"GP{pin} display_{line}", f"backpack's {line.upper()}")
    return sheet
