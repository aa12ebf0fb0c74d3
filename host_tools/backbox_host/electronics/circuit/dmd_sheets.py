"""The dot-matrix display: its supply, panels and lead, and the buffers that a bare Pico needs to drive the panels."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.display_sheets import bus_shifters, shared_bus_notes
from backbox_host.electronics.circuit.drivers import DECOUPLE
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import DMD_BUS_PINS, HUB75, PANEL_PINS, pico_pin
from backbox_host.electronics.circuit.sheet import Pin, Point, Sheet

_FIVE, _GROUND = "display 5 V", "display ground"
_FIRST_BUFFER = 61


def dmd(needs: Needs) -> Sheet:
    assert needs.dmd
    notes = [
        "The panels are drawn as seen from behind. Their arrows point away from the display board.",
        "Never join this supply's + to the logic's 5 V. Its - meets the logic ground only through the I2C lead.",
        "Run each wire from the supply itself, and put the fuses at that end. A ribbon must not be a panel's ground.",
        f"Use {v.PANEL_WIRE} for the panels. Check each lead's polarity against the marks on its panel.",
        "A Pico needs the buffers of dmd-buffers.svg. An Interstate 75 has its own, and plugs straight into the panel.",
        "Unplug an Interstate 75's 5 V wire before you plug in its USB, or the computer may feed the panels.",
    ]
    sheet = Sheet("Dot-matrix display: panels and supply", 36, 14.6, notes)
    sheet.box((7, 2), 6.5, 4)
    sheet.text((10.25, 3.5), f"Display board\n{v.DISPLAY_BOARD}\n{v.DISPLAY_BOARD.value}", "center")
    sheet.wire((5.5, 4), (7, 4))
    sheet.port((5.5, 4), "the I2C lead,\nin dmd-lead.svg", "left")
    for x, side in ((17, "right"), (27, "left")):
        sheet.box((x, 2), 6.5, 4)
        sheet.text((x + 3.25, 3.2), f"{v.PANEL}\nthe player's {side} half", "center")
        sheet.text((x + 0.2, 4.4), "IN")
        sheet.text((x + 6.3, 4.4), "OUT", "right")
        sheet.part(elm.Arrow(), (x - 3.5, 4.4), (x, 4.4), "16-way ribbon")
    sheet.box((0.5, 9.4), 4.5, 4.2, v.panel_supply(needs.dmd))
    sheet.text((4.8, 10.2), "+", "right")
    sheet.text((4.8, 12.8), "-", "right")
    sheet.wire((5, 10.2), (28.5, 10.2))
    sheet.wire((5, 12.8), (32.3, 12.8))
    for x, fuse in ((7, v.DISPLAY_BOARD_FUSE), (17, v.panel_fuse(needs.dmd)), (27, v.panel_fuse(needs.dmd))):
        sheet.text((x + 1.5, 5.6), "5 V", "center")
        sheet.text((x + 5.3, 5.6), "GND", "center")
        sheet.part(elm.Fuse(), (x + 1.5, 10.2), (x + 1.5, 6), fuse)
        sheet.wire((x + 5.3, 6), (x + 5.3, 12.8))
    sheet.dots((8.5, 10.2), (18.5, 10.2), (12.3, 12.8), (22.3, 12.8))
    sheet.text((8.9, 6.6), _FIVE)
    sheet.text((6, 13.3), _GROUND)
    return sheet


def dmd_lead(needs: Needs) -> Sheet:
    notes = [
        "The bus is at 5 V, which would damage the display board. So each line is shifted down again, at that board.",
        f"The lead carries no 5 V wire. Keep it under {v.LONGEST_LEAD_CM} cm, and away from the coils' wires.",
        "On an Interstate 75 use the Qw/ST socket: SDA is blue, SCL yellow, 3.3 V red and ground black.",
        "The display board may be switched off alone: its shifters then let go of the bus.",
        *shared_bus_notes(needs),
    ]
    sheet = Sheet("Dot-matrix display: the I2C lead", 34, 15, notes)
    sheet.text((8, 1.5), "At the game's board, on its 3.3 V and 5 V", "center", 12)
    sheet.text((25.5, 1.5), "At the display board, on that board's own 3.3 V", "center", 12)
    bus_shifters(sheet, needs, top=6.6)
    for row, (line, gpio) in enumerate(DMD_BUS_PINS.items()):
        y = 5.1 + 5 * row
        sheet.text((17.5, y - 0.4), f"the lead's {line}", "center")
        sheet.wire((14, y), (23, y))
        gate, source = sheet.mosfet((23, y), v.SHIFTER)
        sheet.text((23.2, y - 0.1), "D")
        sheet.text((22.8, y + 1.6), "S", "right")
        sheet.port(gate, "3.3 V", "left")
        sheet.wire(source, (28, source[1]))
        sheet.to_rail(elm.Resistor(), (26.3, source[1]), v.SHIFTER_PULL_UP, "3.3 V")
        sheet.port((28, source[1]), f"GP{gpio}, a Pico's pin {pico_pin(gpio)}", "right")
    sheet.port((4.5, 13.5), "logic ground", "left")
    sheet.wire((4.5, 13.5), (28, 13.5))
    sheet.text((17.5, 13.1), "the lead's GND", "center")
    sheet.port((28, 13.5), _GROUND, "right")
    return sheet


def dmd_buffers(_: Needs) -> Sheet:
    notes = [
        "Build this only for a bare Pico or Pico 2. The panels' inputs want 5 V, and the Pico's pins give 3.3 V.",
        "The pull-up keeps the panels dark until the display board has started.",
        "A panel of 32 rows has no use for E, and many ground that pin. So join it to ground, and not to GP10.",
        DECOUPLE,
    ]
    sheet = Sheet("Dot-matrix display: buffers for a bare Pico", 39, 15.2, notes)
    signals = list(PANEL_PINS)
    for index in range(v.PANEL_BUFFERS):
        _buffer(sheet, (6.5 + 13 * index, 2.4), _FIRST_BUFFER + index, signals[8 * index : 8 * index + 8])
    ends = [(pin, name, name if name in PANEL_PINS else "ground") for pin, name in HUB75.items()]
    sheet.chip((31.5, 2.4), "HUB75 header, to the first panel's IN", ends[::2], ends[1::2])
    sheet.port((4, 12.6), _FIVE, "left")
    sheet.part(elm.Schottky(), (4, 12.6), (7.5, 12.6), v.PICO_FEED)
    sheet.port((7.5, 12.6), "VSYS, the Pico's pin 39", "right")
    sheet.port((4, 13.8), _GROUND, "left")
    sheet.wire((4, 13.8), (7.5, 13.8))
    sheet.port((7.5, 13.8), "ground, and the Pico's pin 38", "right")
    sheet.port((20, 13.8), f"GP{PANEL_PINS['/OE']}", "left")
    sheet.wire((20, 13.8), (21.5, 13.8))
    sheet.to_rail(elm.Resistor(), (21.5, 13.8), v.BLANKING_PULL_UP, "the Pico's 3.3 V")
    return sheet


def _buffer(sheet: Sheet, at: Point, number: int, signals: list[str]) -> None:
    """An input that is not used is grounded, since one that floats draws current."""
    inputs = [f"GP{PANEL_PINS[name]}, the Pico's pin {pico_pin(PANEL_PINS[name])}" for name in signals]
    spare = 8 - len(signals)
    left: list[Pin] = [(2 + bit, f"A{bit + 1}", source) for bit, source in enumerate(inputs + ["ground"] * spare)]
    right: list[Pin] = [(18 - bit, f"B{bit + 1}", name) for bit, name in enumerate(signals + [""] * spare)]
    left += [(1, "DIR", _FIVE), (20, "VCC", _FIVE), (19, "/G", "ground"), (10, "GND", "ground")]
    sheet.chip(at, f"U{number}  {v.PANEL_BUFFER}", left, right)
