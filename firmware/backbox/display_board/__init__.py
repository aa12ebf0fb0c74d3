"""The firmware of the display board: a second Pico, which drives the dot-matrix display."""
