"""The switch matrix and the lamps."""

from backbox_host.electronics.circuit.values.common import ARRAY, Device, Passive

COLUMN_DECODER = Device("74HC238", "3 to 8 decoder, active high")
COLUMN_SINK = Device("BSS123", "MOSFET, 100 V")
COLUMN_GUARD = Passive(22, "Ω")
ROW_PULL_UP = Passive(4.7e3, "Ω", ARRAY)
ROW_FILTER = Passive(100e-12, "F")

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
