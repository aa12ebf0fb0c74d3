"""The parts that a machine's circuit needs. Its switches, coils, bulbs and wire are not listed."""

from dataclasses import dataclass
from math import ceil

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.matrix_parts import lamp_parts, switch_matrix_parts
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
    gpio_switches = len(needs.gpio_switches)
    matrix, chain, strip = (int(count > 0) for count in (needs.matrix_switches, needs.output_registers, needs.leds))
    display = int("display_sda" in needs.pins)
    flipper_relays = sum(relay.follows == "flippers" for relay in needs.relays)
    fuses = len(flipper_fuses(machine)) + needs.coil_banks
    buffers = ceil(len(needs.gpio_coils) / 8)
    chips = needs.chain_registers + matrix + needs.output_registers + buffers + 1
    logic_supply = v.Device("", f"5 V {1 + ceil(needs.leds * v.LED_AMPS) + _spare_amps(needs)} A supply")
    lines: list[_Line] = [
        (1, v.PICO, "Controller"),
        (1, v.PICO_FEED, "Feeds the Pico's VSYS"),
        (chips, v.DECOUPLING, "At each logic chip's supply pins"),
        (needs.filtered_switches, _single(v.SWITCH_PULL_UP), "Switch pull-up"),
        (needs.chain_switches, _single(v.SWITCH_SERIES), "Chain input resistor"),
        (needs.chain_switches, v.SWITCH_FILTER, "Chain input filter"),
        (gpio_switches, v.GPIO_SERIES, "GPIO input resistor"),
        (gpio_switches, v.GPIO_FILTER, "GPIO input filter"),
        (gpio_switches, v.CLAMP, "GPIO input clamp"),
        (needs.chain_registers + matrix, v.INPUT_REGISTER, "Reads eight switches, or the matrix's rows"),
        (2 * ("in_data" in needs.pins), v.CABLE_SERIES, "In the input chain's clock and load"),
        *switch_matrix_parts(needs),
        *_chain_buffer(chain, "coils'"),
        (needs.output_registers, v.OUTPUT_REGISTER, "Drives eight gates"),
        (buffers, v.COIL_BUFFER, "Lifts GPIO coil signals to 5 V"),
        (len(needs.gpio_coils) + 1 + strip, v.PIN_PULL_DOWN, "Buffer input pull-down"),
        (len(needs.gpio_coils) + 1 + strip, v.LINE_SERIES, "From a Pico pin to a 5 V chip"),
        (2 * display, v.SHIFTER, "Level shifter"),
        (4 * display, v.SHIFTER_PULL_UP, "Level shifter pull-up"),
        (needs.coils, v.HAND_MOSFET, "Coil driver"),
        (needs.coils, v.GATE_SERIES, "Gate resistor"),
        (needs.coils, v.GATE_PULL_DOWN, "Gate pull-down"),
        (needs.coils, v.HAND_GATE_ZENER, "Gate clamp"),
        (needs.coils, v.HAND_FLYBACK, "Flyback diode, at the coil"),
        (needs.coil_banks, v.HAND_RAIL_CLAMP, "Surge clamp, after each shared fuse"),
        (1, v.SIGNAL_BUFFER, "Lifts the heartbeat" + " and the LED data" * strip + " to 5 V"),
        *_heartbeat(),
        *_cut_off("Cut-off", 1, v.CUT_OFFS),
        (1, logic_supply, "Logic" + " and LEDs" * strip),
        *_coil_supply(needs),
        (fuses, v.BANK_FUSE, f"Each flipper on GPIO, and each {COILS_A_BANK} other coils"),
        *_logic_supply(),
        *_wire_guards(needs),
        *_sensing(needs),
        (needs.leds, v.STRIP, "Lights"),
        (strip, v.STRIP_SERIES, "LED data resistor"),
        (strip, v.STRIP_RESERVOIR, "At the strip's start"),
        (ceil(needs.leds / v.LEDS_A_FEED), v.STRIP_FUSE, f"Feeds each {v.LEDS_A_FEED} LEDs"),
        *_lamps(needs),
        *_other_supplies(needs),
        (needs.held_lights, v.LIGHT_RELAY, "Lights on a continuous coil"),
        (flipper_relays, v.FLIPPER_RELAY, "Flipper relay"),
        (flipper_relays, v.FLIPPER_FUSE, "Feeds the flipper relay's contact"),
        (int(needs.has_lcd), v.DISPLAY, "Display"),
        *_segment_displays(needs),
        *_dmd(needs),
        *_sound(needs),
    ]
    with_tabs = v.HAND_MOSFET, v.HAND_CUT_OFF, v.HAND_GUARD, v.HAND_FIVE_SWITCH, v.HAND_SECOND_DIODE
    lines.append((sum(count for count, item, _ in lines if item in with_tabs), v.TAB_SLEEVE, "Covers each live tab"))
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


def _single(resistor: v.Passive) -> v.Passive:
    """Where the boards have an array."""
    return v.Passive(resistor.size, resistor.unit)


def _chain_buffer(count: int, whose: str) -> list[_Line]:
    return [
        (count, v.SIGNAL_BUFFER, f"Drives the {whose} chain"),
        (count, v.DECOUPLING, "At that buffer's supply pins"),
        (3 * count, v.LINE_SERIES, "From a Pico pin to that buffer"),
        (3 * count, v.PIN_PULL_DOWN, "That buffer's input pull-down"),
        (3 * count, v.RIBBON_SERIES, f"From that buffer to the {whose} chain"),
        (count, v.SHIFTER, f"Level shifter for the {whose} /OE"),
        (2 * count, v.SHIFTER_PULL_UP, f"Pull-up for the {whose} /OE"),
    ]


def _heartbeat() -> list[_Line]:
    return [
        (1, v.MONITOR, "Stops the heartbeat while 5 V is low"),
        (1, v.PUMP_SERIES, "Heartbeat pump resistor"),
        (1, v.PUMP, "Heartbeat pump capacitor"),
        (2, v.SCHOTTKY, "Heartbeat pump diode"),
        (1, v.PUMP_STORE, "Heartbeat store"),
        (1, v.PUMP_BLEED, "Empties the heartbeat store"),
        (1, v.FEED_STORE, "Takes the feed's surge, before the cut-off"),
        (1, v.RAIL_BLEED, "Drains the cut-off's leakage"),
        (1, v.INDICATOR, "Shows coil power"),
        (1, v.INDICATOR_SERIES, "For that LED"),
    ]


def _cut_off(name: str, count: int, in_parallel: int) -> list[_Line]:
    return [
        (count * in_parallel, v.HAND_CUT_OFF, name + ", in parallel" * (in_parallel > 1)),
        (count, v.HAND_MOSFET, f"{name}: turns it on"),
        (count, v.CUT_OFF_SERIES, f"{name}: gate resistor"),
        (count, v.CUT_OFF_PULL_UP, f"{name}: gate pull-up"),
        (2 * count, v.HAND_GATE_ZENER, f"{name}: gate clamp"),
        *((count, part, f"{name}: soft start") for part in (v.SOFT_START, v.HAND_DIODE, v.SOFT_START_RESET)),
    ]


def _coil_supply(needs: Needs) -> list[_Line]:
    return [
        (1, v.coil_supply(needs.volts), "Coils"),
        (1, v.INPUT_FUSE, "Before the reservoir"),
        (1, v.HAND_GUARD, "Guard: blocks a reversed supply"),
        (1, v.GUARD_SERIES, "Guard gate resistor"),
        (1, v.HAND_GATE_ZENER, "Guard gate clamp"),
        (v.RESERVOIRS, v.RESERVOIR, "Coil supply reservoir, in parallel"),
        (v.RESERVOIR_BLEEDS, v.RESERVOIR_BLEED, "Empties the reservoir, in parallel"),
        (1, v.MAIN_FUSE, f"Coil supply; rated to break {needs.volts:g} V DC"),
        (1, v.DOOR_SWITCH, "Breaks the coil supply while the door is open"),
    ]


def _other_supplies(needs: Needs) -> list[_Line]:
    count, use = len(needs.second_supplies), "for loads with these volts"
    converted = [volts for volts in needs.other_volts if volts not in needs.second_supplies]
    return [
        *((1, v.Device("", f"{volts:g} V converter"), f"On the switched rail, {use}") for volts in converted),
        *((1, v.coil_supply(volts), f"A second supply, {use}") for volts in needs.second_supplies),
        (count, v.HAND_SECOND_DIODE, "Blocks a reversed second supply"),
        (count, v.BANK_FUSE, "Second supply"),
        (count, v.RAIL_BLEED, "Pulls the rail down, so that the second cut-off follows quickly"),
        *((count, part, "Lets the second cut-off follow the rail") for part in (v.SECOND_UPPER, v.SECOND_LOWER)),
        *_cut_off("Second cut-off", count, 1),
    ]


def _logic_supply() -> list[_Line]:
    overvoltage = v.HAND_OVERVOLTAGE_SENSOR, v.HAND_OVERVOLTAGE_ZENER, v.OVERVOLTAGE_SERIES, v.OVERVOLTAGE_BLEED
    clamp = v.HAND_LOGIC_CLAMP, v.LOGIC_CLAMP_UPPER, v.LOGIC_CLAMP_LOWER, v.LOGIC_STORE
    return [
        (1, v.FIVE_FUSE, "Logic supply"),
        (1, v.HAND_FIVE_CLAMP, "Blows that fuse if coil voltage comes in"),
        (2, v.HAND_FIVE_SWITCH, "Blocks a 5 V supply that is reversed, or too high"),
        *((1, part, "Notices that 5 V is too high") for part in (*overvoltage, v.FIVE_SWITCH_PULL_DOWN)),
        (1, v.FIVE_STORE, "Carries 5 V through a dip"),
        *((1, part, "The clamp on 3.3 V") for part in clamp),
    ]


def _wire_guards(needs: Needs) -> list[_Line]:
    wires, sound, accessories = len(needs.five_volt_wires), len(needs.sound_boards), int(needs.feeds_accessories)
    return [
        (wires, v.WIRE_SERIES, "Guards a 5 V signal's wire"),
        (2 * wires, v.HAND_DIODE, "Guards a 5 V signal's wire"),
        (min(wires, 1), v.HAND_WIRE_CLAMP, "Shared by those guards"),
        *((sound, part, "Guards the sound board's RX wire") for part in (v.LINE_SERIES, v.PIN_WIRE_SERIES)),
        (2 * sound, v.SCHOTTKY, "Guards the sound board's RX wire"),
        *((accessories, part, "Guards the accessories' 5 V") for part in (v.ACCESSORY_FUSE, v.HAND_ACCESSORY_DIODE)),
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
    registers = needs.lamp_registers + 2 * bool(needs.matrix_lamps)
    return [
        (registers, v.OUTPUT_REGISTER, "Lamp chain"),
        (registers, v.DECOUPLING, "At each lamp chip's supply pins"),
        *_chain_buffer(int(registers > 0), "lamps'"),
        *lamp_parts(needs),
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
        lines += [(int(kind == "wav_trigger"), v.SOUND_SUPPLY, "Sound")]
    return lines
