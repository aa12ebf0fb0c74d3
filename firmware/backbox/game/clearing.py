"""Now fault_clearing.py. This goes once nothing imports it."""

from backbox.game.fault_clearing import clear_fault as clear_fault
