"""The one set of values that is drawn, listed and simulated. docs/hardware/parts.md gives their sources."""

import math
from dataclasses import dataclass

from backbox_host.machine.keys.dmd import Dmd
from backbox_host.machine.sensing import ADC_VOLTS, AMPLIFIER_GAIN, RAIL_DIVIDER_OHMS

_PREFIXES = {"Ω": ((1e3, "k"), (1, ""), (1e-3, "m")), "F": ((1e-6, "µ"), (1e-9, "n"), (1e-12, "p"))}


@dataclass(frozen=True)
class Passive:
    """A resistor or capacitor, of any maker."""

    size: float
    unit: str
    rating: str = ""

    def __str__(self) -> str:
        scale, prefix = next(step for step in _PREFIXES[self.unit] if self.size >= step[0])
        return f"{self.size / scale:g} {prefix}{self.unit} {self.rating}".strip()


@dataclass(frozen=True)
class Device:
    """Anything else. Where any maker's will do, it has no number."""

    number: str
    value: str

    def __str__(self) -> str:
        return self.number or self.value


COIL_VOLTS = 48
MOSFET_VOLTS = 100

PICO = Device("Raspberry Pi Pico", "or Pico 2")
PICO_FEED = Device("1N5819", "Schottky diode, 40 V 1 A")
SCHOTTKY = Device("BAT85", "Schottky diode, 30 V 0.2 A")
DECOUPLING = Passive(100e-9, "F")

ARRAY = "array of 4"
SWITCH_PULL_UP = Passive(2.2e3, "Ω", ARRAY)
SWITCH_SERIES = Passive(47e3, "Ω", ARRAY)  # so large that the register's own clamps take a spike
SWITCH_FILTER = Passive(1e-9, "F")
GPIO_SERIES = Passive(2.2e3, "Ω", ARRAY)  # small beside the pad's own pull-up
GPIO_FILTER = Passive(2.2e-9, "F")
CLAMP = Device("BAT54S", "two Schottky diodes, 30 V 0.2 A")
INPUT_REGISTER = Device("74HCS165", "input shift register with Schmitt inputs")
COLUMN_DECODER = Device("74HC238", "3 to 8 decoder, active high")
COLUMN_SINK = Device("BSS123", "MOSFET, 100 V")
COLUMN_GUARD = Passive(22, "Ω")
ROW_PULL_UP = Passive(4.7e3, "Ω", ARRAY)
ROW_FILTER = Passive(100e-12, "F")

OUTPUT_REGISTER = Device("74HCT595", "output shift register")
COIL_BUFFER = Device("74HCT541", "octal buffer")
SIGNAL_BUFFER = Device("74AHCT125", "quad buffer")
LINE_SERIES = Passive(470, "Ω")  # limits what a Pico on USB feeds into 5 V chips that are switched off
PIN_PULL_DOWN = Passive(4.7e3, "Ω")  # RP2350 erratum E9 needs 8.2 kΩ or less
CABLE_SERIES = Passive(100, "Ω")  # damps a line that leaves a board
IDLE_PULL = Passive(47e3, "Ω")  # holds a line whose cable is unplugged
SHIFTER = Device("BSS138", "MOSFET, 50 V")
SHIFTER_PULL_UP = Passive(4.7e3, "Ω")

MOSFET = Device("IRL540N", f"logic-level MOSFET, {MOSFET_VOLTS} V")
GATE_SERIES = Passive(1e3, "Ω")  # slows the turn-off, because the flyback diode does not clamp the wire to the coil
GATE_PULL_DOWN = Passive(22e3, "Ω")
FLYBACK = Device("1N5404", "diode, 400 V 3 A")

# With 5 V off, a Pico on USB feeds that net about 2.5 V through the chips' inputs, which half opens a driver.
MONITOR_VOLTS = 4.38
MONITOR = Device("TCM810M", f"supply monitor, high below {MONITOR_VOLTS} V")
PUMP_SERIES = Passive(220, "Ω")
PUMP = Passive(220e-9, "F")
PUMP_STORE = Passive(470e-9, "F")
PUMP_BLEED = Passive(22e3, "Ω")
CUT_OFF = Device("IXTP76P10T", f"P-channel MOSFET, {MOSFET_VOLTS} V")
CUT_OFFS = 2  # in parallel, so that they need no heat sink
CUT_OFF_PULL_UP = Passive(4.7e3, "Ω")
CUT_OFF_SERIES = Passive(10e3, "Ω", "0.25 W")
GATE_ZENER_VOLTS = 12
GATE_ZENER = Device("1N4742A", f"Zener diode, {GATE_ZENER_VOLTS} V 1 W")
INDICATOR = Device("", "red LED")
INDICATOR_SERIES = Passive(22e3, "Ω", "0.25 W")  # on the switched rail it also drains the cut-off's leakage
DOOR_SWITCH = Device("X-10GQ-B", "Omron switch, 10 A at 125 V DC")

SUPPLY_AMPS = 12.5
RESERVOIR = Passive(10_000e-6, "F", "63 V")
RESERVOIRS = 4
RESERVOIR_BLEED = Passive(2.2e3, "Ω", "3 W")  # one on each capacitor
PRECHARGE = Passive(4.7, "Ω", "10 W")
BYPASS = Device("IRFB4410Z", f"MOSFET, {MOSFET_VOLTS} V")
BYPASS_ZENER_VOLTS = 33  # opens the bypass again as the reservoir empties
BYPASS_ZENER = Device("1N4752A", f"Zener diode, {BYPASS_ZENER_VOLTS} V 1 W")
BYPASS_SERIES = Passive(47e3, "Ω")
BYPASS_BLEED = Passive(220e3, "Ω")
BYPASS_DELAY = Passive(10e-6, "F")
WATCH_UPPER, WATCH_LOWER = Passive(100e3, "Ω"), Passive(47e3, "Ω")
MAIN_AMPS, BANK_AMPS, LOGIC_AMPS = 6.3, 4, 2  # the boards' 48 V contacts take 7 A
MAIN_FUSE, BANK_FUSE, LOGIC_FUSE = (Device("", f"{amps} A slow fuse") for amps in (MAIN_AMPS, BANK_AMPS, LOGIC_AMPS))

_AMPLIFIERS = {20: "INA180A1", 50: "INA180A2", 100: "INA180A3", 200: "INA180A4"}
AMPLIFIER = Device(_AMPLIFIERS[AMPLIFIER_GAIN], f"current-sense amplifier, gain {AMPLIFIER_GAIN}")
AMPLIFIER_INPUT = Passive(10, "Ω", "1%")
AMPLIFIER_BIAS = Passive(56e3, "Ω")  # lifts the output off 0 V, where neither it nor the ADC is linear
CURRENT_SERIES = Passive(220, "Ω")  # small, since it makes a divider with the pad's pull-down
CURRENT_FILTER = Passive(100e-9, "F")
RAIL_UPPER, RAIL_LOWER = (Passive(ohms, "Ω", "1%") for ohms in RAIL_DIVIDER_OHMS)
RAIL_FILTER = Passive(10e-9, "F")
_LEAST_SHUNT_WATTS = 3

STRIP = Device("WS2812B", "LED")
STRIP_SERIES = Passive(330, "Ω")
STRIP_RESERVOIR = Passive(1000e-6, "F", "10 V")
STRIP_FUSE = Device("", "5 A fuse")
LED_AMPS = 0.06
LEDS_A_FEED = 64
DISPLAY = Device("", "20x4 HD44780 with PCF8574 backpack")
SEGMENT_DRIVER = "HT16K33"

DISPLAY_BOARD = Device(PICO.number, "or Pico 2, or Interstate 75")
DISPLAY_BOARD_FUSE = Device("", "0.5 A slow fuse")
PANEL = Device("", "64x32 HUB75 LED panel, 1/16 scan")
PANELS = 2
_PANEL_FUSE_AMPS = (0.5, 1, 2, 3, 4, 5, 7.5, 10)
PANEL_WIRE = "18 AWG (0.75 mm²) wire or thicker"
PANEL_RIBBON = Device("", "16-way HUB75 ribbon")
PANEL_HEADER = Device("", "2x8 boxed header")
PANEL_BUFFER = Device("74AHCT245", "octal buffer")
PANEL_BUFFERS = 2
BLANKING_PULL_UP = Passive(10e3, "Ω")  # it must outdo the pad's own pull-down
QWST_LEAD = Device("", "Qw/ST lead with bare ends")
LONGEST_LEAD_CM = 100

LAMP_VOLTS = 6
LAMP_AMPS = 0.25
LAMP_FUSE = Device("", "4 A slow fuse")
MATRIX_VOLTS = 18  # for an eighth of the time, which heats a bulb as 6.4 V does
MATRIX_SUPPLY = Device("", f"{MATRIX_VOLTS} V 8 A supply")
MATRIX_FUSE = Device("", "8 A slow fuse")
COLUMN_MOSFET = Device("IRF9540N", "P-channel MOSFET, 100 V")
COLUMN_PULL_UP = Passive(1e3, "Ω")
COLUMN_SERIES = Passive(470, "Ω")  # with the pull-up, it keeps the gate within 13 V of the source
LAMP_DIODE = Device("1N4007", "diode, 1000 V 1 A")

FLIPPER_RELAY = Device("", "relay whose contact breaks the flippers' DC")
FLIPPER_FUSE = Device("", "5 A slow fuse")
LIGHT_RELAY = Device("", "relay for a string of lights, unless its driver takes the string itself")

SOUND_BOARDS = {"wav_trigger": Device("WAV Trigger", "sound board"), "dfplayer": Device("DFPlayer Mini", "sound board")}
SOUND_SERIES = Passive(1e3, "Ω")
SOUND_SUPPLY = Device("", "9 V 1 A supply")
SOUND_CARD = Device("", "microSD card")
SPEAKERS = {"wav_trigger": Device("", "powered speakers"), "dfplayer": Device("", "3 W speaker")}


def full_scale_amps(shunt_milliohms: float) -> float:
    return ADC_VOLTS / AMPLIFIER_GAIN / (shunt_milliohms / 1000)


def shunt(milliohms: float) -> Passive:
    """Rated for the most that can be read, and for all that the supply can give."""
    ohms = milliohms / 1000
    watts = max(full_scale_amps(milliohms), SUPPLY_AMPS) ** 2 * ohms
    return Passive(ohms, "Ω", f"1% {max(_LEAST_SHUNT_WATTS, math.ceil(watts))} W")


def panel_supply(dmd: Dmd) -> Device:
    return Device("", f"5 V {dmd.supply_amps:g} A supply")


def panel_fuse(dmd: Dmd) -> Device:
    """Small enough for the supply to blow it. The brightness keeps a panel well under its share of the supply."""
    least = min(1.25 * dmd.panel_amps, dmd.supply_amps / PANELS)
    return Device("", f"{next(amps for amps in _PANEL_FUSE_AMPS if amps >= least):g} A slow fuse")


def coil_supply(volts: float) -> Device:
    return Device("", f"{volts:g} V {SUPPLY_AMPS:g} A supply")
