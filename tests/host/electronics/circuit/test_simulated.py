"""The circuit in ngspice, from the values that are drawn.

`pytest -s` prints the figures in docs/verification.md.
"""

import pytest

from backbox_host.electronics.circuit import values as v
from host.electronics.circuit.ngspice import GATE_OFF_VOLTS, buffer, simulate, spice, three_volts

# Estimates, with no source.
LOW_VOLTS, HIGH_VOLTS = 0.6, 2.4  # between them a Schmitt input may read either way
TTL_HIGH_VOLTS = 2.0
PIN_LIMIT_VOLTS = 0.5  # beyond either rail


def driver(model="eager"):
    """From the node `drive`. The coil is 4 ohms and 10 mH, with some core loss, at the end of 2 uH of wire."""
    return {
        "Vcoil": f"supply 0 {v.COIL_VOLTS}",
        "Rcoil": "supply inner 4",
        "Lcoil": "inner lug 10m",
        "Rcore": "inner lug 2k",
        "Dflyback": "lug supply rectifier",
        "Lwire": "lug drain 2u",
        "Rwire": "lug drain 200",
        "Rgate": f"drive gate {v.GATE_SERIES.size}",
        "Rgate_down": f"gate 0 {v.GATE_PULL_DOWN.size}",
        "Dgate": "0 gate gate_zener",
        "Mdriver": f"drain gate 0 {model}",
    }


@pytest.mark.parametrize("model", ["eager", "reluctant"])
@pytest.mark.parametrize("without", [None, "Dflyback"])
def test_the_mosfet_survives_switching_off(model, without):
    netlist = driver(model) | {"Vdrive": "drive 0 pulse(5 0 5u 10n 10n 1 2)"}
    got = spice(netlist, "10n 60u", without, peak="max v(drain)", amps="find i(Vcoil) at=1u")
    assert -got["amps"] > 11.5
    assert (got["peak"] < v.MOSFET_VOLTS) == (without is None)


def test_the_wire_overshoots_without_the_gate_resistor():
    netlist = driver("reluctant") | {"Vdrive": "drive 0 pulse(5 0 5u 10n 10n 1 2)", "Rdriver": "drive gate 50"}
    assert spice(netlist, "10n 60u", "Rgate", peak="max v(drain)")["peak"] > v.MOSFET_VOLTS


GPIO, CHAIN = (v.SWITCH_PULL_UP, v.GPIO_SERIES, v.GPIO_FILTER), (v.SWITCH_PULL_UP, v.SWITCH_SERIES, v.SWITCH_FILTER)
ROW = v.ROW_PULL_UP, v.ROW_SERIES, v.ROW_FILTER
each_filter = pytest.mark.parametrize("parts", [GPIO, CHAIN], ids=["gpio", "chain"])


def input_filter(parts, scale=1):
    """From the node `wire`, which has 500 pF of harness, to the node `pin`. A chain's clamps are the chip's own."""
    pull_up, series, capacitor = parts
    clamp = "clamp" if parts == CHAIN else "schottky"
    return three_volts() | {
        "Charness": "wire 0 500p",
        "Rpull_up": f"logic wire {pull_up.size}",
        "Rseries": f"wire pin {series.size}",
        "Cfilter": f"pin 0 {scale * capacitor.size}",
        "Dhigh": f"pin logic {clamp}",
        "Dlow": f"0 pin {clamp}",
        "Rinternal": f"logic pin {'50k' if parts == GPIO else '3meg'}",
    }


def closure(parts, closed_us, without=None, scale=1):
    """Microseconds for which the pin is surely low, and may be low; and the delays of closing and of opening."""
    netlist = input_filter(parts, scale) | {
        "Sswitch": "wire 0 closed 0 contact",
        "Vclosed": f"closed 0 pulse(0 1 10u 1n 1n {closed_us}u 1)",
    }
    crossings = {
        f"{edge}_{level}": f"when v(pin)={volts} {edge}=1"
        for edge in ("fall", "rise")
        for level, volts in (("low", LOW_VOLTS), ("high", HIGH_VOLTS))
    }
    at = {name: 1e6 * seconds for name, seconds in simulate(netlist, "0.5u 3m", without, **crossings).items()}
    found = {
        "surely_low": at["rise_low"] - at["fall_low"] if at["fall_low"] < 3000 else 0,
        "maybe_low": at["rise_high"] - at["fall_high"] if at["fall_high"] < 3000 else 0,
        "delay": max(at["fall_low"] - 10, at["rise_high"] - 10 - closed_us),
    }
    print(parts[2], scale, closed_us, without, found)
    return found


@each_filter
@pytest.mark.parametrize("scale", [0.8, 1, 1.2])
def test_the_filter_passes_a_closure_and_does_not_stretch_a_spike(parts, scale):
    assert 1000 <= closure(parts, 1200, scale=scale)["surely_low"] < 1300
    assert closure(parts, 300, scale=scale)["maybe_low"] < 500


def test_a_filter_without_its_pull_up_stretches_a_spike():
    assert closure(CHAIN, 300, "Rpull_up")["maybe_low"] > 500


def test_too_large_a_filter_loses_a_closure():
    assert closure(CHAIN, 1200, scale=10)["surely_low"] < 1000


@pytest.mark.parametrize("without", [None, "Cfilter"])
def test_the_chains_filter_swallows_a_glitch(without):
    assert (closure(CHAIN, 10, without, 0.8)["maybe_low"] == 0) == (without is None)


def test_only_the_gpio_filter_is_fast_enough_for_a_flipper():
    assert closure(GPIO, 1200, scale=1.2)["delay"] < 20
    assert closure(CHAIN, 1200)["delay"] > 20


@pytest.mark.parametrize(("volts", "clamp"), [(v.COIL_VOLTS, "Dhigh"), (-v.COIL_VOLTS, "Dlow")])
@pytest.mark.parametrize("clamped", [True, False])
def test_the_clamps_take_a_spike(volts, clamp, clamped):
    netlist = input_filter(GPIO) | {"Vspike": f"wire 0 pulse(3.3 {volts} 1u 1u 1u 10u 1)"}
    got = spice(netlist, "0.05u 30u", None if clamped else clamp, top="max v(pin)", bottom="min v(pin)")
    assert (got["bottom"] > -PIN_LIMIT_VOLTS and got["top"] < 3.3 + PIN_LIMIT_VOLTS) == clamped


@pytest.mark.parametrize("volts", [v.COIL_VOLTS, -v.COIL_VOLTS])
@pytest.mark.parametrize(("series", "is_safe"), [(v.SWITCH_SERIES, True), (v.GPIO_SERIES, False)], ids=str)
def test_a_registers_own_clamp_gets_under_2_ma(volts, series, is_safe):
    netlist = input_filter(CHAIN) | {"Rseries": f"far pin {series.size}", "Vamps": "wire far 0"}
    got = spice(netlist | {"Vspike": f"wire 0 {volts}"}, "1u 10u", amps="find i(Vamps) at=5u")
    assert (abs(got["amps"]) < 0.002) == is_safe


def column(select):
    return {
        "Vselect": f"select 0 {select}",
        "Rdecoder": "select decoder 50",
        "Msink": "sunk decoder 0 sink",
        "Rguard": f"column sunk {v.COLUMN_GUARD.size}",
    }


@pytest.mark.parametrize("without", [None, "Rpull_up"])
def test_a_matrix_row_settles_in_13_us(without):
    netlist = input_filter(ROW) | column("pulse(0 3.3 1u 10n 10n 13u 1)")
    netlist |= {
        "Dswitch": "wire column schottky",
        "Ccolumn": "column 0 500p",
        "Rother_rows": f"logic others {v.ROW_PULL_UP.size / 7}",  # the column's other seven switches are closed too
        "Dothers": "others column schottky m=7",
    }
    got = spice(netlist, "0.02u 28u", without, closed="find v(pin) at=14u", opened="find v(pin) at=27u")
    assert got["closed"] < LOW_VOLTS
    assert (got["opened"] > HIGH_VOLTS) == (without is None)


@pytest.mark.parametrize("volts", [v.COIL_VOLTS, -v.COIL_VOLTS])
@pytest.mark.parametrize("select", [0, 3.3])
@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_spike_on_a_column_does_not_reach_the_decoder(volts, select, is_guarded):
    netlist = column(select) | {"Vspike": f"column 0 pulse(3.3 {volts} 1u 1u 1u 10u 1)"}
    netlist |= {} if is_guarded else {"Rguard": f"column decoder {v.COLUMN_GUARD.size}"}
    got = spice(netlist, "0.02u 20u", top="max v(decoder)", bottom="min v(decoder)")
    assert (got["bottom"] > -PIN_LIMIT_VOLTS and got["top"] < 3.3 + PIN_LIMIT_VOLTS) == is_guarded


def pico_pin(state):
    """The node `pin`, and the Pico's 3.3 V, which is `logic`."""
    powered = three_volts() | {"Vfive": "five 0 5", "Dpad": "pin logic clamp"}
    return (
        powered
        | {
            "unpowered": {"Bregulator": "0 logic i=0"},
            "reset": {"Rpad": "pin 0 50k"},
            "e9": {"Rpad": "pin 0 80k", "Bleak": "logic pin i=60u*(1-tanh(10*(v(pin)-2.2)))"},  # the RP2350's erratum
            "low": {"Rpad": "pin 0 50"},
            "high": {"Rpad": "pin logic 50"},
        }[state]
    )


def chained_gate(state, without=None, changed=()):
    """The gate's volts, behind a 74HCT595 that woke with its output set. Below a sure high, /OE counts as low."""
    netlist = pico_pin(state) | {
        "Rlow_side": f"logic pin {v.SHIFTER_PULL_UP.size}",
        "Mshifter": "oe logic pin small",
        "Roe_up": f"five oe {v.SHIFTER_PULL_UP.size}",
        "Roe_leak": "oe 0 1meg",
        "Benabled": f"enabled 0 v=0.5-0.5*tanh(10*(v(oe)-{TTL_HIGH_VOLTS}))",
        "Soutput": "five drive enabled 0 contact",
        "Routput_leak": "five drive 1meg",
    }
    return spice(netlist | driver() | dict(changed), "1u 10u", without, gate="max v(gate)")["gate"]


def gpio_gate(state, without=None):
    netlist = pico_pin(state) | {
        "Rline": f"pin input {v.LINE_SERIES.size}",
        "Rpin_down": f"input 0 {v.PIN_PULL_DOWN.size}",
        "Rinput_leak": "five input 5meg",
    }
    return spice(netlist | buffer("input", "drive") | driver(), "1u 10u", without, gate="max v(gate)")["gate"]


@pytest.mark.parametrize("state", ["unpowered", "reset", "e9"])
def test_gates_are_off_until_the_pico_drives_them(state):
    assert chained_gate(state) < GATE_OFF_VOLTS / 2
    assert gpio_gate(state) < GATE_OFF_VOLTS / 2


def test_the_pico_can_turn_gates_on():
    assert chained_gate("low") > 4.5
    assert gpio_gate("high") > 4.5


@pytest.mark.parametrize(
    ("state", "without", "changed"),
    [
        ("unpowered", "Roe_up", {}),
        ("unpowered", "Mshifter", {"Rbridge": "oe pin 1"}),
        ("reset", "Rgate_down", {}),
    ],
)
def test_a_chained_gate_comes_on_without_its_guard(state, without, changed):
    assert chained_gate(state, without, changed) > GATE_OFF_VOLTS


def test_a_gpio_gate_comes_on_without_its_pull_down():
    assert gpio_gate("e9", "Rpin_down") > GATE_OFF_VOLTS
