import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from backbox_host.cli import main
from backbox_host.simulation.kinds.flippers.rig import run_rig
from backbox_host.simulation.kinds.flippers.rig_judge import Moment, fell_through


@pytest.mark.parametrize("step_s", [1 / 60, 1 / 240, 0.001])
def test_no_shot_falls_through_the_guard(step_s):
    tally = run_rig(500, step_s, seed=1)
    assert (tally.shots, tally.fall_throughs) == (500, 0)


@pytest.mark.parametrize("step_s", [1 / 60, 1 / 240])
def test_shots_fall_through_without_it(step_s):
    assert run_rig(300, step_s, seed=1, guarded=False).fall_throughs > 5


def test_a_seed_repeats_its_run():
    assert run_rig(50, 1 / 60, seed=3) == run_rig(50, 1 / 60, seed=3) != run_rig(50, 1 / 60, seed=4)


@pytest.mark.parametrize(
    ("before", "after", "fell"),
    [
        pytest.param((40 - 200j, 0), (40 + 200j, 0), True, id="jumps the bat"),
        pytest.param((60, 0.5), (60, -0.4), True, id="the bat jumps the ball"),
        pytest.param((-20 - 30j, 0), (150 + 30j, 0), True, id="through, and out past the tip"),
        pytest.param((60 - 60j, 0), (130 + 30j, 0), False, id="round the tip"),
        pytest.param((-30 - 60j, 0), (-30 + 60j, 0), False, id="behind the pivot"),
        pytest.param((150 + 40j, 0), (30 + 40j, 0), False, id="under, from the side"),
        pytest.param((40 - 60j, 0), (40 - 22j, 0), False, id="lands on the face"),
    ],
)
def test_the_judge(before, after, fell):
    assert fell_through(70, Moment(*before), Moment(*after)) is fell


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--no-guard"], 1)])
def test_the_command_reports_and_draws_a_failure_in_red(flags, status, tmp_path, capsys):
    drawing = tmp_path / "shot.svg"
    assert main(["rig", "--shots", "40", "--step-ms", "16.667", "--json", "--draw", str(drawing), *flags]) == status
    result = json.loads(capsys.readouterr().out)
    assert (result["shots"], bool(result["fall_throughs"])) == (40, bool(status))
    path = ElementTree.parse(drawing).find("{*}polyline")
    assert (path.get("stroke") == "#c62828") == bool(status)


@pytest.mark.parametrize("flag", ["--shots=0", "--step-ms=0", "--step-ms=-1", "--step-ms=nan", "--step-ms=inf"])
def test_a_bad_number_is_named(flag, capsys):
    assert main(["rig", flag]) == 2
    assert capsys.readouterr().err.startswith(flag.partition("=")[0])


def test_a_drawing_that_cannot_be_written_is_named(tmp_path, capsys):
    assert main(["rig", "--draw", str(tmp_path / "missing" / "shot.svg")]) == 2
    assert "shot.svg: cannot be written" in capsys.readouterr().err


def test_other_commands_do_not_load_pymunk():
    code = "import sys, backbox_host.cli; sys.exit('pymunk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
