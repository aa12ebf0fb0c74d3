"""Tries a builder's rules before they go on a board."""

from pathlib import Path

from backbox_host.errors import InputError
from backbox_host.flashing.compiling import require_compilable
from backbox_host.harness.run import Run
from backbox_host.machines.model import MachineFile
from backbox_host.machines.rules_file import rules_source


def require_working_rules(machine: MachineFile) -> None:
    """Compiles the rules for the board, and runs their `setup`, which is where a wrong name shows."""
    if machine.game and (source := rules_source(machine)):
        require_compilable(Path(machine.game.rules).name, source)
    run = Run(machine)
    run.run_to(0)
    if errors := run.rule_errors():
        raise InputError(f"{errors[0]}. Mend the rules there.")
