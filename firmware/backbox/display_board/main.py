"""Backbox: what the board boots. This one is the display board's."""

from backbox.display_board.boot import run

run()
