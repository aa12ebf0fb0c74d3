"""The supply and the cut-off in ngspice. `pytest -s` prints the figures in docs/verification.md."""

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.coil_model import DROP_OUT_US, PULL_IN_US
from backbox_host.machine.main_board import SUPPLY_VOLTS
from host.electronics.circuit.ngspice import FUSE_AND_DOOR_OHMS, SETTLED, buffer, cut_off, spice, supply, switch

GATE_LIMIT_VOLTS = 15
INPUT_FUSE_A2S = 97.5  # that melt it
CUT_OFF_JOULES = 3  # for the two MOSFETs, as they turn two flippers on and off again: an estimate
OFF_VOLTS = v.COIL_VOLTS / 4  # above this, the firmware takes the cut-off to have failed


def two_flippers(drive="pwl(0 1 1 1)"):
    """Of 4 ohms and 5 mH each, with their diodes."""
    return {
        "Vamps": "rail feed 0",
        "Rcoils": "feed inner 2",
        "Lcoils": "inner lug 2.5m",
        "Dflyback": "lug feed rectifier",
        "Sdrivers": "lug 0 driven 0 drivers",
        ".model drivers": "SW(vt=0.5 ron=0.03 roff=1e9)",
        "Vdriven": f"driven 0 {drive}",
    }


def beating(fault, model, volts=v.COIL_VOLTS):
    """Beats for 20 ms, and then fails, with two drivers shorted."""
    stuck = 3.3 if fault == "high" else 0
    netlist = buffer("input", "buffered") | cut_off(model) | two_flippers()
    return netlist | {
        ".options": "abstol=1n",  # it cannot always settle amps to the usual picoamp
        "Vreservoir": f"reservoir 0 {volts}",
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


def heartbeat(fault, model, without=None, changed=(), volts=v.COIL_VOLTS):
    got = spice(
        beating(fault, model, volts) | dict(changed),
        "20u 75m",
        without,
        on=f"when v(rail)={0.9 * volts} rise=1",
        held="min v(rail) from=15m to=20m",
        off=f"when v(rail)={volts / 4} fall=1",
        late="max v(rail) from=70m to=75m",
        gate="max v(gate_volts)",
        store="avg v(store) from=15m to=20m",
        joules="integ v(watts) from=0 to=75m",
    )
    assert got["held"] > 0.95 * volts
    return got | {"on_ms": 1e3 * got["on"], "off_ms": 1e3 * got["off"] - 20 if got["late"] < 1 else float("inf")}


@pytest.mark.parametrize("volts", SUPPLY_VOLTS)
@pytest.mark.parametrize("model", ["eager", "reluctant"])
@pytest.mark.parametrize("fault", ["high", "low", "floating"])
def test_coil_power_follows_the_heartbeat(fault, model, volts):
    """The meter needs 2.5 ms of power after the heartbeat stops, to tell a driver from a winding."""
    got = heartbeat(fault, model, volts=volts)
    assert got["on_ms"] < PULL_IN_US / 1000
    assert 3 < got["store"] < 4.5  # the reading in docs/hardware/bring-up.md
    assert DROP_OUT_US / 1000 <= got["off_ms"] < 50
    assert (10 < got["gate"] < GATE_LIMIT_VOLTS, got["joules"] < CUT_OFF_JOULES) == (True, True)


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


@pytest.mark.parametrize("without", [None, "Rrail_bleed"])
def test_a_hot_cut_offs_leakage_does_not_look_like_power(without):
    netlist = cut_off() | {"Vreservoir": f"reservoir 0 {v.COIL_VOLTS}", "Vstore": "store 0 0"}
    netlist |= {"Ileak": "fused rail 1m", "Rdivider": f"rail 0 {v.RAIL_UPPER.size + v.RAIL_LOWER.size}"}
    assert (spice(netlist, "1u 10u", without, rail="max v(rail)")["rail"] < OFF_VOLTS) == (without is None)


@pytest.mark.parametrize("volts", SUPPLY_VOLTS)
@pytest.mark.parametrize("limit_amps", [*v.SUPPLY_LIMIT_AMPS, 1000])
def test_a_supply_that_limits_its_current_charges_the_reservoir_and_spares_the_fuse(volts, limit_amps):
    netlist = supply(volts, limit_amps) | {"Vset": f"set 0 pwl(0 0 10m 0 11m {volts})"}
    got = spice(
        netlist | {"Bheat": "heat 0 v=i(Vsupplied)*i(Vsupplied)"},
        "0.2m 0.5",
        full=f"when v(reservoir)={0.95 * volts} rise=1",
        a2s="integ v(heat)",
        gate="find v(guard_gate) at=0.49",
    )
    assert (got["full"] < 0.5, 10 < got["gate"] < GATE_LIMIT_VOLTS) == (True, True)
    assert (got["a2s"] < INPUT_FUSE_A2S / 3) == (limit_amps in v.SUPPLY_LIMIT_AMPS)


def test_the_supply_alone_can_open_the_input_fuse():
    """Such a fuse is sure to open only at 2.1 times its rating."""
    assert min(v.SUPPLY_LIMIT_AMPS) > 2.1 * v.INPUT_AMPS


@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_reversed_supply_does_not_reach_the_reservoir(is_guarded):
    netlist = supply(max(SUPPLY_VOLTS)) | {"Bsupply": "supply_minus behind v=v(set)*min(1, 100*time)"}
    netlist |= {"Rsource": "behind supplied 4"} | ({} if is_guarded else {"Rbridge": "supply_minus 0 1m"})
    assert (spice(netlist, "1m 1", least="min v(reservoir)")["least"] > -0.5) == is_guarded


@pytest.mark.parametrize("without", [None, "Ccut_soft"])
def test_a_converters_capacitor_on_the_rail_is_charged_gently(without):
    netlist = cut_off() | {"Vreservoir": f"reservoir 0 {max(SUPPLY_VOLTS)}", "Vstore": "store 0 pwl(0 0 1m 0 3m 3.9)"}
    netlist |= {"Cconverter": "rail inside 1000u", "Rinside": "inside 0 0.05"}
    got = spice(netlist, "5u 30m", without, amps="min i(Vreservoir)", rail="find v(rail) at=29m")
    assert got["rail"] > 50
    assert (-got["amps"] < v.SUPPLY_AMPS) == (without is None)


@pytest.mark.parametrize("volts", SUPPLY_VOLTS)
@pytest.mark.parametrize("second_volts", v.SECOND_VOLTS)
@pytest.mark.parametrize("is_following", [True, False])
def test_the_heartbeat_cuts_a_second_supply_too(volts, second_volts, is_following):
    """No coil is on to pull the main rail down."""
    unused = {*two_flippers(), "Bwatts"}
    netlist = {name: line for name, line in beating("high", "eager", volts).items() if name not in unused}
    netlist |= switch("second", "second_in", "flashers", "follows", 1, "eager") | {
        "Vsecond": f"second_in 0 {second_volts}",
        "Rflashers": f"flashers 0 {second_volts / v.BANK_AMPS}",
        "Rupper": f"{'rail' if is_following else 'fused'} follows {v.SECOND_UPPER.size}",
        "Rsecond_bleed": f"rail 0 {v.RAIL_BLEED.size}",
        "Rlower": f"follows 0 {v.SECOND_LOWER.size}",
    }
    got = spice(netlist, "20u 75m", on="max v(flashers)", off="find v(flashers) at=70m")
    assert got["on"] > 0.95 * second_volts
    assert (got["off"] < 1) == is_following


@pytest.mark.parametrize(("farads", "holds"), [(v.RESERVOIRS * v.RESERVOIR.size, True), (4700e-6, False)])
def test_two_flippers_keep_three_quarters_of_the_rail_through_a_kick_of_40_ms(farads, holds):
    netlist = supply() | SETTLED | cut_off() | two_flippers("pwl(0 0 1m 0 1.001m 1 41m 1 41.001m 0)")
    netlist |= {"Vstore": "store 0 3.5", "Creservoir": f"reservoir 0 {farads}"}
    got = spice(netlist, "20u 45m", rail="min v(rail)", amps="max i(Vamps)")
    assert (got["rail"] > 0.75 * v.COIL_VOLTS) == holds
