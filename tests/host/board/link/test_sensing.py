"""Current sensing in the machine file, in traces, for the doctor, and through whole games of `modern`.

BACKBOX_GAMES=70 and BACKBOX_SEEDS=20 give the slow tier the sizes that docs/verification.md reports.
"""

import os
import random
import re
from dataclasses import replace

import pytest

from backbox.game import coil_test
from backbox_host import InputError, replay
from backbox_host.diagnostics.doctor import examine
from backbox_host.machine.fuses import banks
from backbox_host.machine.reader import file_warnings, load_machine
from backbox_host.simulation.cabinet import Cabinet
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.replaying import Source
from backbox_host.traces import TraceWriter, open_trace
from support.sensed import MACHINE, Sensed

MODERN = load_machine("modern")
FIRST_SEED = int(os.environ.get("BACKBOX_FIRST_SEED", 0))
FAULTS = {  # what is injected, into what, and the code that must name it
    "shorted_driver": ("coil", "shorted_driver"),
    "open_coil": ("coil", "open_coil"),
    "shorted_coil": ("coil", "shorted_coil"),
    "wrong_winding": ("coil", "wrong_winding"),
    "blown_fuse": ("coil", "blown_fuse"),
    "weak_supply": ("supply", "supply_sag"),
    "shorted_cutoff": ("supply", "cutoff_failed"),
    "missing_sensor": ("shunt", "sensor_missing"),
    "stuck_sensor": ("shunt", "sensor_stuck"),
    "noisy_sensor": ("shunt", "sensor_noisy"),
}
CODES = {code for _, code in FAULTS.values()} | {"supply_high"}


def written(tmp_path, text):
    (tmp_path / "machine.toml").write_text(text)
    return tmp_path / "machine.toml"


def test_its_pins_sit_beside_a_matrix_that_has_moved(tmp_path):
    text = MACHINE.replace('"gpio:3"', '"matrix:0,0"')
    with pytest.raises(InputError, match=r"gpio:26 is already used by the board's matrix_a0 pin, which \[board\] can"):
        load_machine(written(tmp_path, text))
    moved = text.replace("[board]", "[board]\nmatrix_a0 = 6\nmatrix_a1 = 7\nmatrix_a2 = 8")
    assert Sensed(tmp_path, "shorted_driver:kick", text=moved).faults == [("shorted_driver", "kick")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (", ohms = 10", "", "without its ohms: kick"),
        ("ohms = 160", "ohms = 400", "30 mA, too little"),
        ("[board]", "[board]\nshunt_milliohms = 4", "reads up to 16.5 A"),
    ],
)
def test_check_warns_of_what_cannot_be_measured(tmp_path, old, new, said):
    assert file_warnings(written(tmp_path, MACHINE)) == []
    assert [said in warning for warning in file_warnings(written(tmp_path, MACHINE.replace(old, new)))] == [True]


def recorded(tmp_path, *faults):
    with (tmp_path / "t.csv").open("w") as file:
        table = Sensed(tmp_path, *faults, trace=TraceWriter(file))
        for _ in range(3):
            table.flip()
            table.pulse("kick", "post")
        return table, table.simulation.finish()


def doctor(tmp_path, machine):
    return examine(Source(open_trace(tmp_path / "t.csv"), machine))


@pytest.mark.parametrize("kind", FAULTS)
def test_the_doctor_finds_in_the_trace_what_the_firmware_found(tmp_path, kind):
    part, code = FAULTS[kind]
    when = "" if kind in ("shorted_cutoff", "wrong_winding") else "@1.2"
    table, report = recorded(tmp_path, f"{kind}:{'post' if part == 'coil' else part}{when}")
    assert [fault["code"] for fault in report["faults"]] == [code]
    assert replay(tmp_path / "t.csv", table.file)["faults"] == report["faults"]
    (finding,) = doctor(tmp_path, table.file)["faults"]
    assert (finding["code"], finding["device"]) == table.faults[0]
    assert table.details in finding["evidence"]
    assert finding["remedy"] in report["faults"][0]["message"]


def test_a_trace_whose_pulses_have_no_range_is_still_judged(tmp_path):
    table, report = recorded(tmp_path, "wrong_winding:kick")
    text, count = re.subn(r" least=\d+ most=\d+", "", (tmp_path / "t.csv").read_text())
    (tmp_path / "t.csv").write_text(text)
    (fault,) = replay(tmp_path / "t.csv", table.file)["faults"]
    assert (count > 3, fault["code"], fault["device"]) == (True, report["faults"][0]["code"], "kick")


def test_measurements_outlive_a_spreadsheet(tmp_path):
    table, report = recorded(tmp_path, "open_coil:kick")
    lines = [f'"{line}",,' if "#" in line else line for line in (tmp_path / "t.csv").read_text().splitlines()]
    (tmp_path / "t.csv").write_text("\r\n".join(lines).replace(",", ";"), encoding="utf-16")
    assert replay(tmp_path / "t.csv", table.file)["faults"] == report["faults"] != []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (" ma=", " ma=x", "is damaged"),
        ("pulse power", "pulse other", "no coil 'other'"),
        ("ohms=", "ohms=-", "negative"),
    ],
)
def test_a_damaged_measurement_is_refused_with_its_line(tmp_path, old, new, said):
    table, _ = recorded(tmp_path)
    (tmp_path / "t.csv").write_text((tmp_path / "t.csv").read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=rf"t\.csv.*\d+.*{said}"):
        replay(tmp_path / "t.csv", table.file)


def test_the_doctor_says_when_it_has_not_judged_the_coils(tmp_path):
    table, _ = recorded(tmp_path, "open_coil:kick")

    def why(machine):
        return [row["why"] for row in doctor(tmp_path, machine)["skipped"] if row["check"] == "coils"]

    assert why(table.file) == []
    assert "no current_sense" in why(replace(table.file, board=replace(table.file.board, current_sense=False)))[0]
    (tmp_path / "t.csv").write_text("time_ms,switch,state\n10,button,closed\n90,button,open\n")
    assert "no measurements" in why(table.file)[0]


def test_the_service_menu_measures_every_coil_and_moves_no_ball():
    simulation = Simulation(MODERN, games=0, faults=[Fault("open_coil", "knocker")])
    run = simulation.run

    def tap(switch):
        for is_active in (True, False):
            simulation.world.stage.set_switch(switch, is_active)
            simulation.advance(100_000)

    simulation.advance(2_000_000)
    tap("service_button")
    while "MEASURE COILS" not in run.machine.screen.lines()[2]:
        tap("right_button")
    tap("start_button")
    hits = list(run.machine.switches.hits)
    tap("start_button")
    while run.machine.sensing.tested().timer.running:
        simulation.advance(100_000)
    on_ms = run.on_times_ms(list(MODERN.coils).index("winch_up"), simulation.now_us)
    assert {end - start for start, end in on_ms} == {3}  # a motor's relay never gets the longer pulse
    assert [line.split() for line in run.machine.screen.lines()[2:]] == [["ALL", "COILS"], ["knocker", "bad"]]
    assert [
        name for name, old, new in zip(MODERN.switches, hits, run.machine.switches.hits, strict=True) if old != new
    ] == ["start_button"]
    tap("right_button")
    assert run.machine.screen.lines()[3].split()[1:] == ["ohm", "good"]
    least, most = map(float, run.machine.screen.lines()[3].split()[0].split("-"))
    assert 3.2 < least < simulation.electrics.circuit.coils["left_coil"].ohms * 1.04 < most < 5


def test_a_motors_relay_is_measured_more_closely_as_it_runs():
    simulation, coil = Simulation(MODERN, games=0), list(MODERN.coils).index("winch_up")
    machine, ranges = simulation.run.machine, []
    test = machine.sensing.tested()
    for step in (lambda: "", lambda: test.begin([coil], lambda: True), lambda: coil_test.test_coil(machine, coil)):
        assert step() == ""
        simulation.run.wake()
        simulation.advance(2_000_000)
        simulation.run.catch_up(simulation.now_us - 1)
        ranges += [test.results[coil][:2]] if test.results else []
    (low, high), (least, most) = ranges
    assert least < 1040 * simulation.electrics.circuit.coils["winch_up"].ohms < most < 2.6 * least
    assert most - least < (high - low) / 2


def test_rules_are_tested_as_before_with_no_circuit():
    cabinet = Cabinet(MODERN)
    cabinet.advance(2000)
    cabinet.hit("coin_slot")
    cabinet.hit("start_button")
    cabinet.advance(500)
    assert (cabinet.ball, cabinet.faults) == (1, [])


def measure_all(simulation):
    """As an operator would, for a coil that the game has not fired."""
    run = simulation.run
    run.catch_up(simulation.now_us - 1)
    simulation.hand_over(end_its_game=True)
    run.wake()
    simulation.advance(3_000_000)
    for _ in range(2):  # it is refused while the game is being saved
        run.catch_up(simulation.now_us - 1)
        refusal = run.machine.sensing.tested().begin(range(len(MODERN.coils)), lambda: True)
        run.wake()
        simulation.advance(15_000_000)
        if not refusal:
            return


@pytest.mark.slow
@pytest.mark.parametrize("kind", FAULTS)
def test_each_fault_is_named_19_times_in_20(kind):
    """It strikes at a random moment of a game. The self-test follows if 30 s of play have not named it."""
    (part, code), seeds, missed, in_play = FAULTS[kind], int(os.environ.get("BACKBOX_SEEDS", 3)), [], 0
    fuses = {coil: f"bank {bank.number}" for bank in banks(MODERN) for coil in bank.coils}
    for seed in range(FIRST_SEED, FIRST_SEED + seeds):
        rng = random.Random(f"{kind} {seed}")
        device = rng.choice(list(fuses if kind == "blown_fuse" else MODERN.coils)) if part == "coil" else part
        start_s = 0 if kind in ("shorted_cutoff", "wrong_winding") else rng.uniform(1, 15)
        simulation = Simulation(MODERN, seed, 1, [Fault(kind, device, start_s)])
        name = fuses[device] if kind == "blown_fuse" else device if part == "coil" else ""

        def is_named(simulation=simulation, name=name):
            found = [row for row in simulation.run.faults() if row["code"] in CODES]
            return [(row["code"], name in row["message"]) for row in found] == [(code, True)]

        in_play += any(is_named() for _ in simulation.play(start_s + 30))
        if not is_named():
            measure_all(simulation)
        if not is_named():
            missed.append((seed, device, simulation.run.faults()))
    print(f"{kind}: {seeds - len(missed)} of {seeds}, {in_play} in play. Missed: {missed}")
    assert len(missed) <= seeds // 20


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + int(os.environ.get("BACKBOX_GAMES", 3))))
def test_a_healthy_game_has_no_fault(seed):
    """Of one player. A third have the supply 10% low and a third 10% high, and a third of the coils are at 120 C."""
    rng = random.Random(seed)
    hot = [Fault("hot_coil", coil, rng.choice((0, 30))) for coil in MODERN.coils if rng.random() < 1 / 3]
    simulation = Simulation(replace(MODERN, game=replace(MODERN.game, max_players=1)), seed, 1, hot)
    simulation.electrics.circuit.supply_volts *= (0.9, 1, 1.1)[seed % 3]
    most_balls = max(len(simulation.world.stage.balls) for _ in simulation.play(3600))
    report = simulation.finish()
    print(
        f"game {seed}: {report['simulated_s']:.0f} s, {most_balls} balls, {[row['code'] for row in report['faults']]}"
    )
    assert (report["finished"], [row for row in report["faults"] if row["code"] != "overheated"]) == (True, [])
    assert {row["device"] for row in report["faults"]} <= {fault.device for fault in hot}
