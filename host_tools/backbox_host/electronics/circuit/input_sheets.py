"""The Pico's pins, and the switch inputs."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.pinouts import INPUTS_165, OUTPUTS_238, PICO
from backbox_host.electronics.circuit.sheet import Pin, Sheet, named, room_for


def pico(needs: Needs) -> Sheet:
    uses = {"GND": "ground", "3V3": "3.3 V", "VSYS": "VSYS"}
    uses |= {f"GP{pin}": name for pin, name in (needs.gpio_switches | needs.gpio_coils).items()}
    for pin in needs.pins.values():  # only the defaults share pins
        uses[f"GP{pin}"] = " or ".join(key for key, its_pin in needs.pins.items() if its_pin == pin)
    if needs.shunt_milliohms:
        uses["AGND"] = "sensing ground"
    pins = [(number, name, uses.get(name, "")) for number, name in PICO.items()]
    margin = max(6, 2 + 0.22 * max(map(len, uses.values())))
    notes = ["Seen from above, with USB at the top. No GPIO may be given 5 V.", "The diode lets USB stay plugged in."]
    sheet = Sheet("The Pico's pins", 2 * margin + 4, 16.3, notes)
    sheet.chip((margin, 2), v.PICO, pins[:20], pins[:19:-1], width=4)
    sheet.port((margin, 15), "5 V", "left")
    sheet.part(elm.Schottky(), (margin, 15), (margin + 4, 15), v.PICO_FEED)
    sheet.port((margin + 4, 15), "VSYS", "right")
    return sheet


def _filter(sheet: Sheet, y: float, parts: tuple[v.Passive, v.Passive, v.Passive], goes_to: str) -> None:
    """From the wire at x = 7: a pull-up, a series resistor and a capacitor."""
    pull_up, series, capacitor = parts
    sheet.to_rail(elm.Resistor(), (7, y), str(pull_up).replace(f" {v.ARRAY}", ""), "3.3 V")
    sheet.wire((7, y), (8.5, y))
    sheet.part(elm.Resistor(), (8.5, y), (11, y), str(series).replace(f" {v.ARRAY}", ""))
    sheet.to_ground(elm.Capacitor(), (11, y), capacitor)
    if series != v.SWITCH_SERIES:
        sheet.to_rail(elm.Schottky(), (13.5, y), f"half of a {v.CLAMP}", "3.3 V")
        sheet.to_ground(elm.Schottky(reverse=True), (13.5, y), "its other half")
    sheet.wire((11, y), (15.5, y))
    sheet.port((15.5, y), goes_to, "right")


def switches(needs: Needs) -> Sheet:
    kinds = [("A switch\non a GPIO", v.GPIO_SERIES, v.GPIO_FILTER, "its GPIO")] * bool(needs.gpio_switches)
    if needs.chain_switches:
        kinds.append(("A switch\non the chain", v.SWITCH_SERIES, v.SWITCH_FILTER, f"its {v.INPUT_REGISTER} input"))
    notes = [
        "All but the switch is at the board. The switches' ground wire goes straight to the one ground joint, and not "
        f"through the logic's wiring: a coil's lug may touch it. Use {v.BANK_WIRE}.",
        f"If {needs.volts:g} V stays on a switch's wire, it burns that switch's pull-up. The clamp on 3.3 V, in "
        "logic-supply.svg, saves the Pico.",
    ]
    sheet = Sheet("Switch inputs", 21, 2 + 6.5 * len(kinds), notes)
    for row, (name, series, capacitor, goes_to) in enumerate(kinds):
        y = 4.6 + 6.5 * row
        sheet.part(elm.Switch(), (2, y), (2, y + 2))
        sheet.text((2.8, y + 1), name)
        sheet.ground((2, y + 2))
        sheet.wire((2, y), (7, y))
        _filter(sheet, y, (v.SWITCH_PULL_UP, series, capacitor), goes_to)
    return sheet


def input_chain(needs: Needs) -> Sheet:
    chips = [[f"row {bit}" for bit in range(8)]] * bool(needs.matrix_switches)
    chips += [
        [named(f"chain:{bit}", needs.chain_inputs.get(bit)) for bit in range(8 * chip, 8 * chip + 8)]
        for chip in range(needs.chain_registers)
    ]
    room = room_for(needs.chain_inputs.values())
    notes = [
        "Each input in use comes from its own filter. Tie the others to 3.3 V.",
        "A plain 74HC165 has the same pins, but no Schmitt inputs for the filters' slow edges.",
        f"Put {v.CABLE_SERIES} in the clock's wire and in the load's, at the Pico. Run a ground wire beside each.",
        f"Put {v.DECOUPLING} across each chip's supply pins.",
    ]
    sheet = Sheet("Input chain", 1 + (11 + room) * min(len(chips), 2), 2.2 + 6.3 * ((len(chips) + 1) // 2), notes)
    for index, inputs in enumerate(chips):
        left = [(INPUTS_165[bit], f"D{bit}", name) for bit, name in enumerate(inputs)]
        right: list[Pin] = [
            (16, "VCC", "3.3 V"),
            (9, "Q7", f"DS of U{index}" if index else f"GP{needs.pins['in_data']} in_data"),
            (10, "DS", f"Q7 of U{index + 2}" if index + 1 < len(chips) else "3.3 V"),
            (2, "CP", f"GP{needs.pins['in_clock']} in_clock"),
            (1, "/PL", f"GP{needs.pins['in_load']} in_load"),
            (7, "/Q7", ""),
            (15, "/CE", "ground"),
            (8, "GND", "ground"),
        ]
        sheet.chip(
            (3.7 + room + (11 + room) * (index % 2), 2.2 + 6.3 * (index // 2)),
            f"U{index + 1}  {v.INPUT_REGISTER}",
            left,
            right,
        )
    return sheet


def matrix(needs: Needs) -> Sheet:
    notes = [
        "Each switch has its own diode, with the band towards the column. Each row has one pull-up and filter.",
        f"A column has 13 µs to settle. Put {v.DECOUPLING} across the chip's supply pins.",
    ]
    notes.append(f"No column's wire reaches the chip. A short to {needs.volts:g} V burns its resistor and MOSFET.")
    sheet = Sheet("Switch matrix", 26, 14.8, notes)
    left = [(bit + 1, f"A{bit}", f"GP{needs.pins[f'matrix_a{bit}']} matrix_a{bit}") for bit in range(3)]
    left += [(16, "VCC", "3.3 V"), (6, "E3", "3.3 V"), (4, "/E1", "ground"), (5, "/E2", "ground"), (8, "GND", "ground")]
    right = [(pin, f"Y{column}", f"select {column}") for column, pin in enumerate(OUTPUTS_238)]
    sheet.chip((6, 2.2), v.COLUMN_DECODER, left, right)
    sheet.port((20, 2.2), "column C", "right")
    sheet.part(elm.Resistor(), (20, 2.2), (20, 4.5), v.COLUMN_GUARD)
    gate, source = sheet.mosfet((20, 4.5), v.COLUMN_SINK)
    sheet.port(gate, "select C", "left")
    sheet.ground(source)
    sheet.port((2.5, 11), "column C", "left")
    sheet.part(elm.Schottky(), (4.5, 11), (2.5, 11), v.SCHOTTKY)
    sheet.part(elm.Switch(), (4.5, 11), (7, 11))
    sheet.text((5.6, 11.6), "matrix:C,R", "center")
    _filter(sheet, 11, (v.ROW_PULL_UP, v.ROW_SERIES, v.ROW_FILTER), f"row R, on the\nfirst {v.INPUT_REGISTER}")
    return sheet
