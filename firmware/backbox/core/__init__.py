"""What the main loop is built on: events and timers, switches, coils, lights and the display."""
