"""A new kind of device is three files. Those in `toy_device/` are added to a copy of Backbox, with no other change."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

import backbox_host
from backbox_host.common import bundle

TOY = Path(__file__).parent / "toy_device"
PLACES = {
    "firmware": "backbox/kinds",
    "machine": "backbox_host/machine/kinds",
    "simulation": "backbox_host/simulation/kinds",
}
WITH_A_TABLE = (TOY / "machine.toml").read_text()
WITH_NO_TABLE = WITH_A_TABLE.partition("[table]")[0]


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    root = tmp_path_factory.mktemp("with_a_toy")
    shutil.copytree(bundle.FIRMWARE_PACKAGE, root / "backbox")
    shutil.copytree(Path(backbox_host.__file__).parent, root / "backbox_host")
    shutil.copy(bundle.MAIN_PY, root)
    for folder, place in PLACES.items():
        shutil.copy(TOY / folder / "bash_toys.py", root / place)
    return root


@pytest.fixture
def backbox(packages, tmp_path):
    """Runs that copy's command in `tmp_path`, where `machine.toml` holds `text`."""

    def run(*arguments, text=WITH_A_TABLE, status=0):
        (tmp_path / "machine.toml").write_text(text)
        command = [sys.executable, "-m", "backbox_host", *arguments]
        environment = os.environ | {"PYTHONPATH": str(packages)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout if "--json" in arguments else done.stdout + done.stderr

    return run


def play(backbox, *more, text=WITH_A_TABLE):
    return json.loads(backbox("sim", "--machine", "machine.toml", "--games", "5", "--json", *more, text=text))


def frames_of(page):
    """What changed in each frame of a playback page."""
    packed = base64.b64decode(re.search(r'"frames": ?"([^"]+)"', page)[1])
    return [json.loads(line) for line in zlib.decompress(packed).splitlines()]


def test_it_is_checked(backbox):
    assert "Troll is fine: switches 1, coils 1, bash_toys 1." in backbox("check", "machine.toml")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("hits = 2", "hits = 21", r":11: bash_toys.troll.hits: .*1 to 20"),
        ('kind = "target"', 'kind = "rollover"', r":11: bash_toys.troll.switch: a ball hits 'troll_hit'"),
        ("pulse_ms = 20", "pulse_ms = 20, hold_duty = 0.1", r":8: .*bash toy 'troll'"),
        ('toy = "troll"', 'toy = "trol"', r"table.bash_toys.*'trol'.*troll"),
    ],
)
def test_a_mistake_in_it_is_refused(backbox, right, wrong, message):
    assert re.search(message, backbox("check", "machine.toml", text=WITH_A_TABLE.replace(right, wrong), status=2))


def test_a_kind_that_may_hold_a_coil_needs_no_check_of_its_own_for_a_hold_duty(backbox, packages):
    file = packages / PLACES["machine"] / "bash_toys.py"
    whole = file.read_text()
    file.write_text(whole.replace("def coil_uses", "def forgotten_coil_uses"))
    try:
        assert re.search(r":11: bash_toys.troll.coil: .*hold_duty", backbox("check", "machine.toml", status=2))
        backbox("check", "machine.toml", text=WITH_A_TABLE.replace("pulse_ms = 20", "pulse_ms = 20, hold_duty = 0.1"))
    finally:
        file.write_text(whole)


@pytest.mark.parametrize("text", [WITH_A_TABLE, WITH_NO_TABLE], ids=["table", "no table"])
def test_it_is_simulated(backbox, text):
    report = play(backbox, "--events", text=text)
    jumps = report["switches"]["troll_hit"]["hits"] // 2
    assert jumps > 0
    assert len(report["coils"]["troll_coil"]["on"]) == jumps == json.dumps(report["events"]).count("jumped")
    assert report["games"] == [{"scores": [500 * jumps]}]


@pytest.mark.parametrize(("faults", "travels"), [((), {0, 1}), (("--fault", "jammed_toy:troll"), {0})])
def test_it_moves_in_the_playback_unless_it_is_jammed(backbox, tmp_path, faults, travels):
    assert play(backbox, "--html", "run.html", *faults)["coils"]["troll_coil"]["on"]
    page = (tmp_path / "run.html").read_text()
    assert 'data-mover="troll"' in page
    assert {frame["travels"]["troll"] for frame in frames_of(page) if "travels" in frame} == travels


def test_it_is_drawn_and_a_gap_beside_it_is_found(backbox, tmp_path):
    assert "no places where a ball is trapped" in backbox("check", "machine.toml", "--draw", "plan.svg")
    assert "<title>bash toy: troll, troll_hit, troll_coil</title>" in (tmp_path / "plan.svg").read_text()
    by_the_edge = WITH_A_TABLE.replace("at = [215, 660]", "at = [55, 800]")
    assert "table.bash_toys.1" in backbox("check", "machine.toml", "--draw", "plan.svg", text=by_the_edge)


def test_it_is_wired(backbox, tmp_path):
    backbox("wiring", "machine.toml", "--out", "sheets")
    card = (tmp_path / "sheets/card.html").read_text()
    assert all(words in card for words in ("troll_hit", "troll_coil", "bash toy"))


def test_it_is_built_for_a_pico(backbox, tmp_path):
    assert "It fits a Pico" in backbox("flash", "--machine", "machine.toml", "--to-dir", "board", "--chip", "pico")
    assert (tmp_path / "board/backbox/kinds/bash_toys.mpy").is_file()
