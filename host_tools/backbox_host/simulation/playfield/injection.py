"""The faults that can be put into a simulated machine, written `KIND:DEVICE[:COIL][@SECONDS]`."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

from backbox_host.common.errors import InputError
from backbox_host.machine.keys.values import suggest
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import simulated_kinds
from backbox_host.simulation.playfield.faults import Fault as Fault
from backbox_host.simulation.playfield.faults import FaultKind, by_name

SYNTAX = "KIND:DEVICE[:COIL][@SECONDS]"
WEAK_STRENGTH = 0.55
_LATEST_S = 1e9


def _switches(machine: MachineFile) -> dict[str, str]:
    return by_name(machine.switches)


def _coils(machine: MachineFile) -> dict[str, str]:
    return by_name(machine.coils)


def _matrix_switches(machine: MachineFile) -> dict[str, str]:
    return {name: name for name, switch in machine.switches.items() if switch.input.bus == "matrix"}


def _coils_and_flippers(machine: MachineFile) -> dict[str, str]:
    return by_name([*machine.flippers, *machine.coils])


def _sensed(*parts: str) -> Callable[[MachineFile], dict[str, str]]:
    return lambda machine: {name: name for name in parts if machine.board.current_sense}


_SENSED = "part of a machine with current_sense"
ELECTRICAL_FAULTS = {
    "shorted_driver": FaultKind("is driven whenever there is coil power", "coil or flipper", _coils_and_flippers),
    "open_coil": FaultKind("draws no current", "coil", _coils),
    "shorted_coil": FaultKind("has half of its turns shorted", "coil", _coils),
    "wrong_winding": FaultKind("is a power winding in place of a weak one, or the reverse", "coil", _coils),
    "blown_fuse": FaultKind("has no power, nor has any coil on its fuse", "coil", _coils),
    "hot_coil": FaultKind("is at 120 C", "coil", _coils),
    "weak_supply": FaultKind("sags under one pulse", _SENSED, _sensed("supply")),
    "shorted_cutoff": FaultKind("stays on with no heartbeat", _SENSED, _sensed("supply")),
    "missing_sensor": FaultKind("reads 0", _SENSED, _sensed("shunt", "rail")),
    "stuck_sensor": FaultKind("reads half of its scale", _SENSED, _sensed("shunt")),
    "noisy_sensor": FaultKind("has 50 times its noise", _SENSED, _sensed("shunt")),
}
FAULT_KINDS = {
    "dead": FaultKind("is never active", "switch", _switches),
    "stuck": FaultKind("is always active", "switch", _switches),
    "chattering": FaultKind("closes by itself, in bursts", "switch", _switches),
    "worn": FaultKind("bounces for 8 to 20 ms", "switch", _switches),
    "noisy": FaultKind("picks up a spike when a coil switches", "switch", _switches, takes_coil=True),
    "weak_coil": FaultKind("kicks feebly", "coil", _coils),
    "wide_gap": FaultKind("closes for only 0.8 to 2 ms", "switch", _switches),
    **{name: row for kind in simulated_kinds().values() for name, row in kind.FAULTS.items()},
    "shorted_diode": FaultKind("closes the fourth corner of a rectangle", "matrix switch", _matrix_switches),
    "shorted_row": FaultKind("has a row that closes as one", "matrix switch", _matrix_switches),
    "shorted_column": FaultKind("has a column that closes as one", "matrix switch", _matrix_switches),
    "open_row": FaultKind("has a row that never closes", "matrix switch", _matrix_switches),
    "open_column": FaultKind("has a column that never closes", "matrix switch", _matrix_switches),
    "unplugged": FaultKind("reads open, with the rest of its connector", "switch", _switches),
    "lost_supply": FaultKind("reads active, with the rest of its connector", "switch", _switches),
} | ELECTRICAL_FAULTS


def parse_fault(text: str, machine: MachineFile) -> Fault:
    body, timed, seconds = text.partition("@")
    words = [word.strip() for word in body.split(":")]
    try:
        if len(words) not in (2, 3) or not all(words):
            raise InputError(f"write it as {SYNTAX}, such as dead:{next(iter(machine.switches), 'lane_a')}@30.")
        start_s = _seconds(seconds) if timed else 0.0
        return resolve_fault(Fault(words[0], words[1], start_s, words[2] if len(words) == 3 else None), machine)
    except InputError as error:
        raise InputError(f"fault '{text}': {error}") from None


def resolve_fault(fault: Fault, machine: MachineFile) -> Fault:
    """Checks the names, puts a flipper's EOS switch in its place, and fills in the default coil."""
    _require(fault.kind, FAULT_KINDS, "kind of fault")
    kind = FAULT_KINDS[fault.kind]
    devices = kind.devices(machine)
    _require(fault.device, devices, kind.noun)
    coil = fault.coil
    if kind.takes_coil:
        coil = coil or next((kicker.coil for kicker in machine.kickers.values()), None)
        if coil is None:
            raise InputError(f"the machine has no kicker, so name a coil: {fault.kind}:{fault.device}:COIL.")
        _require(coil, machine.coils, "coil")
    elif coil is not None:
        raise InputError(f"'{fault.kind}' takes no coil. Leave out ':{coil}'.")
    return replace(fault, device=devices[fault.device], coil=coil)


def require_possible(fault: Fault, machine: MachineFile) -> None:
    if FAULT_KINDS[fault.kind].needs_a_table and not machine.table:
        raise InputError(f"fault '{fault.kind}' needs a [table], and {machine.name} has none. Choose another.")


def possible_faults(machine: MachineFile) -> dict[str, list[str]]:
    """Each kind that the machine can have, with its devices."""
    found = {kind: list(dict.fromkeys(row.devices(machine).values())) for kind, row in FAULT_KINDS.items()}
    return {
        kind: devices
        for kind, devices in found.items()
        if devices and (machine.table or not FAULT_KINDS[kind].needs_a_table)
    }


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _LATEST_S:
        raise InputError(f"'{text}' is not a start time. After the @, give the seconds since power-on, such as @30.")
    return seconds


def _require(name: str, known: Collection[str], noun: str) -> None:
    if name not in known:
        raise InputError(f"'{name}' is not a {noun}. {suggest(name, known)}")
