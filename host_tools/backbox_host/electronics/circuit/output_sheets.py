"""Coil drivers, flippers and LEDs."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from schemdraw import elements as elm

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import (
    DECOUPLE,
    FLYBACK,
    GUARDED,
    OWN_SUPPLY,
    SLEEVES,
    buffer_input,
    coil_return,
    driver,
    feed,
    register_chain,
    surge_clamp,
)
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet
from backbox_host.machine.fuses import COILS_A_BANK

SIGNAL_BUFFER_NOTE = (
    f"The heartbeat and the LEDs share one {v.SIGNAL_BUFFER}. Pin 14 is 5 V, with {v.DECOUPLING}. "
    "Pin 1 goes to the monitor. Ground pin 7, each other /OE (4, 10, 13) and each spare input."
)


def coil_driver(needs: Needs) -> Sheet:
    notes = [
        FLYBACK,
        f"A drive signal is a 5 V output of a {v.OUTPUT_REGISTER} or {v.COIL_BUFFER}, never a Pico pin.",
        f"Up to {COILS_A_BANK} coils share a fuse. Each flipper on GPIO has its own.",
        f"Each shared fuse has one {v.HAND_RAIL_CLAMP}, beside its drivers. Give each driver's source its own short "
        f"wire to a return bar of {v.POWER_WIRE}.",
        SLEEVES,
        *[OWN_SUPPLY] * bool(needs.other_volts),
    ]
    sheet = Sheet("Coil driver", 17, 10.2, notes)
    feed(sheet, (8.5, 2.7), needs.switched)
    driver(sheet, (8.5, 2.7), "drive signal", "coil", coil_return(needs))
    surge_clamp(sheet, (8.5, 2.7))
    return sheet


def flippers(needs: Needs) -> Sheet:
    kinds = [("Dual-wound", ["power winding", "hold winding"], ["coil", "hold_coil"])] * bool(needs.dual_wound)
    kinds += [("Single-wound, held by PWM", ["winding"], ["coil"])] * bool(needs.single_wound)
    notes = [
        FLYBACK,
        "The button and the EOS are plain switch inputs, and carry no coil current.",
        "Measure the windings first: the power winding has a few ohms, and burns if wired as the hold winding.",
    ]
    sheet = Sheet("Flippers", 25, 2 + 9.3 * len(kinds), notes)
    for row, (title, windings, keys) in enumerate(kinds):
        y = 3.5 + 9.3 * row
        sheet.text((0.5, y - 1.5), title, size=13)
        feed(sheet, (8, y), needs.switched)
        sheet.wire((8, y), (8 + 12.5 * (len(windings) - 1) + 1.5, y))
        for column, (winding, key) in enumerate(zip(windings, keys, strict=True)):
            driver(sheet, (8 + 12.5 * column, y), f"drive signal\nof {key}", winding, coil_return(needs))
    if needs.dual_wound:
        sheet.dots((9.5, 3.5))
    return sheet


def gpio_coils(needs: Needs) -> Sheet:
    coils = sorted(needs.gpio_coils)
    chips = [coils[first : first + 8] for first in range(0, len(coils), 8)]
    sheet = Sheet("Buffer for GPIO coils", 16, 6.5 + 7.5 * len(chips), [DECOUPLE])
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
    notes = ["The chips power up with any outputs set. /OE stays high until the Pico drives its pin low."]
    outputs = [(f"drive chain:{bit}", needs.chain_outputs.get(bit)) for bit in range(8 * needs.output_registers)]
    return register_chain("Output chain", notes, needs.pins, "out", 21, outputs)


def lights(needs: Needs) -> Sheet:
    notes = [
        SIGNAL_BUFFER_NOTE,
        f"Give each {v.LEDS_A_FEED} LEDs a fused feed of their own, and cut the strip's 5 V track between feeds.",
        GUARDED,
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
