"""Moves a bus's time on where no `Machine.poll` does."""

from backbox.reflex.header import CLOCK_MASK


def advance(bus, scan):
    while (bus.next_due - bus.now) & CLOCK_MASK <= (scan - bus.now) & CLOCK_MASK:
        bus.run_timer()
    bus.now = scan
