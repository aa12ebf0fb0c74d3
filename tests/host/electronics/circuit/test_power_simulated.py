"""The supply and the cut-off in ngspice. `pytest -s` prints the figures in docs/verification.md."""

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.coil_model import DROP_OUT_US, PULL_IN_US
from host.electronics.circuit.ngspice import FUSE_AND_DOOR_OHMS, SETTLED, buffer, cut_off, spice, supply

GATE_LIMIT_VOLTS = 15
OFF_VOLTS = v.COIL_VOLTS / 4  # above this, the firmware takes the cut-off to have failed


def two_flippers(switch="pwl(0 1 1 1)"):
    """Of 4 ohms and 5 mH each, with their diodes."""
    return {
        "Vamps": "rail feed 0",
        "Rcoils": "feed inner 2",
        "Lcoils": "inner lug 2.5m",
        "Dflyback": "lug feed rectifier",
        "Sdrivers": "lug 0 driven 0 drivers",
        ".model drivers": "SW(vt=0.5 ron=0.03 roff=1e9)",
        "Vdriven": f"driven 0 {switch}",
    }


def beating(fault, model):
    """Beats for 20 ms, and then fails, with two drivers shorted."""
    stuck = 3.3 if fault == "high" else 0
    netlist = buffer("input", "buffered") | cut_off(model) | two_flippers()
    return netlist | {
        "Vreservoir": f"reservoir 0 {v.COIL_VOLTS}",
        "Vbeat": "beat 0 pulse(0 3.3 0 1u 1u 0.499m 1m)",
        "Bpin": f"pad 0 v=time<20m ? v(beat) : {stuck}",
        "Vdriving": f"driving 0 pwl(0 1 19.9m 1 19.901m {int(fault != 'floating')})",
        "Spin": "pad pin driving 0 contact",
        "Vnoise": "noise 0 sin(0 24 1k)",  # a neighbouring coil wire
        "Cstray": "noise pin 5p",
        "Rline": f"pin input {v.LINE_SERIES.size}",
        "Cinput": "input 0 10p",
        "Dinput": "0 input clamp",
        "Rpin_down": f"input 0 {v.PIN_PULL_DOWN.size}",
        "Rpump": f"buffered a {v.PUMP_SERIES.size}",
        "Cpump": f"a b {v.PUMP.size}",
        "Dreturn": "0 b schottky",
        "Dpump": "b store schottky",
        "Cstore": f"store 0 {v.PUMP_STORE.size}",
        "Rstore": f"store 0 {v.PUMP_BLEED.size}",
        "Bgate": "gate_volts 0 v=v(fused)-v(cut_gate)",
        "Bwatts": f"watts 0 v=(v(fused)-v(rail))*(v(reservoir)-v(fused))/{FUSE_AND_DOOR_OHMS}",
    }


def heartbeat(fault, model, without=None, changed=()):
    got = spice(
        beating(fault, model) | dict(changed),
        "20u 75m",
        without,
        on=f"when v(rail)={0.9 * v.COIL_VOLTS} rise=1",
        held="min v(rail) from=10m to=20m",
        off=f"when v(rail)={OFF_VOLTS} fall=1",
        late="max v(rail) from=70m to=75m",
        gate="max v(gate_volts)",
        store="avg v(store) from=15m to=20m",
        joules="integ v(watts) from=20m to=75m",
    )
    assert got["held"] > 0.95 * v.COIL_VOLTS
    return got | {"on_ms": 1e3 * got["on"], "off_ms": 1e3 * got["off"] - 20 if got["late"] < 1 else float("inf")}


@pytest.mark.parametrize("model", ["eager", "reluctant"])
@pytest.mark.parametrize("fault", ["high", "low", "floating"])
def test_coil_power_follows_the_heartbeat(fault, model):
    """The meter needs 2.5 ms of power after the heartbeat stops, to tell a driver from a winding."""
    got = heartbeat(fault, model)
    assert got["on_ms"] < PULL_IN_US / 1000
    assert 3 < got["store"] < 4.5  # the reading in docs/hardware/bring-up.md
    assert DROP_OUT_US / 1000 <= got["off_ms"] < 50
    assert (10 < got["gate"] < GATE_LIMIT_VOLTS, got["joules"] < 0.5) == (True, True)


@pytest.mark.parametrize(
    ("fault", "without", "changed"),
    [
        ("high", "Cpump", {"Rbridge": "a b 1"}),
        ("low", "Rstore", {}),
        ("floating", "Rpin_down", {}),
        ("low", "Rcut_up", {".ic": "v(cut_gate)=48"}),
    ],
)
def test_coil_power_stays_on_without_a_part_of_the_heartbeat_circuit(fault, without, changed):
    assert heartbeat(fault, "eager", without, changed)["off_ms"] > 50


@pytest.mark.parametrize(
    ("logic", "trips_at", "is_on"), [(5, v.MONITOR_VOLTS, True), (2.7, v.MONITOR_VOLTS, False), (2.7, 0, True)]
)
def test_a_pico_on_usb_alone_gets_no_coil_power_but_would_without_the_monitor(logic, trips_at, is_on):
    """It feeds the 5 V net through the chips' inputs, to a diode's drop under its own 3.3 V at most."""
    netlist = beating("low", "eager") | {"Vlogic": f"logic 0 {logic}"}
    netlist["Bbuffer"] = f"ideal 0 v=v(logic)*u(v(logic)-{trips_at})*(1+tanh(10*(v(input)-1.4)))/2"
    assert (spice(netlist, "20u 19m", rail="max v(rail) from=10m")["rail"] > OFF_VOLTS) == is_on


def test_the_cut_offs_gate_needs_its_zener_diode():
    assert heartbeat("low", "eager", "Dcut_gate")["gate"] > GATE_LIMIT_VOLTS


@pytest.mark.parametrize("without", [None, "Rindicator"])
def test_a_hot_cut_offs_leakage_does_not_look_like_power(without):
    netlist = cut_off() | {"Vreservoir": f"reservoir 0 {v.COIL_VOLTS}", "Vstore": "store 0 0"}
    netlist |= {"Ileak": "fused rail 200u", "Rdivider": f"rail 0 {v.RAIL_UPPER.size + v.RAIL_LOWER.size}"}
    assert (spice(netlist, "1u 10u", without, rail="max v(rail)")["rail"] < OFF_VOLTS) == (without is None)


def inrush(volts, watcher, without=None, changed=()):
    """A supply with no limit of its own is switched on, off for 20 s, and on again."""
    steps = f"0 0 10m 0 11m {volts} 4 {volts} 4.001 0 24 0 24.001 {volts}"
    netlist = supply(is_limited=False) | {"Vset": f"set 0 pwl({steps})"}
    netlist["Mwatcher"] = f"bypass_gate watched 0 watcher_{watcher}"
    return spice(
        netlist | dict(changed),
        "1m 28",
        without,
        cold="max i(Vsupplied) to=4",
        warm="max i(Vsupplied) from=24",
        ready="when v(bypass_gate)=6 rise=1",
        gate="find v(bypass_gate) at=3.9",
    )


@pytest.mark.parametrize("watcher", ["eager", "reluctant"])
@pytest.mark.parametrize("share", [0.9, 1, 1.1])
def test_the_reservoir_charges_within_the_supplys_rating_and_is_then_bypassed(share, watcher):
    got = inrush(share * v.COIL_VOLTS, watcher)
    assert max(got["cold"], got["warm"]) < v.SUPPLY_AMPS
    assert (got["ready"] < 2, 8 < got["gate"] < 20) == (True, True)


@pytest.mark.parametrize(
    ("without", "changed", "start"),
    [("Mwatcher", {}, "cold"), ("Dbypass_zener", {"Rbridge": "lowered reservoir 1"}, "warm")],
)
def test_the_inrush_is_too_large_without_a_part_of_the_bypass(without, changed, start):
    assert inrush(v.COIL_VOLTS, "reluctant", without, changed)[start] > v.SUPPLY_AMPS


@pytest.mark.parametrize(("farads", "holds"), [(v.RESERVOIRS * v.RESERVOIR.size, True), (4700e-6, False)])
def test_two_flippers_keep_three_quarters_of_the_rail_through_a_kick_of_40_ms(farads, holds):
    netlist = supply() | SETTLED | cut_off() | two_flippers("pwl(0 0 1m 0 1.001m 1 41m 1 41.001m 0)")
    netlist |= {"Vstore": "store 0 3.5", "Creservoir": f"reservoir negative {farads}"}
    got = spice(netlist, "20u 45m", rail="min v(rail)", amps="max i(Vamps)")
    assert (got["rail"] > 0.75 * v.COIL_VOLTS) == holds
