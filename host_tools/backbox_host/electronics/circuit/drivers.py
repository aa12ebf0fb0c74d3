"""The pieces that several sheets of outputs share."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.circuit.sheet import Pin, Point, Sheet, named, room_for

DECOUPLE = f"Put {v.DECOUPLING} across each chip's supply pins."
FLYBACK = "Solder each diode at its coil, with the band to the supply. Run each coil's feed with its return."
OWN_SUPPLY = (
    "A load with volts of its own has its own fuse, and a converter that the switched rail feeds by a diode. "
    "Both its minus terminals go to the coil ground."
)
SHUNT_RETURN = "shunt return"


def coil_return(needs: Needs) -> str:
    """Where the source of each driver on a coil output goes."""
    return SHUNT_RETURN if needs.shunt_milliohms else "coil ground"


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
    sheet.part(elm.Diode(), (x + 1.5, y + 2.5), (x + 1.5, y), v.FLYBACK)
    sheet.wire((x + 1.5, y + 2.5), (x, y + 2.5), (x, y + 3))
    sheet.dots(at, (x, y + 2.5))
    low_side(sheet, (x, y + 3), signal, returns_to)


def low_side(sheet: Sheet, drain: Point, signal: str, returns_to: str, mosfet: v.Device = v.MOSFET) -> None:
    x = drain[0]
    gate, source = sheet.mosfet(drain, mosfet)
    node = (x - 2.2, gate[1])
    sheet.wire(gate, node)
    sheet.part(elm.Resistor(), (x - 4.5, gate[1]), node, v.GATE_SERIES)
    sheet.port((x - 4.5, gate[1]), signal, "left")
    sheet.part(elm.Resistor(), node, (node[0], node[1] + 2), v.GATE_PULL_DOWN)
    sheet.wire(source, (x, node[1] + 2), (node[0], node[1] + 2))
    sheet.dots(node, (x, node[1] + 2))
    if returns_to == SHUNT_RETURN:  # a ground symbol would invite a wire around the shunt
        sheet.wire((x, node[1] + 2), (x, node[1] + 2.5))
        sheet.port((x, node[1] + 2.5), returns_to, "right")
    else:
        sheet.ground((x, node[1] + 2), returns_to)


def feed(sheet: Sheet, at: Point, supply: str, fuse: v.Device = v.BANK_FUSE) -> None:
    sheet.port((at[0] - 3.5, at[1]), supply, "left")
    sheet.part(elm.Fuse(), (at[0] - 3.5, at[1]), at, fuse)


def register_chain(
    title: str, notes: list[str], pins: dict[str, int], prefix: str, first: int, outputs: list[tuple[str, str | None]]
) -> Sheet:
    """74HCT595s from U`first`, on the `[board]` pins with this prefix. Each output has a place, and perhaps a name."""
    count = len(outputs) // 8
    room = room_for(name for _, name in outputs if name)
    sheet = Sheet(title, 25 + 2 * room, 8.3 + 6.3 * ((count + 1) // 2), [*notes, DECOUPLE])
    for row, net in enumerate(("data", "clock", "latch")):
        y = 2.6 + 1.6 * row
        sheet.port((4, y), f"GP{pins[f'{prefix}_{net}']} {prefix}_{net}", "left")
        sheet.part(elm.Resistor(), (4, y), (6.5, y), v.LINE_SERIES)
        sheet.port((6.5, y), net, "right")
    shifter(sheet, (13, 5.8), f"GP{pins[f'{prefix}_enable']} {prefix}_enable", "/OE")
    for index in range(count):
        left: list[Pin] = [
            (16, "VCC", "5 V"),
            (10, "/MR", "5 V"),
            (14, "DS", f"Q7S of U{first + index - 1}" if index else "data"),
            (11, "SHCP", "clock"),
            (12, "STCP", "latch"),
            (13, "/OE", "/OE"),
            (9, "Q7S", f"DS of U{first + index + 1}" if index + 1 < count else ""),
            (8, "GND", "ground"),
        ]
        right = [(OUTPUTS_595[bit], f"Q{'ABCDEFGH'[bit]}", named(*outputs[8 * index + bit])) for bit in range(8)]
        at = (4.5 + (12 + room) * (index % 2), 8.3 + 6.3 * (index // 2))
        sheet.chip(at, f"U{first + index}  {v.OUTPUT_REGISTER}", left, right)
    return sheet
