"""What a board's `test` request can be given."""

from backbox_host.machine.kinds.segment_displays import SegmentDisplay
from backbox_host.machine.model import MachineFile


def output_tests(machine: MachineFile) -> dict[str, list[str]]:
    """The names of each sort, in the order in which the board numbers them."""
    patterns = ["All segments", *(f"All {digit}" for digit in range(10))] if machine.devices(SegmentDisplay) else []
    return {"light": list(machine.lights), "sound": list(machine.sounds), "display": patterns}
