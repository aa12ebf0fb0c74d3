"""The parts that a machine's circuit needs. Its switches, coils, bulbs and wire are not listed."""

from dataclasses import dataclass
from math import ceil

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs, needs_of
from backbox_host.machine.fuses import COILS_A_BANK, flipper_fuses
from backbox_host.machine.model import MachineFile

_Line = tuple[int, v.Device | v.Passive, str]


@dataclass(frozen=True)
class Part:
    quantity: int
    number: str  # the maker's, or "" where any will do
    value: str
    use: str


def parts(machine: MachineFile) -> list[Part]:
    """A line for each use of a part, in the order of the sheets."""
    needs = needs_of(machine)
    inputs = len(needs.gpio_switches), needs.chain_switches, needs.matrix_rows
    gpio_arrays, chain_arrays, row_arrays = (ceil(count / 4) for count in inputs)
    matrix, chain, strip = (int(count > 0) for count in (needs.matrix_switches, needs.output_registers, needs.leds))
    display = int("display_sda" in needs.pins)
    flipper_relays = sum(relay.follows == "flippers" for relay in needs.relays)
    fuses = len(flipper_fuses(machine)) + needs.coil_banks
    buffers = ceil(len(needs.gpio_coils) / 8)
    chips = needs.chain_registers + 2 * matrix + needs.output_registers + buffers + 1
    logic_supply = v.Device("", f"5 V {1 + ceil(needs.leds * v.LED_AMPS) + _spare_amps(needs)} A supply")
    lines: list[_Line] = [
        (1, v.PICO, "Controller"),
        (1, v.PICO_FEED, "Feeds the Pico's VSYS"),
        (chips, v.DECOUPLING, "At each logic chip's supply pins"),
        (gpio_arrays + chain_arrays, v.SWITCH_PULL_UP, "Switch pull-ups"),
        (chain_arrays, v.SWITCH_SERIES, "Chain input resistors"),
        (needs.chain_switches, v.SWITCH_FILTER, "Chain input filter"),
        (gpio_arrays + row_arrays, v.GPIO_SERIES, "GPIO and matrix row input resistors"),
        (len(needs.gpio_switches), v.GPIO_FILTER, "GPIO input filter"),
        (len(needs.gpio_switches) + needs.matrix_rows, v.CLAMP, "GPIO or matrix row clamp"),
        (needs.chain_registers + matrix, v.INPUT_REGISTER, "Reads eight switches, or the matrix's rows"),
        (matrix, v.COLUMN_DECODER, "Picks a matrix column"),
        (needs.matrix_columns, v.COLUMN_SINK, "Pulls a matrix column low"),
        (needs.matrix_columns, v.COLUMN_GUARD, "Matrix column resistor"),
        (row_arrays, v.ROW_PULL_UP, "Matrix row pull-ups"),
        (needs.matrix_rows, v.ROW_FILTER, "Matrix row filter"),
        (needs.matrix_switches, v.SCHOTTKY, "At each matrix switch"),
        (needs.output_registers, v.OUTPUT_REGISTER, "Drives eight gates"),
        (buffers, v.COIL_BUFFER, "Lifts GPIO coil signals to 5 V"),
        (len(needs.gpio_coils) + 1 + strip, v.PIN_PULL_DOWN, "Buffer input pull-down"),
        (len(needs.gpio_coils) + 1 + strip + 3 * chain, v.LINE_SERIES, "From a Pico pin to a 5 V chip"),
        (chain + 2 * display, v.SHIFTER, "Level shifter"),
        (2 * (chain + 2 * display), v.SHIFTER_PULL_UP, "Level shifter pull-up"),
        (needs.coils, v.MOSFET, "Coil driver"),
        (needs.coils, v.GATE_SERIES, "Gate resistor"),
        (needs.coils, v.GATE_PULL_DOWN, "Gate pull-down"),
        (needs.coils, v.FLYBACK, "Flyback diode, at the coil"),
        (1, v.SIGNAL_BUFFER, "Lifts the heartbeat" + " and the LED data" * strip + " to 5 V"),
        *_cut_off(),
        (1, logic_supply, "Logic" + " and LEDs" * strip),
        *_coil_supply(needs),
        (fuses, v.BANK_FUSE, f"Each flipper on GPIO, and each {COILS_A_BANK} other coils"),
        (1, v.LOGIC_FUSE, "Logic supply"),
        *_sensing(needs),
        (needs.leds, v.STRIP, "Lights"),
        (strip, v.STRIP_SERIES, "LED data resistor"),
        (strip, v.STRIP_RESERVOIR, "At the strip's start"),
        (ceil(needs.leds / v.LEDS_A_FEED), v.STRIP_FUSE, f"Feeds each {v.LEDS_A_FEED} LEDs"),
        *_lamps(needs),
        *(
            (1, v.Device("", f"{volts:g} V supply"), "A converter, for loads with these volts")
            for volts in needs.other_volts
        ),
        (needs.held_lights, v.LIGHT_RELAY, "Lights on a continuous coil"),
        (flipper_relays, v.FLIPPER_RELAY, "Flipper relay"),
        (flipper_relays, v.FLIPPER_FUSE, "Feeds the flipper relay's contact"),
        (int(needs.has_lcd), v.DISPLAY, "Display"),
        *_segment_displays(needs),
        *_dmd(needs),
        *_sound(needs),
    ]
    return [
        Part(quantity, item.number, item.value, use)
        if isinstance(item, v.Device)
        else Part(quantity, "", str(item), use)
        for quantity, item, use in lines
        if quantity
    ]


def _spare_amps(needs: Needs) -> int:
    """What the displays and a DFPlayer take from the 5 V supply."""
    return ceil(len(needs.segment_displays) / 4) + ("dfplayer" in needs.sound_boards)


def _cut_off() -> list[_Line]:
    return [
        (1, v.MONITOR, "Stops the heartbeat while 5 V is low"),
        (1, v.PUMP_SERIES, "Heartbeat pump resistor"),
        (1, v.PUMP, "Heartbeat pump capacitor"),
        (2, v.SCHOTTKY, "Heartbeat pump diode"),
        (1, v.PUMP_STORE, "Heartbeat store"),
        (1, v.PUMP_BLEED, "Empties the heartbeat store"),
        (1, v.MOSFET, "Turns the cut-off on"),
        (v.CUT_OFFS, v.CUT_OFF, "The cut-off, in parallel"),
        (1, v.CUT_OFF_SERIES, "Cut-off gate resistor"),
        (1, v.CUT_OFF_PULL_UP, "Cut-off gate pull-up"),
        (1, v.GATE_ZENER, "Cut-off gate clamp"),
        (1, v.FLYBACK, "Carries the wires' current on as the rail is cut"),
        (1, v.INDICATOR, "Shows coil power"),
        (1, v.INDICATOR_SERIES, "For that LED"),
    ]


def _coil_supply(needs: Needs) -> list[_Line]:
    return [
        (1, v.coil_supply(needs.volts), "Coils"),
        (v.RESERVOIRS, v.RESERVOIR, "Coil supply reservoir, in parallel"),
        (v.RESERVOIRS, v.RESERVOIR_BLEED, "Empties the reservoir; one on each capacitor"),
        (1, v.PRECHARGE, "Limits the reservoir's inrush"),
        (1, v.BYPASS, "Bypass: shorts that resistor out"),
        (1, v.BYPASS_ZENER, "Keeps the bypass off while the supply is low"),
        (1, v.BYPASS_SERIES, "Bypass gate resistor"),
        (1, v.BYPASS_BLEED, "Bypass gate pull-down"),
        (1, v.BYPASS_DELAY, "Bypass delay"),
        (1, v.GATE_ZENER, "Bypass gate clamp"),
        (1, v.SHIFTER, "Keeps the bypass off until the reservoir is full"),
        (1, v.WATCH_UPPER, "Its divider, upper"),
        (1, v.WATCH_LOWER, "Its divider, lower"),
        (1, v.MAIN_FUSE, f"Coil supply; rated to break {needs.volts:g} V DC"),
        (1, v.DOOR_SWITCH, "Breaks the coil supply while the door is open"),
    ]


def _sensing(needs: Needs) -> list[_Line]:
    if not needs.shunt_milliohms:
        return []
    return [
        (1, v.shunt(needs.shunt_milliohms), "Shunt in the drivers' return, Kelvin-connected"),
        (1, v.AMPLIFIER, "Amplifies the shunt's voltage"),
        (1, v.DECOUPLING, "At the amplifier's supply pins"),
        (2, v.AMPLIFIER_INPUT, "Amplifier input resistor"),
        (1, v.AMPLIFIER_BIAS, "Amplifier bias"),
        (1, v.CURRENT_SERIES, "Current filter resistor"),
        (1, v.CURRENT_FILTER, "Current filter, at the Pico"),
        (1, v.RAIL_UPPER, "Rail divider, at the rail"),
        (1, v.RAIL_LOWER, "Rail divider, at the Pico"),
        (1, v.RAIL_FILTER, "Rail filter, at the Pico"),
        (1, v.SCHOTTKY, "Rail clamp, at the Pico"),
    ]


def _lamps(needs: Needs) -> list[_Line]:
    direct, matrix = len(needs.chain_lamps), int(bool(needs.matrix_lamps))
    columns, rows = len({at // 8 for at in needs.matrix_lamps}), len({at % 8 for at in needs.matrix_lamps})
    registers = needs.lamp_registers + 2 * matrix
    chain = int(registers > 0)
    return [
        (registers, v.OUTPUT_REGISTER, "Lamp chain"),
        (registers, v.DECOUPLING, "At each lamp chip's supply pins"),
        (3 * chain, v.LINE_SERIES, "From a Pico pin to the lamp chain"),
        (chain, v.SHIFTER, "Level shifter for the lamps' /OE"),
        (2 * chain, v.SHIFTER_PULL_UP, "Pull-up for the lamps' /OE"),
        (direct + rows, v.MOSFET, "Lamp driver, or lamp row driver"),
        (direct + rows + columns, v.GATE_SERIES, "Lamp gate resistor"),
        (direct + rows + columns, v.GATE_PULL_DOWN, "Lamp gate pull-down"),
        (
            int(direct > 0),
            v.Device("", f"{v.LAMP_VOLTS} V {ceil(direct * v.LAMP_AMPS)} A supply"),
            "Lamps, at a bulb each",
        ),
        (len({at // 8 for at in needs.chain_lamps}), v.LAMP_FUSE, "The lamps of each chip"),
        (columns, v.COLUMN_MOSFET, "Lamp column driver"),
        (columns, v.SHIFTER, "Turns a lamp column on"),
        (columns, v.COLUMN_PULL_UP, "Lamp column gate pull-up"),
        (columns, v.COLUMN_SERIES, "Lamp column gate resistor"),
        (len(needs.matrix_lamps), v.LAMP_DIODE, "At each matrix lamp"),
        (matrix, v.MATRIX_SUPPLY, "Lamp matrix"),
        (matrix, v.MATRIX_FUSE, "Lamp matrix"),
    ]


def _segment_displays(needs: Needs) -> list[_Line]:
    return [
        (
            1,
            v.Device(v.SEGMENT_DRIVER, f"with {row.digits} digits of {row.segments} segments"),
            f"{name}, at {row.address:#x}",
        )
        for name, row in needs.segment_displays.items()
    ]


def _dmd(needs: Needs) -> list[_Line]:
    if not needs.dmd:
        return []
    bare = "; not with an Interstate 75"
    return [
        (1, v.DISPLAY_BOARD, "Display board"),
        (v.PANELS, v.PANEL, "Dot-matrix display; each with its power lead"),
        (v.PANELS, v.PANEL_RIBBON, "Into each panel; one fewer with an Interstate 75"),
        (1, v.panel_supply(needs.dmd), "The dot-matrix display alone"),
        (v.PANELS, v.panel_fuse(needs.dmd), "Feeds each panel"),
        (1, v.DISPLAY_BOARD_FUSE, "Feeds the display board"),
        (2, v.SHIFTER, "Level shifter at the display board"),
        (2, v.SHIFTER_PULL_UP, "Level shifter pull-up at the display board"),
        (1, v.QWST_LEAD, "From those shifters; only with an Interstate 75"),
        (v.PANEL_BUFFERS, v.PANEL_BUFFER, f"Lifts the panels' signals to 5 V{bare}"),
        (v.PANEL_BUFFERS, v.DECOUPLING, f"At each of those buffers' supply pins{bare}"),
        (1, v.PANEL_HEADER, f"For the first ribbon{bare}"),
        (1, v.BLANKING_PULL_UP, f"Keeps the panels dark at power-up{bare}"),
        (1, v.PICO_FEED, f"Feeds the display board's VSYS{bare}"),
    ]


def _sound(needs: Needs) -> list[_Line]:
    lines: list[_Line] = []
    for kind in needs.sound_boards:
        lines += [(1, item, "Sound") for item in (v.SOUND_BOARDS[kind], v.SOUND_CARD, v.SPEAKERS[kind])]
        lines += [(1, v.SOUND_SERIES, "To the sound board's RX"), (int(kind == "wav_trigger"), v.SOUND_SUPPLY, "Sound")]
    return lines
