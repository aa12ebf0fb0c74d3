"""Backbox: what the board boots."""

import gc
import sys

from machine import Pin

# A soft reset leaves pins as they were, so before anything that could fail, let go of every one.
for number in tuple(range(23)) + (26, 27, 28):
    Pin(number, Pin.IN, Pin.PULL_DOWN)

# Each import of one of these would first search the flash for a file of that name.
for name in ("array", "binascii", "json", "machine", "os", "struct", "time"):
    sys.modules[name] = __import__("u" + name)

# Left to collect only when the heap is full, loading scatters objects all over it, and leaves no block of even 4 kB.
# A Pico 2 has room to collect less often, which takes half a second off its boot.
gc.threshold(20_000 if gc.mem_free() < 300_000 else 200_000)

from backbox.loading import load  # noqa: E402

load("backbox.board.names_in_flash").add_names()
with load("backbox.board.quick_import").QuickImport():
    from backbox.board.boot import run

run()
