"""How long the largest bundled game takes to start, on an emulated Pico 2."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from backbox.game.saved import FOLDER, Saved
from backbox_host.board.bare_board_test.figure import Figure
from backbox_host.board.flashing import board_files
from backbox_host.board.flashing.chips import PICO2
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.wiring import Wired
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.run import Run


def everyday_files(machine: MachineFile, chip: str) -> dict[str, bytes]:
    """With the journal that a board makes at its very first start, so that an everyday boot is timed.

    Its random tags are seeded, since they move all that follows by a few microseconds.
    """
    with TemporaryDirectory() as folder, patch("os.urandom", random.Random(1).randbytes):
        Run(machine, Saved(folder))
        journal = {f"{FOLDER}/{path.name}": path.read_bytes() for path in sorted(Path(folder).iterdir())}
    return board_files(machine_files(machine), chip) | journal


def power_on_figures(chip: str) -> list[Figure]:
    """Until the heartbeat has let the coils have power, in attract mode. A Pico cannot hold this game."""
    if chip != PICO2.name:
        return []
    machine = load_machine("modern")
    wired = Wired(EmulatedChip(everyday_files(machine, chip), chip=chip), machine)
    for switch in machine.ball_devices["trough"].switches:
        wired.set_contact(switch, True)
    wired.boot()
    return [Figure("modern_boot_ms", "Power-on to playing, modern", "ms", wired.chip.now_us / 1000, None, 1500, None)]
