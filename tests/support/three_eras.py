"""The hand-played game, with sounds, segment displays, lamps, a flasher and relays."""

from support.hand_played import game_file

COILS = """
[coils]
flipper_coil = { output = "chain:8", hold_duty = 1, continuous = true }
lockout_coil = { output = "chain:9", hold_duty = 1, continuous = true }
gi_coil = { output = "chain:10", hold_duty = 1, continuous = true }
flasher_coil = { output = "chain:11", pulse_ms = 5 }
"""
LIGHTS = """
[lights]
near = { lamp = "chain:0" }
far = { lamp = "chain:127", colour = "blue" }
corner = { lamp = "matrix:7,0" }
middle = { lamp = "matrix:2,5" }
string = { lamp = "chain:13", gi = true }
backglass = { coil = "gi_coil", gi = true }
dome = { coil = "flasher_coil" }
"""
EXTRA = """
[relays]
flipper_enable = { coil = "flipper_coil", follows = "flippers" }
lockout = { coil = "lockout_coil", follows = "coins" }
[segment_displays]
first = { address = 0x70, shows = "player_1" }
second = { address = 0x71, shows = "player_2", segments = 14, digits = 8, brightness = 3 }
credits = { address = 0x77, shows = "status", digits = 4, positions = [0, 1, 3, 4] }
[sounds]
theme = { track = 300, music = true, on = "game.ball_started", until = "game.ball_ended" }
rush = { track = 2, music = true, priority = 1 }
ding = { track = 3, ms = 200, on = "target.hit" }
shout = { track = 4, ms = 300, priority = 5, duck_db = 12, on = "a.hit" }
[board]
"""


def eras_file(*replacements, game="max_players = 2\n", extra="", path="machine.toml"):
    added = (("\n[coils]\n", COILS), ("\n[lights]\n", LIGHTS))
    return game_file(*added, *replacements, extra=game + EXTRA + extra, path=path)


ROWS = """
[segment_displays]
upper = { address = 0x70, shows = "top_row", digits = 16, segments = 14 }
lower = { address = 0x72, shows = "bottom_row", digits = 16, segments = 14, digits_per_chip = 4 }
"""


def rows_file(game="", extra="", path="machine.toml"):
    """With two rows of 16 characters, and the same sounds."""
    return game_file(extra=game + ROWS + EXTRA[EXTRA.index("[sounds]") :] + extra, path=path)
