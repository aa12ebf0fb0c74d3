"""What an injected fault is. `injection` lists them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from backbox_host.machine.model import MachineFile

Repair = Callable[[], object]


@dataclass(frozen=True)
class Fault:
    kind: str
    device: str
    start_s: float = 0.0
    coil: str | None = None

    @property
    def name(self) -> str:
        """As it is written, with no time."""
        return ":".join(filter(None, (self.kind, self.device, self.coil)))


class FaultKind(NamedTuple):
    summary: str
    noun: str  # what its device is
    devices: Callable[[MachineFile], dict[str, str]]  # each name that it accepts, and the device that is meant
    takes_coil: bool = False
    needs_a_table: bool = False
    acts_as: str = ""  # the fault of a switch's contact that it amounts to


def by_name(names: Iterable[str]) -> dict[str, str]:
    """A `FaultKind`'s devices, where each has only its own name."""
    return {name: name for name in names}
