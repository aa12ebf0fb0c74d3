"""The display board's pins, which are the Interstate 75's, its files, and how a refresh spends its time.

The panels light two rows at a time, 16 apart, and an LED is either on or off. So each pair of rows is lit PLANES times
in a refresh, each time for twice as long as the last, and a dot's level chooses in which of them it is on.
"""

from backbox.viper import const

COLOUR_PIN = const(0)  # the first of six: red, green and blue of the upper row, and then of the lower
ADDRESS_PIN = const(6)  # the first of five, of which these panels use four
CLOCK_PIN = const(11)
LATCH_PIN = const(12)
DARK_PIN = const(13)  # /OE
SDA_PIN = const(20)
SCL_PIN = const(21)

ART_FILE = const("art.bin")
SETTINGS_FILE = const("panel.json")  # {"version", "unit_cycles": how long the shortest plane is lit, "colour_order"}
SETTINGS_VERSION = const(1)

COLUMNS = const(128)
ROW_PAIRS = const(16)
PLANES = const(6)
FULL_LIGHT = const(63)
# The light of each of the 16 levels, in units. It follows a gamma of 2.2, so that the steps look even.
LIGHT = (0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 26, 32, 39, 46, 54, 63)

CYCLE_HZ = const(25_000_000)  # of the state machine. It divides both chips' clocks.
ROW_CYCLES = const(6510)  # 240 refreshes a second
SHIFT_CYCLES = const(2 * COLUMNS + 7)  # of each plane
LEAST_DARK_CYCLES = const(25)  # between the light going off and the next row being chosen, against ghosts
MOST_UNIT_CYCLES = const((ROW_CYCLES - PLANES * (SHIFT_CYCLES + LEAST_DARK_CYCLES)) // FULL_LIGHT)
