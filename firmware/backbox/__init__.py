"""Backbox firmware: the same files run on the Pico, on MicroPython's unix port and on CPython."""

NAME_COUNT = "uncounted"  # `flash` puts here how many names this machine's code has: see board/name_pool.py
