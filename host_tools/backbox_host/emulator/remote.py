"""Calls functions inside the running firmware's main loop, for benchmarks and fault injection.

The firmware has no hooks for this. Its `main.py` is given a few more lines, which wrap `Machine.poll` and take their
orders from a spare scratch register of the watchdog.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from backbox_host.board.flashing import prepared
from backbox_host.emulator.chip import EmulatedChip, scratch_address

_SCRATCH_WORD = 3
_TAKE_ORDERS = """
import json
from machine import mem32
def each_pass(machine):
    pass
%s
def take_orders(machine, orders=(None, %s), register=%d):
    order = mem32[register]
    if order:
        mem32[register] = 0
        answer = orders[order](machine)
        if answer is not None:
            print("answer", json.dumps(answer))
    each_pass(machine)
"""
_WRAP_POLL = """
from backbox.game.machine import Machine
def poll(machine, poll=Machine.poll):
    take_orders(machine)
    poll(machine)
Machine.poll = poll
run()
"""


class Remote:
    """`source` is MicroPython. Each of its functions takes the machine; one named `each_pass` runs on every pass."""

    def __init__(self, source: str) -> None:
        self._names: list[str] = re.findall(r"^def ([a-z]\w*)\(machine\)", source, re.MULTILINE)
        self._source = source

    def preamble(self, chip: str) -> str:
        """The source, and `take_orders(machine)`, which runs what has been ordered."""
        source = prepared(self._source.encode(), chip).decode()
        return _TAKE_ORDERS % (source, ", ".join(self._names), scratch_address(chip, _SCRATCH_WORD))

    def added_to(self, files: Mapping[str, bytes], chip: str) -> dict[str, bytes]:
        """`files` are those of a board with this `chip`."""
        main = files["main.py"].decode().removesuffix("run()\n")
        return {**files, "main.py": (main + self.preamble(chip) + _WRAP_POLL).encode()}

    def order(self, chip: EmulatedChip, name: str) -> None:
        """The function runs at the main loop's next pass."""
        chip.set_scratch(_SCRATCH_WORD, self._names.index(name) + 1)

    def ask(self, chip: EmulatedChip, name: str) -> Any:
        """Runs the chip until the function has returned something."""
        start = len(chip.usb.received)
        self.order(chip, name)
        answer = re.compile(rb"answer (.*)\r\n")
        chip.run_until(lambda: answer.search(chip.usb.received, start), 2e6, f"answer to {name}")
        return json.loads(answer.findall(chip.usb.received, start)[0])
