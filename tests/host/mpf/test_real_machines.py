import pytest

from backbox_host import replay
from backbox_host.cli import main
from backbox_host.diagnostics.doctor import examine
from backbox_host.mpf.importer import import_machine
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from support.real_data import real
from support.sample_machines import misfits


@pytest.mark.parametrize(
    ("name", "switches", "coils", "virtual"),
    [("greek-gods", 68, 38, 0), ("demo-man", 76, 23 + 17, 0), ("trogdor", 59, 25, 41)],
)
def test_a_real_machine_keeps_its_switches_and_coils(name, switches, coils, virtual, tmp_path):
    imported = import_machine(real(f"configs/{name}"))
    (tmp_path / "m.toml").write_text(imported.text, encoding="utf-8")
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert (len(imported.machine.switches), len(imported.machine.coils)) == (switches, coils)
    assert sum(n.item.startswith("switches.") and n.text == "it is virtual." for n in imported.notes) == virtual
    assert imported.machine.game.start_button == "s_start"
    assert misfits(imported.machine) == []


def test_a_log_replays_on_its_imported_machine():
    report = replay(real("logs/greek-gods-two-games.log"), import_machine(real("configs/greek-gods")).machine)
    assert report["spinners"] == {"orbit_spinner": {"spins": 65}, "olympus_spinner": {"spins": 57}}
    assert report["edges"] == 3296
    assert ["MPF fired this log's coils" in warning for warning in report["warnings"]] == [True]


def test_the_doctor_does_not_blame_a_machine_for_what_mpf_did_with_its_balls():
    machine = import_machine(real("configs/greek-gods")).machine
    report = examine(Source(open_trace(real("logs/greek-gods-two-games.log")), machine))
    assert (report["faults"], report["edges"]) == ([], 3296)


@pytest.mark.parametrize(("name", "counts"), [("greek-gods", (5, 13)), ("demo-man", (6, 1)), ("trogdor", (4, 8))])
def test_a_real_machine_keeps_every_ball_device_and_diverter(name, counts):
    machine = import_machine(real(f"configs/{name}")).machine
    assert (len(machine.ball_devices), len(machine.diverters)) == counts
    lacking = ["the machine has no score display"] * (name == "trogdor")  # whose config names no screen
    assert ([what.partition(".")[0] for what in machine.unfinished], machine.dmd is None) == (lacking, bool(lacking))


@pytest.mark.parametrize(
    ("name", "leds", "lamps", "on_coils", "sounds"),
    [("greek-gods", 366, 5, 0, 109), ("demo-man", 0, 67, 17, 0), ("trogdor", 144, 0, 1, 0)],
)
def test_a_real_machines_bulbs_stay_bulbs(name, leds, lamps, on_coils, sounds):
    machine = import_machine(real(f"configs/{name}")).machine
    counts = [sum(getattr(row, key) is not None for row in machine.lights.values()) for key in ("led", "lamp", "coil")]
    assert (*counts, len(machine.sounds)) == (leds, lamps, on_coils, sounds)
