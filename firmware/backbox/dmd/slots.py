"""What the game tells the dot-matrix display: its state, in numbered slots, of which the latest value counts.

A slot holds up to MOST_BYTES of UTF-8: fields with SEPARATOR between them, and numbers in decimal. Each starts empty.

    SCORES + n   player n + 1's score, or empty if there is no such player. Between games, the last game's.
    STATUS       player up, ball (0 between games), credits, the credits in words ("FREE PLAY"), how many faults
    PAGE         one of the letters below, and then its fields
    MESSAGE      a line that lies over every page and slide, or empty
    MODE_LINES   empty, or the four lines of the modes' pages. A line that no mode has written is an empty field.
    GRID         for SWITCHES: a field for each column, with a character for each row from the top: " " no switch,
                 "." open, "#" active, and for the one that the page names "o" open and "O" active
    SLIDES + n   from the lowest up: empty, or the crc32 of the slide's name in hex, a serial, the ms that it stays
                 (0 if it has no end), and a field for each value: `name=text` or `name#number`. The serial changes
                 when a slide starts afresh. It stays the same when a slide moves to another layer or gets new values.

MODE_LINES and SLIDES are empty on the pages that they must not cover. `packets.py` has how slots cross the wire.
"""

from backbox.viper import const

SCORES = const(0)
STATUS = const(4)
PAGE = const(5)
MESSAGE = const(6)
MODE_LINES = const(7)
GRID = const(8)
SLIDES = const(9)
LAYERS = const(6)
COUNT = const(15)

MOST_BYTES = const(192)
SEPARATOR = const("\x1f")

# The pages, each with its fields.
TITLE = const("T")  # the machine's name, a warning or "", a prompt ("PRESS START"), the credits in words
LAST_SCORES = const("L")  # none: they are in SCORES
HIGH_SCORES = const("H")  # initials and score, for each of up to four
PLAY = const("P")  # none. A whitewood has one score, and ball 0.
BONUS = const("B")  # the bonus, its multiplier. The score has it already.
TILT = const("X")  # none
MATCH = const("M")  # the number in two digits, "1" if somebody has won or else "0"
INITIALS = const("I")  # player, score, the letters taken so far, the letter on offer, the place from 1
MENU = const("U")  # title, place ("3/12" or ""), a line above, the item's name, its value
SWITCHES = const("S")  # title, place, the switch's name, "ACTIVE" or "open", its hits; and see GRID
OUT_OF_ORDER = const("O")  # the reason in words
LINES = const("N")  # four lines, each to be centred


def fields(data: bytes) -> "list[str]":
    return str(data, "utf-8").split(SEPARATOR) if data else []


def encode(*values: object) -> bytes:
    return SEPARATOR.join(map(str, values)).encode()
