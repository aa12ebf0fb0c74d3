"""The displays of every sort, which share one I2C bus."""

from collections.abc import Iterator

from backbox.dmd.packets import ADDRESS as DMD_ADDRESS
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import SegmentModule

_DRIVERS = ("dmd", "display", "segments")


def check_addresses(machine: MachineFile) -> Iterator[Mistake]:
    """Of the three sorts, only the LCD can be at another's address."""
    taken = {row.address: f"the segment display '{name}'" for name, row in wiring_of(machine, SegmentModule).items()}
    taken |= {DMD_ADDRESS: "the dot-matrix display"} if machine.dmd else {}
    if machine.display and (other := taken.get(machine.display.address)):
        remedy = "Give the LCD another with its address pads: most are at 0x27 or 0x3f."
        yield ("display", "address"), f"{other} is at {machine.display.address:#x} too. {remedy}"


def share_the_bus(board: Compiled) -> None:
    """Where there are several sorts, one driver gives the others their turns."""
    if len(used := [name for name in _DRIVERS if name in board["drivers"]]) > 1:
        board["drivers"] = ["shared_bus", *(name for name in board["drivers"] if name not in used)]
        board["displays"] = used
