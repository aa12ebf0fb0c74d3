"""The coil supply, its cut-off, the drivers and the sensing."""

import math

from backbox_host.electronics.circuit.values.common import Device, Passive
from backbox_host.machine.sensing import ADC_VOLTS, AMPLIFIER_GAIN, RAIL_DIVIDER_OHMS

COIL_VOLTS = 48
MOSFET_VOLTS = 100

MOSFET = Device("IRLR3110Z", f"logic-level MOSFET, {MOSFET_VOLTS} V")
GATE_SERIES = Passive(1e3, "Ω")  # slows the turn-off, because the flyback diode does not clamp the wire to the coil
GATE_PULL_DOWN = Passive(22e3, "Ω")
FLYBACK = Device("SS510B", "Schottky diode, 100 V 5 A")
RAIL_CLAMP_VOLTS = 60  # the least at which it conducts
RAIL_CLAMP = Device("SMDJ54A", "TVS diode, 54 V 3 kW")
# A MOSFET in a board's minus lead blocks a crossed cable. A supply that limits its current would cook a crowbar diode.
GUARD_SERIES = Passive(47e3, "Ω", "0.125 W")
GUARDS = 2  # in parallel, where the flippers' current passes

# With 5 V off, a Pico on USB feeds that net about 2.5 V through the chips' inputs, which half opens a driver.
MONITOR_VOLTS = 4.38
MONITOR = Device("TCM810M", f"supply monitor, high below {MONITOR_VOLTS} V")
PUMP_SERIES = Passive(220, "Ω")
PUMP = Passive(220e-9, "F")
PUMP_STORE = Passive(470e-9, "F")
PUMP_BLEED = Passive(22e3, "Ω")
CUT_OFF = Device("IXTA76P10T", f"P-channel MOSFET, {MOSFET_VOLTS} V")
CUT_OFFS = 2  # in parallel, so that they need no heat sink
CUT_OFF_PULL_UP = Passive(22e3, "Ω")
CUT_OFF_SERIES = Passive(15e3, "Ω", "0.25 W")
CUT_OFF_SWITCH = Device("BSS123", "MOSFET, 100 V")
SOFT_START = Passive(470e-9, "F", "100 V")  # from the rail to the gate, so that the rail rises at about 6 V a ms
SOFT_START_DIODE = Device("1N4148W", "diode, 75 V 0.15 A")  # keeps that capacitor from slowing the turn-off
SOFT_START_RESET = Passive(47e3, "Ω")
FEED_STORE = Passive(100e-6, "F", "100 V")  # before the cut-off, so that the rail still falls at once
RAIL_BLEED = Passive(10e3, "Ω", "1 W")  # drains the cut-off's leakage
# The second supply's cut-off follows the rail, so the heartbeat and the door both stop it.
SECOND_UPPER, SECOND_LOWER = Passive(100e3, "Ω", "0.125 W"), Passive(22e3, "Ω")
SECOND_DIODE = Device("SK1010C", "Schottky diode, 100 V 10 A")  # against a reversed plug, and 48 V fed back
SECOND_VOLTS = 12, 53
GATE_ZENER_VOLTS = 12
GATE_ZENER = Device("MM1Z12", f"Zener diode, {GATE_ZENER_VOLTS} V 0.5 W")
INDICATOR = Device("", "red LED")
INDICATOR_SERIES = Passive(22e3, "Ω", "0.25 W")
DOOR_SWITCH = Device("X-10GQ-B", "Omron switch, 10 A at 125 V DC")

SUPPLY_AMPS = 10.5
SUPPLY_LIMIT_AMPS = 1.05 * SUPPLY_AMPS, 1.3 * SUPPLY_AMPS  # where it limits its current, which charges the reservoir
# Mean Well's, which limit their current and stay on: the volts that each can be set to, and its amps.
_SUPPLIES = {
    "RSP-500-12": (10, 13.2, 41.7),
    "RSP-500-15": (13.5, 18, 33.4),
    "RSP-500-24": (20, 26.4, 21),
    "RSP-500-27": (26, 30, 18.6),
    "HRP-600-36": (28.8, 39.6, 17.5),
    "RSP-500-48": (41, 56, SUPPLY_AMPS),
}
RESERVOIR = Passive(10_000e-6, "F", "63 V")
RESERVOIRS = 4
RESERVOIR_BLEED = Passive(5.6e3, "Ω", "1 W")
RESERVOIR_BLEEDS = 6
CHECK_SERIES = Passive(3.3e3, "Ω", "1 W")  # passes enough to light each board's LED, and too little to do harm
CHECK_RESISTORS = 3  # in parallel
INPUT_AMPS = 5  # under half of the supply's limit, so that the supply alone can open it
INPUT_FUSE = Device("", f"{INPUT_AMPS} A slow fuse, 5 x 20 mm")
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
    """It has no number where none of the named ones can be set to `volts`."""
    for number, (least, most, amps) in _SUPPLIES.items():
        if least <= volts <= most:
            return Device(number, f"Mean Well supply, {amps:g} A, set to {volts:g} V")
    return Device("", f"{volts:g} V {SUPPLY_AMPS:g} A supply that limits its current")
