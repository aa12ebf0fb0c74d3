"""The pieces that several sheets of outputs share."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Sequence

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.circuit.sheet import Pin, Point, Sheet, named, room_for

DECOUPLE = f"Put {v.DECOUPLING} across each chip's supply pins."
FLYBACK = "Solder each diode at its coil, with the band to the supply. Run each coil's feed with its return."
OWN_SUPPLY = (
    f"A load with volts of its own has its own fuse. From {v.SECOND_VOLTS[0]} V up it is fed as in second-supply.svg. "
    "Below that, use a converter that the switched rail feeds, with both its minus terminals on the coil ground."
)
SLEEVES = "A MOSFET's metal tab is live. Cover each with heat-shrink sleeve, so that vibration cannot join two."
GUARDED = "Each wire that leaves the logic passes through its guard, in wire-guards.svg."
SHUNT_RETURN = "shunt return"


def coil_return(needs: Needs) -> str:
    """Where the source of each driver on a coil output goes."""
    return SHUNT_RETURN if needs.shunt_milliohms else "coil ground"


def buffer_input(sheet: Sheet, at: Point, name: str) -> None:
    """From a Pico pin to a 5 V chip's input, which is 4.5 to the right."""
    x, y = at
    sheet.port(at, name, "left")
    sheet.part(elm.Resistor(), at, (x + 2.5, y), v.LINE_SERIES)
    sheet.to_ground(elm.Resistor(), (x + 2.5, y), v.PIN_PULL_DOWN)
    sheet.wire((x + 2.5, y), (x + 4.5, y))


def shifter(sheet: Sheet, at: Point, pico_side: str, high_side: str) -> None:
    """A MOSFET level shifter, which leaves its 5 V side high while the Pico has no power."""
    x, y = at
    sheet.port(at, pico_side, "left")
    gate, source = sheet.mosfet((x + 6, y - 1.5), v.SHIFTER)
    sheet.wire(at, source)
    sheet.text((x + 6.2, y), "S")
    sheet.text((x + 5.8, y - 1.6), "D", "right")
    sheet.rail(gate, "3.3 V")
    sheet.to_rail(elm.Resistor(), (x + 1, y), v.SHIFTER_PULL_UP, "3.3 V")
    sheet.wire((x + 6, y - 1.5), (x + 9.5, y - 1.5))
    sheet.to_rail(elm.Resistor(), (x + 8, y - 1.5), v.SHIFTER_PULL_UP, "5 V")
    sheet.port((x + 9.5, y - 1.5), high_side, "right")


def driver(sheet: Sheet, at: Point, signal: str, winding: str, returns_to: str) -> None:
    """A winding that hangs from `at`, with its diode and its MOSFET."""
    x, y = at
    sheet.part(elm.Inductor2(), at, (x, y + 2.5))
    sheet.text((x - 0.5, y + 1.25), winding, "right")
    sheet.wire(at, (x + 1.5, y))
    sheet.part(elm.Diode(), (x + 1.5, y + 2.5), (x + 1.5, y), v.HAND_FLYBACK)
    sheet.wire((x + 1.5, y + 2.5), (x, y + 2.5), (x, y + 3))
    sheet.dots(at, (x, y + 2.5))
    low_side(sheet, (x, y + 3), signal, returns_to)


def low_side(
    sheet: Sheet,
    drain: Point,
    signal: str,
    returns_to: str,
    mosfet: v.Device = v.HAND_MOSFET,
    resistors: tuple[v.Passive, v.Passive] = (v.GATE_SERIES, v.GATE_PULL_DOWN),
) -> None:
    """A coil's MOSFET also gets a Zener diode on its gate."""
    x, (series, pull_down) = drain[0], resistors
    gate, source = sheet.mosfet(drain, mosfet)
    node = start = (x - 2.2, gate[1])
    if mosfet == v.HAND_MOSFET:
        start = (x - 3.1, gate[1])
        sheet.part(elm.Zener(), (start[0], start[1] + 2), start)
        sheet.text((start[0] - 0.45, start[1] + 1.1), v.HAND_GATE_ZENER, "right")
        sheet.dots(start, (node[0], node[1] + 2))
    sheet.wire(gate, start)
    sheet.part(elm.Resistor(), (start[0] - 2.3, gate[1]), start, series)
    sheet.port((start[0] - 2.3, gate[1]), signal, "left")
    sheet.part(elm.Resistor(), node, (node[0], node[1] + 2), pull_down)
    sheet.wire(source, (x, node[1] + 2), (start[0], node[1] + 2))
    sheet.dots(node, (x, node[1] + 2))
    if returns_to == SHUNT_RETURN:  # a ground symbol would invite a wire around the shunt
        sheet.wire((x, node[1] + 2), (x, node[1] + 2.5))
        sheet.port((x, node[1] + 2.5), returns_to, "right")
    else:
        sheet.ground((x, node[1] + 2), returns_to)


def surge_clamp(sheet: Sheet, winding_at: Point) -> None:
    """Across the `driver` whose winding hangs from there. It comes after the fuse, since it fails shorted."""
    x, top = winding_at
    right, bottom = x + 4.5, top + 5.75
    sheet.wire((x + 1.5, top), (right, top))
    sheet.part(elm.Zener(), (right, bottom), (right, top), v.HAND_RAIL_CLAMP)
    sheet.wire((right, bottom), (x, bottom))
    sheet.dots((x + 1.5, top))


def feed(sheet: Sheet, at: Point, supply: str, fuse: v.Device = v.BANK_FUSE) -> None:
    sheet.port((at[0] - 3.5, at[1]), supply, "left")
    sheet.part(elm.Fuse(), (at[0] - 3.5, at[1]), at, fuse)


def register_chain(
    title: str,
    notes: list[str],
    pins: dict[str, int],
    prefix: str,
    first: int,
    outputs: list[tuple[str, str | None]],
    enables: Sequence[str] = (),
) -> Sheet:
    """74HCT595s from U`first`, on the `[board]` pins with this prefix. Each output has a place, and perhaps a name.

    `enables` says what the first chips' /OE pins go to, where that is not the chain's own /OE.
    """
    count, top = len(outputs) // 8, 13.8
    room = room_for(name for _, name in outputs if name)
    buffer = (
        f"This chain has a {v.SIGNAL_BUFFER} of its own, beside the Pico: a slow edge could slip a bit to the wrong "
        "output. Its pin 14 is 5 V. Ground pins 1, 4, 7, 10, 12 and 13. Run a ground wire beside the clock's."
    )
    sheet = Sheet(title, max(31, 25 + 2 * room), top + 6.3 * ((count + 1) // 2), [*notes, buffer, DECOUPLE])
    for row, (net, legs) in enumerate((("data", "2 in, 3 out"), ("clock", "5 in, 6 out"), ("latch", "9 in, 8 out"))):
        y = 2.6 + 3.7 * row
        buffer_input(sheet, (4, y), f"GP{pins[f'{prefix}_{net}']} {prefix}_{net}")
        sheet.box((8.5, y - 0.7), 2.6, 1.4, f"{v.SIGNAL_BUFFER}\n{legs}")
        sheet.part(elm.Resistor(), (11.1, y), (14.5, y), v.RIBBON_SERIES)
        sheet.port((14.5, y), net, "right")
    shifter(sheet, (19.5, 8.2), f"GP{pins[f'{prefix}_enable']} {prefix}_enable", "/OE")
    for index in range(count):
        left: list[Pin] = [
            (16, "VCC", "5 V"),
            (10, "/MR", "5 V"),
            (14, "DS", f"Q7S of U{first + index - 1}" if index else "data"),
            (11, "SHCP", "clock"),
            (12, "STCP", "latch"),
            (13, "/OE", enables[index] if index < len(enables) else "/OE"),
            (9, "Q7S", f"DS of U{first + index + 1}" if index + 1 < count else ""),
            (8, "GND", "ground"),
        ]
        right = [(OUTPUTS_595[bit], f"Q{'ABCDEFGH'[bit]}", named(*outputs[8 * index + bit])) for bit in range(8)]
        at = (4.5 + (12 + room) * (index % 2), top + 6.3 * (index // 2))
        sheet.chip(at, f"U{first + index}  {v.OUTPUT_REGISTER}", left, right)
    return sheet
