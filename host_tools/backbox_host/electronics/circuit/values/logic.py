"""The Pico, the switch inputs, the chains and the buffers."""

from backbox_host.electronics.circuit.values.common import ARRAY, Device, Passive

PICO_FEED = Device("1N5819", "Schottky diode, 40 V 1 A")
SCHOTTKY = Device("BAT85", "Schottky diode, 30 V 0.2 A")

SWITCH_PULL_UP = Passive(2.2e3, "Ω", ARRAY)
SWITCH_SERIES = Passive(47e3, "Ω", ARRAY)  # so large that the register's own clamps take a spike
SWITCH_FILTER = Passive(1e-9, "F")
GPIO_SERIES = Passive(2.2e3, "Ω", ARRAY)  # small beside the pad's own pull-up
GPIO_FILTER = Passive(2.2e-9, "F")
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
