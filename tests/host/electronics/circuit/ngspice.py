"""Runs ngspice. A netlist maps each part's name to its line, so that a test can take a part out or change it."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.coil_model import RAIL_OHMS, SOURCE_OHMS

# Estimates, with no source.
GATE_OFF_VOLTS, GATE_ON_VOLTS = 1.0, 2.0  # the ends of the MOSFET's threshold range
FUSE_AND_DOOR_OHMS = RAIL_OHMS - 0.012  # which also has the cut-off in it
PICO_AMPS, PICO_FARADS = 0.01, 47e-6  # the least load on its 3.3 V, and its own capacitor there
MODELS = f"""
.model schottky D(is=2.076e-7 n=1.023 rs=2.326 cjo=12p bv=33)
.model rectifier D(is=10n n=1.8 rs=0.02 cjo=40p)
.model gate_zener D(is=1n rs=1 bv={v.GATE_ZENER_VOLTS})
.model rail_clamp D(is=1n rs=0.1 bv={v.RAIL_CLAMP_VOLTS + 6} cjo=2n)
.model signal D(is=2.5n n=1.75 rs=0.6 cjo=2p bv=100)
.model led D(is=1e-18 n=2 rs=5)
.model clamp D(is=1e-14 rs=10)
.model eager VDMOS(vto={GATE_OFF_VOLTS} kp=20 rd=0.035 cgs=1.7n cgdmax=1.5n cgdmin=0.1n cjo=0.8n)
.model reluctant VDMOS(vto={GATE_ON_VOLTS} kp=20 rd=0.035 cgs=1.7n cgdmax=1.5n cgdmin=0.1n cjo=0.8n)
.model small VDMOS(vto=0.8 kp=0.5 rd=2 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model sink VDMOS(vto=2 kp=0.15 rd=5 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model guard VDMOS(vto=3 kp=50 rd=0.007 cgs=4.8n cgdmax=2n cgdmin=0.2n cjo=1n)
.model cut_off VDMOS(pchan vto=-3 kp=40 rd=0.021 cgs=13.7n cgdmax=4n cgdmin=0.3n cjo=2n)
.model contact SW(vt=0.5 ron=1 roff=1e10)
.options method=gear
"""


def simulate(netlist, transient, without=None, **measures):
    """Returns the measurements. One whose event never came is infinite."""
    if not shutil.which("ngspice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NO NGSPICE: put `ngspice` on PATH")
    assert without is None or without in netlist
    lines = [f"{name} {line}" for name, line in netlist.items() if name != without]
    lines += [MODELS, f".tran {transient}", *(f".meas tran {name} {how}" for name, how in measures.items())]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test.cir").write_text("\n".join(["test", *lines, ".end", ""]))
        done = subprocess.run(["ngspice", "-b", "test.cir"], cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert "aborted" not in done.stderr
    found = dict(re.findall(r"^(\w+)\s*=\s*(-?\d\S*)", done.stdout, re.MULTILINE))
    assert all(name in found or how.startswith(("when", "trig")) for name, how in measures.items()), done.stderr
    return {name: float(found.get(name, "inf")) for name in measures}


def spice(netlist, transient, without=None, **measures):
    """As `simulate`, and prints the measurements."""
    results = simulate(netlist, transient, without, **measures)
    print(f"without {without}:" if without else "", results)
    return results


def buffer(source, output):
    """A 5 V gate with a TTL threshold."""
    return {"Bbuffer": f"ideal 0 v=2.5+2.5*tanh(10*(v({source})-1.4))", "Rbuffer": f"ideal {output} 50"}


def three_volts():
    """The node `logic`, with its clamp. The Pico's regulator gives current, and takes none back."""
    return {
        "Bregulator": "0 logic i=max(0, (3.3-v(logic))/0.1)",
        "Rpico": f"logic 0 {3.3 / PICO_AMPS}",
        "Cpico": f"logic 0 {PICO_FARADS + v.LOGIC_STORE.size}",
        "Rclamp_upper": f"logic clamp_set {v.LOGIC_CLAMP_UPPER.size}",
        "Rclamp_lower": f"clamp_set 0 {v.LOGIC_CLAMP_LOWER.size}",
        "Bclamp": "logic 0 i=0.05*(1+tanh((v(clamp_set)-2.515)/0.01))",  # up to its 0.1 A
    }


def supply(volts=v.COIL_VOLTS, limit_amps=v.SUPPLY_AMPS):
    """The power sheet, up to the node `reservoir`. The supply is at the node `set`'s volts, and sinks no current."""
    amps = f"max(0, (v(set)-v(supplied,supply_minus))/{SOURCE_OHMS - 0.009})"  # less the guard's
    return {
        "Vset": f"set 0 {volts}",
        "Bsupply": f"supply_minus supplied i=min({limit_amps}, {amps})",
        "Rsupply": "supply_minus supplied 100k",
        "Vsupplied": "supplied reservoir 0",
        "Creservoir": f"reservoir 0 {v.RESERVOIR.size} m={v.RESERVOIRS}",
        "Rbleed": f"reservoir 0 {v.RESERVOIR_BLEED.size} m={v.RESERVOIR_BLEEDS}",
        "Mguard": "supply_minus guard_gate 0 guard",
        "Rguard": f"reservoir guard_gate {v.GUARD_SERIES.size}",
        "Dguard": "0 guard_gate gate_zener",
    }


SETTLED = {".nodeset": f"v(reservoir)={v.COIL_VOLTS} v(supply_minus)=0 v(guard_gate)=11"}


def switch(name, source, load, control, count, model="reluctant"):
    """A cut-off's MOSFETs and their soft start. Their gate is the node `NAME_gate`."""
    return {
        f"M{name}_off": f"{load} {name}_gate {source} cut_off m={count}",
        f"R{name}_up": f"{source} {name}_gate {v.CUT_OFF_PULL_UP.size}",
        f"D{name}_gate": f"{name}_gate {source} gate_zener",
        f"R{name}_series": f"{name}_gate {name}_pulled {v.CUT_OFF_SERIES.size}",
        f"M{name}_switch": f"{name}_pulled {control} 0 {model}",
        f"D{name}_control": f"0 {control} gate_zener",
        f"C{name}_soft": f"{load} {name}_ramp {v.SOFT_START.size}",
        f"D{name}_soft": f"{name}_ramp {name}_gate signal",
        f"R{name}_soft": f"{source} {name}_ramp {v.SOFT_START_RESET.size}",
    }


def cut_off(switch_model="reluctant"):
    """From the node `reservoir` to the node `rail`. The node `store` turns it on."""
    return switch("cut", "fused", "rail", "store", v.CUT_OFFS, switch_model) | {
        "Rdoor": f"reservoir fused {FUSE_AND_DOOR_OHMS}",
        "Cfeed": f"fused feed_store {v.FEED_STORE.size}",
        "Rfeed_store": "feed_store 0 0.3",
        "Drail_clamp": "0 rail rail_clamp",  # those behind the coils' fuses
        "Rrail_bleed": f"rail 0 {v.RAIL_BLEED.size}",
        "Rindicator": f"rail lit {v.INDICATOR_SERIES.size}",
        "Dindicator": "lit 0 led",
    }
