"""Backbox firmware: the same files run on the Pico, on MicroPython's unix port and on CPython."""
