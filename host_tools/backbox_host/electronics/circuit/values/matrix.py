"""The switch matrix and the lamps."""

import math

from backbox_host.electronics.circuit.values.common import ARRAY, Device, Passive

# The hand-wired switch matrix on three GPIO pins.
COLUMN_DECODER = Device("74HC238", "3 to 8 decoder, active high")
COLUMN_SINK = Device("BSS123", "MOSFET, 100 V")
COLUMN_GUARD = Passive(22, "Ω")
ROW_PULL_UP = Passive(4.7e3, "Ω", ARRAY)
ROW_SERIES = Passive(2.2e3, "Ω", ARRAY)
ROW_FILTER = Passive(100e-12, "F")

LAMP_VOLTS = 6
LAMP_AMPS = 0.25
MATRIX_VOLTS = 18  # for an eighth of the time, which heats a bulb as 6.4 V does
MATRIX_SUPPLY = Device("", f"{MATRIX_VOLTS} V 8 A supply")
LAMP_DIODE = Device("1N4007", "diode, 1000 V 1 A")

# The matrix board's switches. A "line" is a row or a column.
COLUMN_REGISTER = Device("74HCS164", "shift register with Schmitt inputs")
COLUMN_RESET = Passive(47e3, "Ω")  # with DECOUPLING, so that no column is on before the first scan
COLUMN_TRANSISTOR = Device("MMBT5551", "NPN transistor, 160 V")
COLUMN_BASE = Passive(1e3, "Ω")
COLUMN_EMITTER = Passive(33, "Ω")  # limits the current of a column that touches coil voltage
MATRIX_PULL_UP = Passive(1e3, "Ω")
MATRIX_DIODE = Device("1N4148W", "diode, 75 V")  # in each line's pull-up, it keeps coil voltage out of 3.3 V
ROW_DIVIDER = Passive(47e3, "Ω")  # two halve a row, since the comparator's inputs take only 36 V
ROW_COMPARATOR = Device("LM339", "quad comparator")
THRESHOLD_UPPER, THRESHOLD_LOWER = Passive(22e3, "Ω"), Passive(10e3, "Ω")
COMPARATOR_PULL_UP = Passive(4.7e3, "Ω", ARRAY)

# The lamps, on the matrix board and the lamp board.
LAMP_ISOLATOR = Device("ISO7761", "digital isolator, high with no input")
LAMP_GROUND_BLEED = Passive(220e3, "Ω")  # drains static from the side that floats
LAMP_REGULATOR = Device("HT7550", "5 V regulator, for up to 30 V")
LAMP_REGULATOR_FEED = Passive(22, "Ω")  # burns before a track does, if the regulator shorts
MATRIX_REGULATOR_FEED = Passive(330, "Ω", "1 W")  # from the higher supply, it takes the heat of a short
LAMP_RESERVOIR = Passive(10e-6, "F", "50 V")
LAMP_SURGE_CLAMP = Device("SMAJ20CA", "two-way surge clamp, 20 V")
LAMP_GATE_SERIES = Passive(470, "Ω")
LAMP_GATE_PULL_DOWN = Passive(4.7e3, "Ω")  # it alone turns a MOSFET off in the dark gap
LAMP_IDLE_PULL = Passive(47e3, "Ω")  # the lamp board's regulator has little voltage to spare for 32 of them
LAMP_MOSFET = Device("AO3400A", "logic-level MOSFET, 30 V")
LAMP_BANK_AMPS = 2.5  # for eight lamps
LAMP_BANK_FUSE = Device("", f"{LAMP_BANK_AMPS} A slow fuse")

LAMP_MATRIX_AMPS = 6.3
LAMP_MATRIX_FUSE = Device("", f"{LAMP_MATRIX_AMPS} A slow fuse")
LAMP_COLUMN_MOSFET = Device("AOD4185", "P-channel MOSFET, 40 V")
LAMP_COLUMN_PULLER = Device("2N7002", "MOSFET, 60 V")
LAMP_LINE_BLEED = Passive(4.7e3, "Ω", "0.125 W")  # else the harness would charge through an unlit LED
LAMP_COLUMN_GATE = Passive(1e3, "Ω", "0.125 W")  # two halve the supply for the gate
LAMP_ROW_MOSFET = Device("AOD4184A", "logic-level MOSFET, 40 V")
LAMP_TIMER = Device("74HCT123", "two retriggerable timers")
LAMP_TIMER_FACTOR = 0.45  # a pulse lasts this times R times C
GAP_RESISTOR, GAP_CAPACITOR = Passive(22e3, "Ω"), Passive(10e-9, "F")
STALL_RESISTOR, STALL_CAPACITOR = Passive(470e3, "Ω"), Passive(22e-9, "F")
LATCH_RESISTOR, LATCH_CAPACITOR = Passive(1e3, "Ω"), Passive(470e-12, "F")  # so the gap starts before the bits change
DARK_SERIES = Passive(1e3, "Ω")  # so that the stall timer wins, even past a shorted diode
DARK_PULL_DOWN = Passive(47e3, "Ω")  # large beside the pull-up of a hand-wired /OE

# With legs, for wiring by hand.
HAND_COLUMN_TRANSISTOR = Device("2N5551", "NPN transistor, 160 V")
HAND_COLUMN_MOSFET = Device("IRF9540N", "P-channel MOSFET, 100 V")
HAND_COLUMN_PULLER = Device("2N7000", "MOSFET, 60 V")


def lamp_supply(lamps: int) -> Device:
    return Device("", f"{LAMP_VOLTS} V {math.ceil(lamps * LAMP_AMPS)} A supply")
