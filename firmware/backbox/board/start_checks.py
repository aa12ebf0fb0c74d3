"""What must be right before any coil's pin is touched. This code is let go of as soon as it has run."""

from time import sleep_us

from machine import I2C, Pin
from rp2 import StateMachine

from backbox import tables
from backbox.board import shutdown_reason
from backbox.board.straps import IDENTITY_ADDRESS
from backbox.loading import load
from backbox.reflex import reasons


def checked_table() -> "tables.Compiled | None":
    """If it is None, this has said why."""
    try:
        table = tables.load(tables.FILE_NAME)
    except (OSError, ValueError) as error:
        shutdown_reason.record(reasons.BAD_TABLE)
        print("Backbox: the coils stay off. No good %s (%s). Run `backbox flash`." % (tables.FILE_NAME, error))
        return None
    if not _claim_state_machines():
        shutdown_reason.record(reasons.PIO_TAKEN)
        print("Backbox: the coils stay off. Something, such as wireless, has a PIO. Remove boot.py, and power up.")
        return None
    board = table["board"]
    if "hazards" in board and load("backbox.board.misfit").refuse_pins(table):
        return None
    straps = _read_straps() if "straps" in board else None
    if straps is not None and straps not in board["straps"]:
        load("backbox.board.misfit").refuse_board(table, straps)
        return None
    return table


def _claim_state_machines() -> bool:
    """Takes all of PIO0 and PIO1, or returns False if something has one already.

    A Pico W's wireless driver starts on any that is free. PIO1 writes every pin that it has, the driver's too.
    """
    try:
        for number in range(8):
            StateMachine(number)  # type: ignore[call-arg, unused-ignore]
    except ValueError:
        return False
    return True


def _read_straps() -> "int | None":
    """The four bits by which the main board says what it is. It drives no pin unless both have a bus's pull-up."""
    sda, scl = Pin(0, Pin.IN, Pin.PULL_DOWN), Pin(1, Pin.IN, Pin.PULL_DOWN)
    sleep_us(100)
    if not (sda.value() and scl.value()):
        return None
    try:
        return I2C(0, sda=sda, scl=scl, freq=100_000).readfrom_mem(IDENTITY_ADDRESS, 0, 1)[0] & 15
    except OSError:
        return None
    finally:
        sda.init(Pin.IN)
        scl.init(Pin.IN)
