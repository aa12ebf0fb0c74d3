"""What a machine with a table and one without have in common: every kind of device, built on one stage."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import simulated_kinds
from backbox_host.simulation.playfield.faults import Fault
from backbox_host.simulation.playfield.injection import require_possible
from backbox_host.simulation.playfield.part_faults import PartFaults
from backbox_host.simulation.playfield.stage import Stage, SwitchContacts


class BaseWorld(ABC):
    def __init__(self, machine: MachineFile, table: Layout | None, contacts: SwitchContacts, seed: int) -> None:
        self.stage = Stage(machine, table, contacts, seed)
        self.kinds = {section: kind(self.stage) for section, kind in simulated_kinds().items()}
        self.faults = PartFaults(self.stage, self.kinds.values())
        self.drains = 0
        self.escapes = 0  # balls that left the table by any other way, which is a fault of the simulator

    def _finish_building(self, faults: Sequence[Fault]) -> None:
        for kind in self.kinds.values():
            kind.connect()
        for fault in faults:
            require_possible(fault, self.stage.machine)
            self.faults.inject(fault)

    def coil_changed(self, time_us: int, coil: str, on: bool) -> None:
        self.stage.coil_changed(time_us, coil, on)

    def states(self) -> dict[str, str]:
        """Each in a word or two."""
        states = {name: mechanism.position or "between" for name, mechanism in self.stage.mechanisms.items()}
        return states | {name: state for kind in self.kinds.values() for name, state in kind.states().items()}

    def frame_fields(self) -> dict[str, Any]:
        fields = {key: value for kind in self.kinds.values() for key, value in kind.frame_fields().items()}
        travels = {name: mechanism.travel for name, mechanism in self.stage.mechanisms.items()}
        return fields | {"balls": {}, "travels": travels, "states": self.states()}

    @property
    def is_settling(self) -> bool:
        return any(kind.is_settling for kind in self.kinds.values())

    @property
    def refuses_coins(self) -> bool:
        return any(kind.refuses_coins for kind in self.kinds.values())

    def reset_by_hand(self) -> None:
        """Does what the coils would, on a machine that has no ball devices."""
        self._serve_by_hand()
        for kind in reversed(self.kinds.values()):
            kind.reset_by_hand()

    @abstractmethod
    def _serve_by_hand(self) -> None: ...

    @property
    @abstractmethod
    def all_are_home(self) -> bool: ...

    @property
    @abstractmethod
    def has_ball_to_plunge(self) -> bool: ...

    @abstractmethod
    def plunge(self, strength: float = 1) -> None: ...

    @abstractmethod
    def pick_up(self) -> int | None: ...

    @abstractmethod
    def put_down(self, ball: int) -> None: ...

    @abstractmethod
    def drain(self, ball: int) -> None: ...

    @abstractmethod
    def step(self, start_us: int, step_us: int) -> None: ...
