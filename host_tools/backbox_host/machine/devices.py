"""Questions about a machine's devices, which every kind is asked through its hooks."""

from dataclasses import replace
from typing import Any, TypeVar

from backbox_host.machine.keys.values import Port
from backbox_host.machine.kinds.device import OutputTest
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.wiring import SoundTrack, Wiring

_Wiring = TypeVar("_Wiring", bound=Wiring)


def wiring_of(machine: MachineFile, circuit: type[_Wiring]) -> dict[str, _Wiring]:
    """The devices that need this circuit, by name."""
    needs = (need for kind in DEVICE_KINDS.values() for need in kind.wiring(machine))
    return {name: need for name, need in needs if isinstance(need, circuit)}


def as_wired(machine: MachineFile) -> MachineFile:
    """The machine without the devices that its board does not drive. In standalone mode it drives them all."""
    if machine.mode != "lisy":
        return machine
    emptied: dict[str, Any] = {section: {} for section, kind in DEVICE_KINDS.items() if not kind.WIRED_IN_LISY}
    return replace(machine, **emptied)


def tracks_of(machine: MachineFile) -> dict[str, int]:
    """Each sound's number on the sound board's card."""
    return {name: sound.track for name, sound in wiring_of(machine, SoundTrack).items()}


def coil_labels(machine: MachineFile) -> dict[str, str]:
    """What the wiring sheets call each coil whose device gives it a label."""
    return {coil: label for _, _, device in machine.every_device() for coil, label in device.coil_labels().items()}


def spins(machine: MachineFile, switch: str) -> bool:
    """Whether a switch is a spinner's, by its kind or by its use."""
    in_use = any(switch in device.named_by(*device.SPINS) for _, _, device in machine.every_device("SPINS"))
    return in_use or machine.switches[switch].kind == "spinner"


def balls_installed(machine: MachineFile) -> int:
    """0 if no device holds the machine's balls."""
    return sum(kind.balls_installed(machine) for kind in DEVICE_KINDS.values())


def pin_tests(machine: MachineFile) -> list[tuple[str, Port, str]]:
    """The devices that the coil test knows by their own names, each with its pin and a word for the test."""
    return [
        (name, port, device.PIN_TEST)
        for _, name, device in machine.every_device()
        for port in device.pins().values()
        if device.PIN_TEST
    ]


def device_output_tests(machine: MachineFile) -> list[OutputTest]:
    """Grouped by `of`. Within a group they are in the order in which the board numbers them."""
    tests = [test for kind in DEVICE_KINDS.values() for test in kind.output_tests(machine)]
    return sorted(tests, key=lambda test: test.of)


def device_states(machine: MachineFile, state: dict[str, Any]) -> dict[str, Any]:
    """What the kinds read from a board's answer to `state`, with names in place of its numbers."""
    return {key: value for kind in DEVICE_KINDS.values() for key, value in kind.read_state(machine, state).items()}
