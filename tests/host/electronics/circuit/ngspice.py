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
MODELS = f"""
.model schottky D(is=2.076e-7 n=1.023 rs=2.326 cjo=12p bv=33)
.model rectifier D(is=10n n=1.8 rs=0.02 cjo=40p)
.model gate_zener D(is=1n rs=1 bv={v.GATE_ZENER_VOLTS})
.model bypass_zener D(is=1n rs=1 bv={v.BYPASS_ZENER_VOLTS})
.model led D(is=1e-18 n=2 rs=5)
.model clamp D(is=1e-14 rs=10)
.model eager VDMOS(vto={GATE_OFF_VOLTS} kp=20 rd=0.035 cgs=1.7n cgdmax=1.5n cgdmin=0.1n cjo=0.8n)
.model reluctant VDMOS(vto={GATE_ON_VOLTS} kp=20 rd=0.035 cgs=1.7n cgdmax=1.5n cgdmin=0.1n cjo=0.8n)
.model small VDMOS(vto=0.8 kp=0.5 rd=2 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model sink VDMOS(vto=2 kp=0.15 rd=5 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model watcher_eager VDMOS(vto=0.8 kp=0.5 rd=2 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model watcher_reluctant VDMOS(vto=1.5 kp=0.5 rd=2 cgs=25p cgdmax=20p cgdmin=4p cjo=15p)
.model bypass VDMOS(vto=3 kp=50 rd=0.007 cgs=4.8n cgdmax=2n cgdmin=0.2n cjo=1n)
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


def supply(is_limited=True):
    """The power sheet, up to the node `reservoir`. The supply is at the node `set`'s volts, and sinks no current."""
    amps = f"max(0, (v(set)-v(reservoir))/{SOURCE_OHMS})"
    return {
        "Vset": f"set 0 {v.COIL_VOLTS}",
        "Bsupply": f"0 supplied i=min({v.SUPPLY_AMPS if is_limited else 1000}, {amps})",
        "Vsupplied": "supplied reservoir 0",
        "Creservoir": f"reservoir negative {v.RESERVOIR.size} m={v.RESERVOIRS}",
        "Rbleed": f"reservoir negative {v.RESERVOIR_BLEED.size} m={v.RESERVOIRS}",
        "Rprecharge": f"negative 0 {v.PRECHARGE.size}",
        "Mbypass": "negative bypass_gate 0 bypass",
        "Dbypass_zener": "lowered reservoir bypass_zener",
        "Rbypass_series": f"lowered bypass_gate {v.BYPASS_SERIES.size}",
        "Rbypass_bleed": f"bypass_gate 0 {v.BYPASS_BLEED.size}",
        "Cbypass": f"bypass_gate 0 {v.BYPASS_DELAY.size}",
        "Dbypass_gate": "0 bypass_gate gate_zener",
        "Rwatch_upper": f"negative watched {v.WATCH_UPPER.size}",
        "Rwatch_lower": f"watched 0 {v.WATCH_LOWER.size}",
        "Mwatcher": "bypass_gate watched 0 watcher_reluctant",
    }


SETTLED = {".nodeset": f"v(reservoir)={v.COIL_VOLTS} v(negative)=0 v(bypass_gate)=11"}


def cut_off(switch_model="reluctant"):
    """From the node `reservoir` to the node `rail`. The node `store` turns it on."""
    return {
        "Rdoor": f"reservoir fused {FUSE_AND_DOOR_OHMS}",
        "Mcut_off": f"rail cut_gate fused cut_off m={v.CUT_OFFS}",
        "Rcut_up": f"fused cut_gate {v.CUT_OFF_PULL_UP.size}",
        "Dcut_gate": "cut_gate fused gate_zener",
        "Rcut_series": f"cut_gate pulled {v.CUT_OFF_SERIES.size}",
        "Mswitch": f"pulled store 0 {switch_model}",
        "Dfreewheel": "0 rail rectifier",
        "Rindicator": f"rail lit {v.INDICATOR_SERIES.size}",
        "Dindicator": "lit 0 led",
    }
