"""What a board's `test` request can be given."""

from backbox_host.machine.devices import device_output_tests
from backbox_host.machine.model import MachineFile


def output_tests(machine: MachineFile) -> dict[str, list[str]]:
    """The names of each sort, in the order in which the board numbers them."""
    tests: dict[str, list[str]] = {"light": list(machine.lights)}
    for test in device_output_tests(machine):
        if not test.zero_switch:  # a reel is stepped by the coil test
            tests.setdefault(test.of, []).append(test.name)
    return tests
