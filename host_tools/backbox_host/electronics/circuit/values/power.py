"""The coil supply, its cut-off, the drivers and the sensing."""

import math

from backbox_host.electronics.circuit.values.common import Device, Passive
from backbox_host.machine.sensing import ADC_VOLTS, AMPLIFIER_GAIN, RAIL_DIVIDER_OHMS

COIL_VOLTS = 48
MOSFET_VOLTS = 100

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


def full_scale_amps(shunt_milliohms: float) -> float:
    return ADC_VOLTS / AMPLIFIER_GAIN / (shunt_milliohms / 1000)


def shunt(milliohms: float) -> Passive:
    """Rated for the most that can be read, and for all that the supply can give."""
    ohms = milliohms / 1000
    watts = max(full_scale_amps(milliohms), SUPPLY_AMPS) ** 2 * ohms
    return Passive(ohms, "Ω", f"1% {max(_LEAST_SHUNT_WATTS, math.ceil(watts))} W")


def coil_supply(volts: float) -> Device:
    return Device("", f"{volts:g} V {SUPPLY_AMPS:g} A supply")
