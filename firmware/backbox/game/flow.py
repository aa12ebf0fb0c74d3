"""The states of a machine, and what each button and each call of the rules does in each.

docs/reference/flow.md has it in words.

    ATTRACT -> STARTING -> PLAYING -> BETWEEN or TILTED -> ENDING -> INITIALS -> ATTRACT
                              ^______________|_______________|

The last four states lie over the others: a game that is interrupted by the door or the menu goes on where it was.
"""

from backbox.viper import const

ATTRACT = const(0)
STARTING = const(1)  # paid for, and waiting for its first ball
PLAYING = const(2)
BETWEEN = const(3)  # a ball has ended
TILTED = const(4)
ENDING = const(5)  # the last ball is over, unless an extra one is given
INITIALS = const(6)
DOOR = const(7)
MENU = const(8)
OUT_OF_ORDER = const(9)

# Each row has a letter for each state, in that order. `.` does nothing, and `x` does what the row's name says.
# Start Begins a game, Adds a player, Selects, or Opens the menu.
START_BUTTON = const("BAAAA.SOS.")
START_HELD = const(".xxxxx....")
SERVICE_BUTTON = const("OOOOOO.OCO")  # Opens or Closes the menu
TILT_SWITCH = const("..x.......")
SLAM_SWITCH = const(".xxxxx....")
# The rules' calls go by the state of the game itself.
SCORE = const(".xxx.x")
EXTRA_BALL = const(".xxxxx")
IN_A_BALL = const("..x...")  # tilt, end_ball, multiball and save_ball
END_GAME = const(".xxxx.")
