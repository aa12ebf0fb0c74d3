"""Why the firmware shut down. The numbers are stored across resets, so they never change."""

from backbox.viper import const

INTERRUPTED = const(1)
EXCEPTION = const(2)
OUT_OF_MEMORY = const(3)
MAIN_LOOP_SILENT = const(4)
REFLEX_DIED = const(5)
WATCHDOG = const(6)
BAD_TABLE = const(7)
SHORTED_DRIVER = const(8)
SOFT_RESET = const(9)
PIO_TAKEN = const(10)
WRONG_PINS = const(11)
LATER_BOARD = const(12)
WRONG_SUPPLY = const(13)
WRONG_MATRIX = const(14)
WRONG_SHUNT = const(15)
NO_SENSING = const(16)

NAMES = (
    None,
    "interrupted",
    "exception",
    "out_of_memory",
    "main_loop_silent",
    "reflex_died",
    "watchdog",
    "bad_table",
    "shorted_driver",
    "soft_reset",
    "pio_taken",
    "wrong_pins",
    "later_board",
    "wrong_supply",
    "wrong_matrix",
    "wrong_shunt",
    "no_sensing",
)
