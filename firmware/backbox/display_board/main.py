"""Backbox: what the board boots. This one is the display board's."""

import gc

gc.threshold(20_000)  # left to collect only when the heap is full, loading scatters objects all over it

from backbox.display_board.boot import run  # noqa: E402

run()
