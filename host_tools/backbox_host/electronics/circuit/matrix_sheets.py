"""The matrix board's switch matrix, which takes no GPIO and works with silicon diodes."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import DECOUPLE
from backbox_host.electronics.circuit.matrix_pinouts import COMPARATORS_339, SELECTS_164
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Pin, Point, Sheet


def _pull_up(sheet: Sheet, at: Point) -> None:
    x, y = at
    sheet.dots(at)
    sheet.part(elm.Diode(), (x, y - 1.5), at, v.HAND_DIODE)
    sheet.part(elm.Resistor(), (x, y - 3.3), (x, y - 1.5), v.MATRIX_PULL_UP)
    sheet.rail((x, y - 3.3), "3.3 V")


def _chips(sheet: Sheet, needs: Needs) -> None:
    clock, load = (f"GP{needs.pins[key]} {key}" for key in ("in_clock", "in_load"))
    left: list[Pin] = [(14, "VCC", "3.3 V"), (1, "A", clock), (2, "B", "3.3 V"), (8, "CLK", load)]
    left += [(9, "/CLR", "reset"), (7, "GND", "ground")]
    right = [(pin, f"Q{'HGFEDCBA'[column]}", f"select {column}") for column, pin in enumerate(SELECTS_164)]
    sheet.chip((5, 2.2), v.COLUMN_REGISTER, left, right)
    for chip in range(2):
        left, right = [], [(3, "V+", "3.3 V"), (12, "V-", "ground")]
        for row, (plus, minus, output) in enumerate(COMPARATORS_339, 4 * chip):
            left += [(plus, "+", f"half {row}"), (minus, "-", "threshold")]
            right.append((output, "OUT", f"row {row}"))
        sheet.chip((15.3 + 9.7 * chip, 2.2), v.ROW_COMPARATOR, left, right)


def _one_switch(sheet: Sheet, y: float) -> None:
    x, transistor = 6, elm.BjtNpn2()
    transistor.segments[-1].arrow = "<-"  # type: ignore[union-attr]  # schemdraw points it inwards, as on a PNP
    sheet.part(transistor, (x, y + 2), (x, y), v.HAND_COLUMN_TRANSISTOR)
    base = transistor.absanchors["base"][0], -transistor.absanchors["base"][1]
    sheet.port((2.5, base[1]), "select C", "left")
    sheet.part(elm.Resistor(), (2.5, base[1]), base, v.COLUMN_BASE)
    sheet.part(elm.Resistor(), (x, y + 2), (x, y + 3.7), v.COLUMN_EMITTER)
    sheet.ground((x, y + 3.7))
    sheet.wire((x, y), (11.5, y))
    _pull_up(sheet, (x, y))
    sheet.text((9.7, y + 0.4), "column C's wire", "center")
    sheet.part(elm.Diode(), (13.5, y), (11.5, y), "its own diode")
    sheet.part(elm.Switch(), (13.5, y), (16, y))
    sheet.text((14.7, y + 0.6), "matrix:C,R", "center")
    sheet.wire((16, y), (21.5, y))
    sheet.text((17.9, y + 0.4), "row R's wire", "center")
    _pull_up(sheet, (19.7, y))
    sheet.part(elm.Resistor(), (21.5, y), (24.5, y), v.ROW_DIVIDER)
    sheet.to_ground(elm.Resistor(), (24.5, y), v.ROW_DIVIDER)
    sheet.wire((24.5, y), (26, y))
    sheet.port((26, y), "half R", "right")


def stepped_matrix(needs: Needs) -> Sheet:
    notes = [
        "This is for matrix_board = true. Each row and each column has the parts that are drawn for one.",
        "Any silicon diode will do at a switch, with its band towards the column. If a machine's diodes point the "
        "other way, use its rows as the columns, and swap C and R in the machine file.",
        f"Rows 0 to 7 go to the first {v.INPUT_REGISTER}. Tie the + input of a comparator with no row to 3.3 V.",
        DECOUPLE,
    ]
    sheet = Sheet("Switch matrix with no pins of its own", 31.5, 24.3, notes)
    _chips(sheet, needs)
    _one_switch(sheet, 12.5)
    for x, net, upper, lower in (
        (4, "reset", v.COLUMN_RESET, v.DECOUPLING),
        (12, "threshold", v.THRESHOLD_UPPER, v.THRESHOLD_LOWER),
    ):
        sheet.port((x - 1, 20.8), net, "left")
        sheet.wire((x - 1, 20.8), (x, 20.8))
        sheet.to_rail(elm.Resistor(), (x, 20.8), upper, "3.3 V")
        sheet.to_ground(elm.Resistor() if lower.unit == "Ω" else elm.Capacitor(), (x, 20.8), lower)
    sheet.wire((12, 20.8), (15, 20.8))
    sheet.to_ground(elm.Capacitor(), (15, 20.8), v.DECOUPLING)
    sheet.port((21, 20.8), "row R", "left")
    sheet.wire((21, 20.8), (22, 20.8))
    sheet.to_rail(elm.Resistor(), (22, 20.8), v.COMPARATOR_PULL_UP, "3.3 V")
    return sheet
