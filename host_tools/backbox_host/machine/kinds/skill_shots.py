"""Skill shots: a switch to reach from the plunger, before any other."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import names, reference
from backbox_host.machine.kinds.ball_devices import BallDevice
from backbox_host.machine.kinds.device import Compiled, Machine
from backbox_host.machine.kinds.drop_targets import DropTargets
from backbox_host.machine.kinds.feature import Feature

_NO_BALL_HITS = ("button", "eos", "tilt", "coin", "ball")


@record
class SkillShot(Feature):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    passes: tuple[str, ...] = field(default=(), metadata=names("switches"))
    light: str | None = field(default=None, metadata=reference("lights"))

    LIMIT = 8

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        for switch in self.passes:
            if switch in self.switches:
                yield "passes", f"'{switch}' makes the shot. Remove it from one of the lists."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """A miss is any other switch that only a ball in play can reach."""
        reached = {name for name, switch in machine.switches.items() if switch.kind not in _NO_BALL_HITS}
        reached |= {name for bank in machine.devices(DropTargets).values() for name in bank.switches}
        for device in machine.devices(BallDevice).values():
            switches = set(device.named_by("switches", "entrance_switch", "jam_switch", "confirm_switch"))
            reached = reached | switches if device.is_holder else reached - switches
        for row in rows:
            spared = {*row["switches"], *row.pop("passes")}
            row["misses"] = [at for at, name in enumerate(machine.switches) if name in reached and at not in spared]
