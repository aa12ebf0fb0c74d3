"""The coil supply's normal work, in ngspice from the boards' netlists. `pytest -s` prints the figures."""

from dataclasses import replace

import numpy as np
import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.design import RAIL, RETURN
from backbox_host.machine.main_board import SUPPLY_VOLTS
from host.electronics.campaign.cabinet import Supply
from host.electronics.campaign.circuit import SOLVERS
from host.electronics.campaign.faults import NO_FAULT
from host.electronics.campaign.revisions import PRESENT

COIL_SUPPLY, SECOND_SUPPLY = ("supply", "COIL SUPPLY"), ("supply", "SECOND SUPPLY")
EXTREMES = list(zip(SUPPLY_VOLTS, v.SECOND_VOLTS, strict=True))


def cabinet_at(volts, second_volts=24):
    coils = Supply(volts, v.SUPPLY_LIMIT_AMPS[1])
    return replace(PRESENT, supplies=PRESENT.supplies | {COIL_SUPPLY: coils, SECOND_SUPPLY: Supply(second_volts, 10)})


def without(cabinet, board, value):
    parts = cabinet.netlists[board].parts
    kept = [part for part in parts if not part.value.startswith(str(value))]
    assert len(kept) < len(parts)
    return replace(cabinet, netlists=cabinet.netlists | {board: replace(cabinet.netlists[board], parts=kept)})


def circuit_of(cabinet, fault=NO_FAULT, is_beating=True):
    circuit = cabinet.circuit(cabinet.boards_for("supply"), fault, {}, ())
    if not is_beating:
        circuit.resistor(circuit.node("main", "STORE"), "0", 1)
    return circuit


def run(circuit, state, seconds):
    tries = (circuit.run(state, seconds, solver) for solver in range(len(SOLVERS)))
    return next(waves for waves in tries if waves and waves["time"][-1] > 0.999 * seconds)


def settled(circuit):
    return {name: wave[-1] for name, wave in run(circuit, {}, 2).items()}


def fed(circuit, waves, board):
    """The volts that a driver board's coils get."""
    return waves[circuit.node(board, "FUSED")] - waves[circuit.node(board, "SOURCES")]


@pytest.mark.parametrize(("volts", "second_volts"), EXTREMES)
@pytest.mark.parametrize(("stopped_by", "within_s"), [("heartbeat", 0.05), ("door", 1)])
def test_the_heartbeat_and_the_door_each_cut_both_supplies(volts, second_volts, stopped_by, within_s):
    """The capacitor before the cut-off holds the rail up for a while after the door opens."""
    cabinet = cabinet_at(volts, second_volts)
    running = circuit_of(cabinet)
    state = settled(running)
    assert fed(running, state, "driver") > volts - 1
    assert fed(running, state, "flashers") > second_volts - 1
    stopped = circuit_of(replace(cabinet, door=None)) if stopped_by == "door" else circuit_of(cabinet, is_beating=False)
    stopped.resistor(stopped.node("flashers", "FUSED"), stopped.node("flashers", "SOURCES"), second_volts / 2)
    waves = run(stopped, state, within_s)
    has_power = fed(stopped, waves, "flashers") > second_volts / 4
    print(f"the second supply is off after {1e3 * waves['time'][has_power].max():.1f} ms")
    assert not has_power[-1]
    assert fed(stopped, waves, "driver")[-1] < volts / 4


def inrush(cabinet):
    """The most amps into 1,000 µF on the rail, as the heartbeat starts."""
    state, starting = settled(circuit_of(cabinet, is_beating=False)), circuit_of(cabinet)
    load = starting.node("load")
    amps = starting.resistor(starting.node("driver", RAIL), load, 0.05)
    starting.capacitor(load, starting.node("driver", RETURN), 1000e-6)
    waves = run(starting, state, 0.05)
    assert waves[load][-1] > 0.9 * SUPPLY_VOLTS[1]
    print(f"{amps(waves).max():.1f} A")
    return amps(waves).max()


def test_the_cut_off_starts_softly_and_would_not_without_its_capacitor():
    cabinet = cabinet_at(SUPPLY_VOLTS[1])
    assert inrush(cabinet) < v.SUPPLY_AMPS
    assert inrush(without(cabinet, "main", v.SOFT_START)) > 5 * v.SUPPLY_AMPS


@pytest.mark.parametrize(
    ("crossed", "lit"),
    [
        (None, {"main", "driver"}),
        (("supply", "POLARITY CHECK"), set()),
        (("main", "FROM SUPPLY BOARD"), set()),
        (("driver", "POWER IN"), {"main"}),
    ],
)
def test_the_polarity_check_lights_the_boards_up_to_a_crossed_cable_and_leaves_the_reservoir_empty(crossed, lit):
    supplies = {key: supply for key, supply in PRESENT.supplies.items() if key not in (COIL_SUPPLY, SECOND_SUPPLY)}
    cabinet = replace(
        PRESENT, supplies=supplies | {("supply", "POLARITY CHECK"): Supply(SUPPLY_VOLTS[0], v.SUPPLY_AMPS)}
    )
    fault = NO_FAULT
    if crossed:
        fault = fault._replace(connector=crossed, pins=tuple(reversed(range(len(cabinet.connectors[crossed].nets)))))
    circuit = circuit_of(without(cabinet, "supply", v.MAIN_FUSE), fault)
    state = settled(circuit)
    across = {
        board: state[circuit.node(board, plus)] - state[circuit.node(board, led)]
        for board, plus, led in (("main", "DOOR_48V", "DOOR_LIT"), ("driver", "FUSED", "LIT"))
    }
    milliamps = {board: 1e3 * each / v.INDICATOR_SERIES.size for board, each in across.items()}
    print(milliamps)
    assert all(each > 0.4 if board in lit else each < 0.01 for board, each in milliamps.items())
    assert abs(state[circuit.node("supply", "RESERVOIR")] - state[circuit.node("supply", "COIL_GND")]) < 1


def test_charging_the_reservoir_is_far_from_melting_the_input_fuse():
    melts_a2s = 97.5  # Schurter's figure for its 5 A SPT
    circuit = circuit_of(cabinet_at(SUPPLY_VOLTS[1]))
    waves = run(circuit, {}, 0.3)
    (fuse,) = (limit for limit in circuit.limits if str(v.INPUT_FUSE) in getattr(limit.owner, "value", ""))
    heat = float(np.sum(fuse.load(waves)[1:] * np.diff(waves["time"])))
    print(f"{heat:.1f} A²s")
    assert fed(circuit, waves, "driver")[-1] > SUPPLY_VOLTS[1] - 1
    assert heat < melts_a2s / 3


@pytest.mark.parametrize("volts", [12, 24, 25, 43, 48, 50, 53])
def test_each_usual_voltage_has_a_named_supply(volts):
    assert v.coil_supply(volts).number
