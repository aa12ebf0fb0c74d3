"""Imported games must play as they do in MPF."""

import json
import os
from pathlib import Path

import pytest

from host.mpf.differential.backbox_side import import_mpf
from host.mpf.differential.judge import judge, play_in_mpf, replay
from host.mpf.differential.small_machines import NAMES, write_machine

pytest.importorskip("mpf")

QUICK = ["scoring", "events", "shots"]
RANDOM = [f"random:{seed}" for seed in range(int(os.environ.get("BACKBOX_RANDOM_MACHINES", 20)))]
RECIPES = ["sequential_drop_banks", "skillshot_with_auto_rotate", "skillshot_with_lane_change"]
EXAMPLES = ["demo_man", "tutorial/step_18", *(f"cookbook/{name}" for name in RECIPES)]
PUBLIC = ["grand-prix", "greekgods", *(f"mpf-examples/{name}" for name in EXAMPLES)]


def case(name, slow=True):
    return pytest.param(name, marks=[pytest.mark.slow] * slow)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("mpf-games")


def require_agreement(name, folder, cache, work):
    [verdict] = judge(folder, [0], cache, work)
    print(name, verdict)
    assert verdict.agrees, verdict.in_full(6)
    assert verdict.steps > 30
    assert any(verdict.final_scores)


@pytest.mark.parametrize("name", [case(name, slow=name not in QUICK) for name in NAMES + RANDOM])
def test_a_small_machine_plays_as_in_mpf(name, cache, tmp_path):
    require_agreement(name, write_machine(name, tmp_path / "mpf"), cache, tmp_path)


@pytest.mark.parametrize("name", [case(name) for name in PUBLIC])
def test_a_public_machine_plays_as_in_mpf(name, cache, tmp_path):
    home = os.environ.get("BACKBOX_MPF_MACHINES")
    if not (home and Path(home, name).is_dir()):
        pytest.skip(f"{name} is outside data: point BACKBOX_MPF_MACHINES at the folder that holds it")
    require_agreement(name, Path(home, name), cache, tmp_path)


@pytest.mark.parametrize(
    ("name", "file", "right", "wrong", "aspect"),
    [
        ("scoring", "modes/base/config/base.yaml", "score: 10\n", "score: 11\n", "scores"),
        *(
            pytest.param(*row, marks=pytest.mark.slow)
            for row in [
                ("scoring", "modes/base/config/base.yaml", "moved: change", "moved: 1", "variables"),
                ("scoring", "modes/double/config/double.yaml", "s_f_active", "s_d_active", "modes"),
                ("scoring", "config/config.yaml", "balls_per_game: 2", "balls_per_game: 1", "turn"),
                ("lights", "modes/base/config/base.yaml", "00ff80", "00ff00", "lights"),
            ]
        ),
    ],
)
def test_the_judge_notices_a_wrong_import(name, file, right, wrong, aspect, cache, tmp_path):
    folder = write_machine(name, tmp_path / "mpf")
    [record] = play_in_mpf([(folder, "config.yaml", 0)], cache)
    text = (folder / file).read_text()
    assert right in text
    (folder / file).write_text(text.replace(right, wrong))
    import_mpf(folder, "config.yaml", tmp_path / "machine.toml")
    assert aspect in replay(tmp_path / "machine.toml", 0, json.loads(record.read_text())).differences
