"""A machine made up from nothing but the names in a trace."""

from collections.abc import Sequence
from pathlib import Path

from backbox_host.common.errors import InputError, located
from backbox_host.machine.keys.switches import Switch, guess_kind
from backbox_host.machine.keys.values import Port
from backbox_host.machine.kinds.spinners import Spinner
from backbox_host.machine.model import LIMITS, MachineFile


def infer_machine(names: Sequence[str], trace: Path) -> MachineFile:
    """Switches and spinners only. A kind is only a guess, so no switch is ever called stuck for it."""
    if len(names) > LIMITS["switches"]:
        remedy = f"a machine has at most {LIMITS['switches']}. Give the machine file with --machine."
        raise InputError(located(trace, None, f"it names {len(names)} switches, and {remedy}"))
    switches = {
        name: Switch(input=Port("chain", at), kind=guess_kind(name), stuck_s=0) for at, name in enumerate(names)
    }
    spinners = {name: Spinner(switch=name) for name, switch in switches.items() if switch.kind == "spinner"}
    return MachineFile(name=trace.name, switches=switches, spinners=spinners)
