"""The Pico, the switch inputs, the chains and the buffers."""

from backbox_host.electronics.circuit.values.common import ARRAY, Device, Passive

PICO_FEED = Device("1N5819", "Schottky diode, 40 V 1 A")
SCHOTTKY = Device("BAT85", "Schottky diode, 30 V 0.2 A")

SWITCH_PULL_UP = Passive(2.2e3, "Ω", ARRAY)
SWITCH_SERIES = Passive(47e3, "Ω", ARRAY)  # so large that the register's own clamps take a spike
SWITCH_FILTER = Passive(1e-9, "F")
GPIO_SERIES = Passive(4.7e3, "Ω", "0.66 W")  # small beside the pad's own pull-up, and takes 53 V for good
GPIO_FILTER = Passive(1e-9, "F")
CLAMP = Device("BAT54S", "two Schottky diodes, 30 V 0.2 A")
INPUT_REGISTER = Device("74HCS165", "input shift register with Schmitt inputs")

OUTPUT_REGISTER = Device("74HCT595", "output shift register")
COIL_BUFFER = Device("74HCT541", "octal buffer")
SIGNAL_BUFFER = Device("74AHCT125", "quad buffer")
LINE_SERIES = Passive(470, "Ω")  # limits what a Pico on USB feeds into 5 V chips that are switched off
PIN_PULL_DOWN = Passive(4.7e3, "Ω")  # RP2350 erratum E9 needs 8.2 kΩ or less
CABLE_SERIES = Passive(100, "Ω")  # damps a line that leaves a board
IDLE_PULL = Passive(47e3, "Ω")  # holds a line whose cable is unplugged
SHIFTER = Device("BSS138", "MOSFET, 50 V")
SHIFTER_PULL_UP = Passive(4.7e3, "Ω")

RIBBON_SERIES = Passive(220, "Ω", "0.125 W")  # a buffer may drive it for good into a ribbon that is shorted
RIBBON_RECEIVER = Passive(1e3, "Ω")  # lets an input board's ground jump, while a fault's current is in its ribbon
CHAIN_DELAY = Passive(2.2e3, "Ω")  # the matrix board's clock comes late by its ribbon, so its data must come later
LAMP_PIN_SERIES = Passive(1e3, "Ω")  # between a lamp chain's pin and the switch filter that shares it
ENABLE_PULL_UP = Passive(10e3, "Ω")
OUTPUT_RIBBON_FUSE = Device("", "0.2 A resettable fuse")
INPUT_RIBBON_FUSE = Device("", "0.35 A resettable fuse")

# The Pico's regulator cannot sink what a fault feeds into 3.3 V, so a shunt regulator does.
LOGIC_CLAMP = Device("TL431", "shunt regulator, 2.495 V 0.1 A")
LOGIC_CLAMP_UPPER, LOGIC_CLAMP_LOWER = Passive(3.9e3, "Ω", "1%"), Passive(10e3, "Ω", "1%")
LOGIC_CLAMP_VOLTS = 2.495 * (1 + LOGIC_CLAMP_UPPER.size / LOGIC_CLAMP_LOWER.size)
LOGIC_STORE = Passive(22e-6, "F", "10 V")  # the clamp can oscillate with less than a few µF

FIVE_AMPS = 3
FIVE_FUSE = Device("", f"{FIVE_AMPS} A very fast fuse")
FIVE_CLAMP = Device("SMBJ6.0CA", "two-way TVS diode, 6 V 600 W")
FIVE_SWITCH = Device("AO3407A", "P-channel MOSFET, 30 V")  # one blocks a reversed supply, and one a high one
FIVE_SWITCH_PULL_DOWN = Passive(10e3, "Ω")
OVERVOLTAGE_SENSOR = Device("MMBT3906", "PNP transistor, 40 V")  # opens the switch at about 5.8 V
OVERVOLTAGE_ZENER = Device("BZT52B5V1", "Zener diode, 5.1 V 2%")
OVERVOLTAGE_SERIES, OVERVOLTAGE_BLEED = Passive(100, "Ω", "0.25 W"), Passive(330, "Ω")
FIVE_STORE = Passive(470e-6, "F", "16 V")
ACCESSORY_AMPS = 1.1
ACCESSORY_FUSE = Device("", f"{ACCESSORY_AMPS} A resettable fuse")
ACCESSORY_DIODE = Device("SS36", "Schottky diode, 60 V 3 A")  # keeps coil voltage on an accessory's 5 V wire out

# Coil voltage on a signal's wire burns the resistor at its connector. Until then a diode leads the current away.
WIRE_SERIES = Passive(220, "Ω")  # on a 5 V signal
WIRE_DIODES = Device("BAV99", "two diodes, 75 V 0.2 A")
WIRE_CLAMP = Device("SMAJ5.0A", "TVS diode, 5 V 400 W")
PIN_WIRE_SERIES = Passive(1e3, "Ω")  # on a 3.3 V signal

IDENTITY = Device("PCA9536", "4-bit I2C port, whose straps give the revision and the shunt")
