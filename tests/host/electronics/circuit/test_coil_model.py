"""The closed forms of the coils' circuit, against small steps of the equations that they solve."""

import pytest

from backbox_host.electronics.circuit.coil_model import DIODE_VOLTS, PULL_IN_US, SOURCE_OHMS, Coil, CoilCircuit
from backbox_host.machine.reader import load_machine

STEP_S = 1e-6


@pytest.mark.parametrize("ms", [0.5, 4, 30])
def test_a_flyback_current_dies_away_and_warms_the_winding(ms):
    coil = Coil(ohms=4, henries=0.01, joules_a_kelvin=50, cooling_s=600, own_volts=0, celsius=20, amps=10)
    amps, joules = 10, 0
    for _ in range(round(ms / 1000 / STEP_S)):
        joules += amps * amps * 4 * STEP_S
        amps = max(0, amps - (4 * amps + DIODE_VOLTS) / 0.01 * STEP_S)
    coil.coast(ms / 1000)
    assert (coil.amps, 50 * (coil.celsius - 20)) == pytest.approx((amps, joules), rel=1e-3)
    assert (coil.amps == 0) == (ms == 30)


@pytest.mark.parametrize("ms", [1, 10, 30])
def test_the_reservoir_fills_at_the_supply_s_limit_and_then_levels_off(ms):
    circuit = CoilCircuit(load_machine("modern"), seed=1)
    circuit.set_heartbeat(True)
    circuit.run_to(PULL_IN_US)
    circuit.reservoir_volts = volts = circuit.supply_volts - 8
    for _ in range(round(ms / 1000 / STEP_S)):
        volts += min(circuit.supply_amps, (circuit.supply_volts - volts) / SOURCE_OHMS) / circuit.farads * STEP_S
    circuit.run_to(PULL_IN_US + 1000 * ms)
    assert circuit.rail_volts() == pytest.approx(volts, abs=1e-3)
