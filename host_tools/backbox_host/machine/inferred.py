"""A machine made up from nothing but the names in a trace."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from backbox_host.common.errors import InputError, located
from backbox_host.machine.keys.switches import Switch, guess_kind
from backbox_host.machine.keys.values import Port
from backbox_host.machine.model import DEVICE_KINDS, LIMITS, MachineFile


def infer_machine(names: Sequence[str], trace: Path) -> MachineFile:
    """It has no coils. A switch's kind is only a guess, so no switch is ever called stuck for it."""
    if len(names) > LIMITS["switches"]:
        remedy = f"a machine has at most {LIMITS['switches']}. Give the machine file with --machine."
        raise InputError(located(trace, None, f"it names {len(names)} switches, and {remedy}"))
    switches = {
        name: Switch(input=Port("chain", at), kind=guess_kind(name), stuck_s=0) for at, name in enumerate(names)
    }
    devices: dict[str, Any] = {section: kind.guess(switches) for section, kind in DEVICE_KINDS.items()}
    return MachineFile(name=trace.name, switches=switches, **devices)
