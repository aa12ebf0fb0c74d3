"""Tries a builder's rules before they go on a board."""

from backbox_host.board.flashing.compiling import require_compilable
from backbox_host.common.errors import InputError
from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import rules_paths, rules_sources
from backbox_host.simulation.rules_lint.findings import lint_rules
from backbox_host.simulation.rules_lint.setup_dry_run import SetupDryRun


def require_working_rules(machine: MachineFile) -> list[str]:
    """Compiles the rules for the board, runs their `setup`, and reads their handlers. It returns its doubts."""
    paths = rules_paths(machine)
    for on_a_board, source in rules_sources(machine).items():
        require_compilable(paths[on_a_board].name, source, on_a_board)
    dry_run = SetupDryRun(machine)
    if errors := dry_run.run.rule_errors():
        raise InputError(f"{errors[0]}. Mend the rules there.")
    findings = lint_rules(machine, dry_run)
    if mistakes := [finding.text for finding in findings if finding.is_sure]:
        raise InputError("\n".join(mistakes))
    return [finding.text for finding in findings]
