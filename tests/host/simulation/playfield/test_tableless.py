from dataclasses import replace

import pytest

from backbox_host import InputError, replay
from backbox_host.machine.keys.pricing import Price, Pricing, Slot
from backbox_host.machine.kinds.awards import Award
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.importer import import_machine
from backbox_host.simulation.playfield.injection import parse_fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.playfield.tableless.shots import playfield_switches
from backbox_host.traces import TraceWriter
from support.real_data import real


def without_table(name):
    machine = load_machine(name)
    return replace(machine, table=None, game=replace(machine.game, balls=machine.table.balls, max_players=1))


def play(machine, seconds, *faults, games=1, trace=None):
    simulation = Simulation(machine, 3, games, [parse_fault(text, machine) for text in faults], trace)
    simulation.run.keep_events()
    for _ in simulation.play(seconds):
        pass
    return simulation.finish()


def play_and_replay(machine, games, tmp_path):
    with (path := tmp_path / "run.csv").open("w") as file:
        report = play(machine, 1800 * games, games=games, trace=TraceWriter(file))
    again = replay(path, machine, events=True)
    assert (report["finished"], report["faults"]) == (True, [])
    assert [key for key in ("games", "coils", "events") if again[key] != report[key]] == []
    return report


def test_a_game_goes_through_every_device_and_replays(tmp_path):
    machine = without_table("modern")
    report = play_and_replay(machine, 1, tmp_path)
    assert report["games"][0]["scores"][0] > 0
    assert [
        name for name, row in machine.ball_devices.items() if row.coil and not report["coils"][row.coil]["on"]
    ] == []


def test_a_whitewood_is_served_by_hand(tmp_path):
    report = play_and_replay(load_machine("bench"), 2, tmp_path)
    assert report["drains"] == 2
    assert all(row["hits"] for row in report["switches"].values())


def test_a_run_that_ends_as_a_bat_falls_has_no_stuck_eos():
    simulation = Simulation(load_machine("bench"), games=0)
    simulation.advance(1_000_000)
    simulation.world.stage.tap_switch("right_button", 200)
    simulation.advance(215_000)
    assert "right_eos" in simulation.world.stage.active
    assert simulation.finish()["faults"] == []


def test_only_a_coil_moves_a_ball():
    demo = without_table("demo")
    feeble = replace(demo, coils=demo.coils | {"trough_eject": replace(demo.coils["trough_eject"], max_pulse_ms=None)})
    report = play(feeble, 40, "weak_coil:trough_eject")
    assert report["switches"]["shooter_lane"]["hits"] == 0
    assert ("eject_failed", "trough") in [(fault["code"], fault["device"]) for fault in report["faults"]]


@pytest.mark.parametrize(("kind", "faults"), [("stuck_ball", []), ("lost_ball", ["ball_missing"])])
def test_a_search_frees_a_stuck_ball_but_not_a_lost_one(kind, faults):
    report = play(machine := without_table("demo"), 1800, f"{kind}:sling_left")
    assert (report["finished"], [fault["code"] for fault in report["faults"]]) == (True, faults)
    (trapped_ms, _), (searched_ms, _) = report["coils"]["left_sling_coil"]["on"][:2]
    hits = [row for row in report["events"] if row["name"].removesuffix(".hit") in playfield_switches(machine)]
    assert searched_ms - trapped_ms > 15_000
    assert [row for row in hits if trapped_ms < row["time_ms"] < searched_ms] == []


def test_a_game_ends_though_most_hits_give_a_ball_save():
    demo = without_table("demo")
    saves = {name: Award(on=f"{name}.hit", ball_save_s=30) for name in playfield_switches(demo)[6:]}
    machine = replace(demo, awards={f"save_{name}": row for name, row in saves.items()})
    assert play(replace(machine, game=replace(demo.game, balls_per_game=1, rules="")), 400)["finished"]


def test_a_fault_that_needs_physics_is_refused():
    with pytest.raises(InputError, match=r"needs a \[table\]"):
        play(load_machine("bench"), 1, "slow_flipper:left")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["demo-man", "greek-gods", "trogdor"])
def test_an_imported_machine_plays_at_once(name, tmp_path):
    assert len(play_and_replay(import_machine(real(f"configs/{name}"), None).machine, 5, tmp_path)["games"]) == 5


def test_customers_pay_the_price_through_slots_with_values():
    machine = without_table("demo")
    pricing = Pricing(slots=(Slot(switch="coin_slot", value=0.25),), prices=(Price(price=0.75),))
    simulation = Simulation(replace(machine, game=replace(machine.game, pricing=pricing)))
    simulation.advance(4_000_000)
    audits = simulation.run.machine.game.saved.data["audits"]
    assert (audits["earnings"], audits["paid_games"]) == (75, 1)
