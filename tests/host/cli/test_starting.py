"""How the command starts."""

import cProfile
import subprocess
import sys

from backbox_host import cli


def test_the_help_lists_every_command_and_imports_none():
    code = "import sys, backbox_host.cli as cli; cli._parser('--help').print_help(); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert [name for name in cli._COMMANDS if f"    {name}" not in printed] == []
    assert "Find every mistake in a machine file." in printed
    assert ("backbox_host.cli." in printed, "backbox_host.machine" in printed) == (False, False)


def test_check_runs_under_a_profiler_which_still_sees_the_end_of_it():
    with cProfile.Profile() as profile:
        assert cli.main(["check", "demo"]) == 0
    assert "verdicts" in {getattr(entry.code, "co_name", "") for entry in profile.getstats()}
