"""The firmware on the host: for a trace, a simulated table or a test."""
