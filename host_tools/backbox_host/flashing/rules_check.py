"""Tries a builder's rules before they go on a board."""

from backbox_host.errors import InputError
from backbox_host.flashing.compiling import require_compilable
from backbox_host.harness.run import Run
from backbox_host.machines.model import MachineFile
from backbox_host.machines.rules_file import rules_paths, rules_sources


def require_working_rules(machine: MachineFile) -> None:
    """Compiles the rules for the board, and runs their `setup`, which is where a wrong name shows."""
    for path, source in zip(rules_paths(machine).values(), rules_sources(machine).values(), strict=True):
        require_compilable(path.name, source)
    run = Run(machine)
    run.run_to(0)
    if errors := run.rule_errors():
        raise InputError(f"{errors[0]}. Mend the rules there.")
