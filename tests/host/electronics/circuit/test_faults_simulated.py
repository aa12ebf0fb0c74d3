"""The hand-wired circuit under a cabinet's ordinary faults. `pytest -s` prints the figures in docs/verification.md."""

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.machine.main_board import SUPPLY_VOLTS
from host.electronics.circuit.ngspice import GATE_OFF_VOLTS, buffer, cut_off, spice
from host.electronics.circuit.test_simulated import CHAIN, GPIO, driver, input_filter

VOLTS = max(SUPPLY_VOLTS)
LOGIC_LIMIT_VOLTS, GATE_LIMIT_VOLTS, FIVE_LIMIT_VOLTS = 3.63, 16, 7
JOINT_OHMS = 0.001  # 5 cm of the power wire, and two soldered ends


def lug_on_a_switchs_ground(joint_ohms, without=None):
    """Until the fuse opens. The driver's source is the node 0, and its drive signal is at the logic's ground."""
    netlist = driver() | {
        "Vcoil": f"supply coil_ground {VOLTS}",
        "Rshunt": f"0 coil_ground {v.shunt(2).size}",
        "Vtouch": "touching 0 pulse(0 1 10u 1u 1u 1 2)",
        "Stouch": "supply touched touching 0 lug",
        ".model lug": "SW(vt=0.5 ron=0.15 roff=1e9)",  # with the fuses and all the wire
        "Lloop": "touched logic_ground 3u",
        "Rloop": "touched logic_ground 200",
        "Rjoint": f"logic_ground joint {joint_ohms}",
        "Ljoint": "joint 0 50n",
        "Rdrive": "drive logic_ground 50",
    }
    return spice(netlist, "0.2u 1m", without, gate="max v(gate)", amps="max i(Ljoint)")


def test_a_coils_lug_on_a_switchs_ground_turns_no_coil_on():
    got = lug_on_a_switchs_ground(JOINT_OHMS)
    assert (got["amps"] > 300, got["gate"] < GATE_OFF_VOLTS) == (True, True)


@pytest.mark.parametrize("without", [None, "Dgate"])
def test_with_a_burnt_joint_the_coil_comes_on_and_only_its_gate_is_saved(without):
    gate = lug_on_a_switchs_ground(1e6, without)["gate"]
    assert gate > GATE_OFF_VOLTS
    assert (gate < GATE_LIMIT_VOLTS) == (without is None)


@pytest.mark.parametrize("parts", [GPIO, CHAIN], ids=["gpio", "chain"])
@pytest.mark.parametrize("without", [None, "Bclamp"])
def test_coil_voltage_that_stays_on_a_switch_wire_does_not_lift_3_3_v(parts, without):
    netlist = input_filter(parts) | {"Vfault": f"wire 0 pulse(3.3 {VOLTS} 1m 1u 1u 1 2)"}
    got = spice(netlist, "20u 100m", without, logic="max v(logic)", idle="find v(logic) at=0.5m")
    assert got["idle"] == pytest.approx(3.3, abs=0.01)
    assert (got["logic"] < LOGIC_LIMIT_VOLTS) == (without is None)


@pytest.mark.parametrize("model", ["eager", "reluctant"])
@pytest.mark.parametrize("missing", [(), ("Drail_clamp",), ("Cfeed", "Drail_clamp")], ids=str)
def test_two_flippers_that_switch_off_together_stay_within_the_mosfets_rating(model, missing):
    """Behind 4 uH of feed. Each is `driver`'s coil."""
    netlist = {name: f"{line} m=2" for name, line in driver(model).items()} | cut_off()
    netlist |= {
        "Vcoil": "rail supply 0",
        "Vreservoir": f"far 0 {VOLTS}",
        "Lfeed": "far reservoir 4u",
        "Rfeed": "far reservoir 200",
        "Vstore": "store 0 3.9",
        "Vdrive": "drive 0 pulse(5 0 5u 10n 10n 1 2)",
    }
    kept = {name: line for name, line in netlist.items() if name not in missing}
    got = spice(kept, "10n 80u", peak="max v(drain)", amps="find i(Vcoil) at=1u")
    assert got["amps"] > 24
    assert (got["peak"] < v.MOSFET_VOLTS) == ("Cfeed" not in missing)


def five_volts(source, without=None, changed=()):
    """The logic draws 0.2 A. A supply that dips takes no current back."""
    netlist = {
        "Vsource": f"source 0 {source}",
        "Rfuse": "source fused 0.3",
        "Dtvs_up": "between fused tvs",
        "Dtvs_down": "between 0 tvs",
        "Mright_way": "fused 0 right_way five_switch",
        "Mnot_high": "five five_gate right_way five_switch",
        "Rfive_gate": f"five_gate 0 {v.FIVE_SWITCH_PULL_DOWN.size}",
        "Qsensor": "five_gate base right_way pnp",
        "Rbase": f"right_way base {v.OVERVOLTAGE_BLEED.size}",
        "Rzener": f"base zener {v.OVERVOLTAGE_SERIES.size}",
        "Dzener": "0 zener five_zener",
        "Cfive": f"five 0 {v.FIVE_STORE.size}",
        "Rload": "five 0 25",
        ".model tvs": "D(is=1n rs=0.02 bv=6.7)",
        ".model five_zener": "D(is=1n rs=5 bv=5.1 ibv=5m)",
        ".model pnp": "PNP(is=1.4f bf=150 cje=8p cjc=5p)",
        ".model five_switch": "VDMOS(pchan vto=-2 kp=30 rd=0.018 cgs=3.2n cgdmax=1.5n cgdmin=0.3n cjo=0.5n)",
    }
    return spice(netlist | dict(changed), "2u 5m", without, most="max v(five)", least="min v(five)")


def test_the_5_v_input_passes_a_right_supply():
    assert five_volts(5)["least"] > 4.85


@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_reversed_5_v_supply_is_blocked(is_guarded):
    bridges = {} if is_guarded else {"Rbridge": "fused five 1m"}
    assert (five_volts("pwl(0 0 1m -5)", changed=bridges)["least"] > -0.3) == is_guarded


@pytest.mark.parametrize("volts", [12, VOLTS])
@pytest.mark.parametrize("without", [None, "Qsensor"])
def test_too_high_a_supply_does_not_reach_5_v(volts, without):
    assert (five_volts(f"pwl(0 5 1m 5 1.01m {volts})", without)["most"] < FIVE_LIMIT_VOLTS) == (without is None)


@pytest.mark.parametrize(("farads", "holds"), [(v.FIVE_STORE.size, True), (1e-6, False)])
def test_5_v_rides_through_a_loose_contact_of_half_a_ms(farads, holds):
    loose = {
        "Rfuse": "source plug 0.3",
        "Splug": "plug fused seated 0 plug",
        ".model plug": "SW(vt=0.5 ron=0.01 roff=1e9)",
        "Vseated": "seated 0 pulse(1 0 1m 1u 1u 0.5m 1)",
        "Cfive": f"five 0 {farads}",
    }
    assert (five_volts(5, changed=loose)["least"] > v.MONITOR_VOLTS) == holds


@pytest.mark.parametrize("is_buffered", [True, False])
def test_a_chains_clock_crosses_the_registers_threshold_quickly(is_buffered):
    """Six registers and half a metre of wire make 100 pF. Between 0.8 and 2 V they may disagree about the clock."""
    netlist = {
        "Vpin": "pad 0 pulse(0 3.3 10n 2n 2n 100n 1)",
        "Rline": f"pad input {50 + v.LINE_SERIES.size}",
        "Cchain": "chain 0 100p",
    }
    if is_buffered:
        netlist |= buffer("input", "buffered") | {"Cinput": "input 0 5p", "Rdown": f"input 0 {v.PIN_PULL_DOWN.size}"}
    netlist["Rseries"] = f"buffered chain {v.RIBBON_SERIES.size}" if is_buffered else "input chain 1m"
    got = spice(netlist, "0.2n 300n", low="when v(chain)=0.8 rise=1", high="when v(chain)=2 rise=1")
    assert (got["high"] - got["low"] < 15e-9) == is_buffered
