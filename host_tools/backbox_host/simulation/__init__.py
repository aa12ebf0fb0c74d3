"""The firmware on the host: for a trace, a simulated playfield or a test."""
