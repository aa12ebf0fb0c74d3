"""A hand in the simulated machine, and faults that come and go while it runs, all over the link."""

from contextlib import suppress
from dataclasses import replace

import pytest

from backbox_host.board.link import Refused
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.kinds.kind import holder_names
from backbox_host.simulation.playfield.injection import parse_fault, possible_faults
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on

WORLDS = pytest.mark.parametrize("has_table", [True, False], ids=["table", "no table"])


class Bench:
    def __init__(self, name, has_table=True, faults=()):
        self.machine = load_machine(name) if has_table else replace(load_machine(name), table=None)
        self.simulation = Simulation(self.machine, games=0, faults=[parse_fault(f, self.machine) for f in faults])
        self.board = board_on(self.simulation)
        self.hand = self.board.simulator
        self.wait(300)

    def wait(self, ms):
        self.simulation.advance(1000 * ms)

    def state(self, key):
        return self.board.state()[key]

    def start(self):
        coin = next(name for name, switch in self.machine.switches.items() if switch.kind == "coin")
        for switch in (coin, coin, coin, coin, self.machine.game.start_button):
            self.hand.tap(switch)
            self.wait(200)
        self.wait(2000)
        assert self.state("ball") == 1

    def events(self):
        return [row["name"] for row in self.hand.bench()["events"]]


@WORLDS
def test_every_switch_can_be_worked_and_goes_back_to_how_it_rested(has_table):
    bench = Bench("demo", has_table)
    bench.board.walk(True)
    resting = set(bench.state("active"))
    targets = {name for bank in bench.machine.drop_targets.values() for name in bank.switches}
    assert resting
    assert targets
    for switch in bench.machine.switches:
        bench.hand.work(switch, True)
        bench.wait(250)
        assert set(bench.state("active")) == resting ^ {switch}
        bench.hand.work(switch, False)
        bench.wait(250)
        if switch in targets:
            assert switch in bench.state("active")
            bench.hand.tap(switch)
            bench.wait(250)
        assert set(bench.state("active")) == resting


def test_taps_that_come_at_once_all_count():
    bench = Bench("demo")
    for _ in range(3):
        bench.hand.tap("lane_y")
    bench.wait(500)
    assert bench.state("hits")["lane_y"] == 3


@WORLDS
def test_a_ball_is_held_sent_to_each_device_and_drained(has_table):
    bench = Bench("demo", has_table)
    with pytest.raises(Refused, match="No ball is loose"):
        bench.hand.move_ball("drain")
    bench.start()
    bench.board.plunge()
    bench.wait(600)
    bench.hand.move_ball("hand")
    bench.wait(1500)
    hits = bench.state("hits")
    bench.wait(4000)
    assert (bench.state("hits"), bench.hand.bench()["in_hand"]) == (hits, 1)
    (saucer,) = holder_names(bench.machine)
    bench.hand.move_ball(f"device:{saucer}")
    with pytest.raises(Refused, match="no room"):
        bench.hand.move_ball(f"device:{saucer}")
    bench.wait(700)
    assert any(name.startswith(f"{saucer}.") for name in bench.events())
    for _ in range(20):
        bench.wait(3000)
        if bench.state("ball") == 2:
            break
        bench.board.plunge()
        bench.wait(700)
        with suppress(Refused):
            bench.hand.move_ball("drain")
    assert (bench.state("ball"), bench.state("faults")) == (2, [])


def test_bad_requests_are_refused_by_name():
    bench = Bench("demo", has_table=False)
    for request, given, words in (
        (bench.hand.tap, "lane_z", "is not a switch"),
        (bench.hand.move_ball, "moon", "no place for a ball"),
        (bench.hand.move_ball, "playfield", "No ball is in the hand"),
        (bench.hand.inject, "dead:lane_z", "is not a switch"),
        (bench.hand.inject, f"weak_hold:{next(iter(bench.machine.flippers))}", r"needs a \[table\]"),
        (bench.hand.mend, "dead:lane_y", "no fault 'dead:lane_y'"),
        (bench.board.plunge, 2, "at most 1"),
    ):
        with pytest.raises(Refused, match=words):
            request(given)
    assert bench.hand.bench()["faults"] == []


def test_a_softer_plunge_sends_the_ball_less_far():
    def highest(strength):
        bench = Bench("demo")
        bench.start()
        bench.board.plunge(strength)
        return min(bench.wait(20) or bench.simulation.world.stage.balls[0].y for _ in range(50))

    assert highest(0.3) > highest(0.5) + 50 > highest(1) + 100


def test_mending_one_fault_leaves_the_others_and_calls_off_one_still_to_come():
    bench = Bench("demo", faults=["stuck:lane_f@1"])
    for fault in ("stuck:lane_y", "stuck:lane_y", "stuck:lane_l", "worn:lane_l"):
        bench.hand.inject(fault)
    assert [(row["name"], row["due_s"]) for row in bench.hand.bench()["faults"]][:2] == [
        ("stuck:lane_f", 1),
        ("stuck:lane_y", None),
    ]
    bench.wait(100)
    assert {"lane_y", "lane_l"} <= set(bench.state("active"))
    for fault in ("stuck:lane_y", "worn:lane_l", "stuck:lane_f"):
        bench.hand.mend(fault)
    bench.wait(1000)
    assert {"lane_y", "lane_l", "lane_f"} & set(bench.state("active")) == {"lane_l"}
    assert bench.state("hits")["lane_l"] == 1


def test_a_matrix_short_comes_and_goes_under_a_held_switch():
    bench = Bench("classic")
    bench.board.walk(True)
    bench.hand.work("lane_i", True)
    bench.wait(200)
    sound = set(bench.state("active"))
    bench.hand.inject("shorted_row:lane_i")
    bench.wait(200)
    assert [fault["code"] for fault in bench.state("faults")] == ["shorted_line"]
    bench.hand.mend("shorted_row:lane_i")
    bench.wait(200)
    bench.hand.work("lane_i", False)
    bench.wait(200)
    bench.board.clear("shorted_line", bench.state("faults")[0]["device"])
    bench.hand.work("lane_i", True)
    bench.wait(200)
    assert (set(bench.state("active")), bench.state("faults")) == (sound, [])


def test_a_shorted_driver_lifts_its_bat_until_it_is_mended():
    bench = Bench("demo")
    bat = bench.simulation.world.kinds["flippers"].bats[0]
    bench.wait(1000)
    for change, is_up in ((bench.hand.inject, True), (bench.hand.mend, False)):
        change(f"shorted_driver:{bat.bat.flipper}")
        bench.wait(150)
        assert bat.at_eos == is_up


def condition(simulation):
    """Whatever a fault can change."""
    world, circuit, contacts = simulation.world, simulation.electrics.circuit, simulation.contacts
    return (
        [(c.forced, c.worn_from_us, c.wide_from_us) for c in contacts._contacts.values()],
        [row[3].name for row in contacts._pending if row[3].name == "NEXT_BURST"],
        (dict(contacts._noisy), bool(contacts._matrix and contacts._matrix._lines + contacts._matrix._diodes)),
        dict(world.stage.strengths),
        [(drive.flipper.strength, dict(drive.faults)) for drive in world.kinds["flippers"].drives],
        [spinner.plate.drag for spinner in world.kinds["spinners"].spinners],
        [drum.is_stuck for drum in world.kinds["reels"].drums.values()],
        [(c.ohms, c.henries, c.is_open, c.is_shorted, c.celsius > 100) for c in circuit.coils.values()],
        (
            circuit.farads,
            circuit.supply_amps,
            circuit.is_cut_off_shorted,
            replace(circuit.current),
            replace(circuit.rail),
        ),
    )


@pytest.mark.parametrize("name", ["demo", "classic", "reels", "sensed"])
def test_each_kind_changes_the_machine_and_mending_undoes_it(name):
    machine = load_machine(name.replace("sensed", "demo"))
    if name == "sensed":
        machine = replace(machine, board=replace(machine.board, current_sense=True))
    simulation = Simulation(machine, games=0)
    simulation.advance(10_000)
    sound = condition(simulation)
    for kind, devices in possible_faults(machine).items():
        if not kind.endswith("_ball"):
            simulation.inject(fault := parse_fault(f"{kind}:{devices[0]}", machine))
            simulation.advance(3000)
            assert condition(simulation) != sound, kind
            simulation.mend(fault)
            simulation.advance(3000)
            assert condition(simulation) == sound, kind


@WORLDS
def test_mending_a_lost_ball_sets_it_rolling_again(has_table):
    machine = load_machine("demo") if has_table else replace(load_machine("demo"), table=None)
    faults = [parse_fault(f"lost_ball:{kicker}", machine) for kicker in machine.kickers]
    simulation = Simulation(machine, faults=faults)
    world = simulation.world

    def is_trapped():
        if has_table:
            return len(world.stage.parked) > sum(not saucer.has_room for saucer in world.kinds["ball_devices"].saucers)
        return bool(world.kinds["kickers"].traps.trapped)

    assert any(is_trapped() for _ in simulation.play(120))
    drains = world.drains
    for fault in faults:
        simulation.mend(fault)
    assert not is_trapped()
    assert any(world.drains > drains for _ in simulation.play(300))


def test_the_game_s_events_outlast_a_flood_of_switches_and_the_player_s_variables_are_given():
    bench = Bench("demo")
    assert bench.hand.bench()["player"] is None
    bench.start()
    bench.simulation.run.machine.game.play.player.vars["seen"] = {1}
    for _ in range(60):
        bench.hand.tap(next(iter(bench.machine.flippers.values())).button)
    bench.wait(7000)
    assert "game.ball_started" in bench.events()
    assert ("vars['seen']", "{1}") in bench.hand.bench()["player"]["variables"]


@WORLDS
def test_each_of_modern_s_devices_takes_a_ball_with_no_fault(has_table):
    for name in holder_names(load_machine("modern")):
        bench = Bench("modern", has_table)
        bench.start()
        bench.board.plunge()
        bench.wait(600)
        bench.hand.move_ball("hand")
        bench.wait(1500)
        bench.hand.move_ball(f"device:{name}")
        bench.wait(2000)
        assert f"{name}.entered" in bench.events()
        assert bench.state("faults") == []
