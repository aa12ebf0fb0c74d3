"""Relays. The flippers that one powers are in `flippers`."""

from collections.abc import Iterator

from backbox_host.common.markup import escape, tag
from backbox_host.machine.kinds import relays
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.stage import Stage


class SimulatedRelays(SimulatedKind):
    ORDER = 170

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        rows = self.machine.devices(relays.Relay).values()
        self._lockouts = [Armature(stage, row.coil) for row in rows if row.follows == "coins"]

    @property
    def refuses_coins(self) -> bool:
        return not all(lockout.is_in for lockout in self._lockouts)

    @classmethod
    def backglass_lamps(cls, machine: MachineFile) -> Iterator[str]:
        for name, relay in machine.devices(relays.Relay).items():
            yield tag("li", escape(name), class_="relay", data_coil=relay.coil)
