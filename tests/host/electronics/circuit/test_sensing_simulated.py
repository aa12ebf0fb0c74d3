"""The sensing circuit in ngspice, against the simulator's model of it and the scales that the firmware is given.

`pytest -s` prints the figures in docs/verification.md.
"""

from functools import cache

import pytest

from backbox.reflex.header import SCANS_PER_MS
from backbox.reflex.meter import FULL_SCALE
from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.coil_model import PULL_IN_US, CoilCircuit
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import parse_machine
from backbox_host.machine.sensing import ADC_VOLTS, AMPLIFIER_GAIN
from host.electronics.circuit.ngspice import SETTLED, cut_off, simulate, supply, three_volts

MACHINE = """
[board]
current_sense = true
shunt_milliohms = {}
[coils]
left = {{ output = "chain:0", ohms = 4, pulse_ms = 40, hold_duty = 0.1 }}
right = {{ output = "chain:1", ohms = 4, pulse_ms = 40 }}
upper = {{ output = "chain:2", ohms = 4, pulse_ms = 40 }}
gate = {{ output = "chain:3", ohms = 30, pulse_ms = 30, hold_duty = 0.25 }}
"""
COUNT_VOLTS = ADC_VOLTS / (FULL_SCALE + 1)
SCAN_MS = 1 / SCANS_PER_MS
SETTLE_MS = 0.45  # from a change of the outputs to the next sample
END_MS = 80
SAMPLES_MS = [scan * SCAN_MS + SETTLE_MS for scan in range(END_MS * SCANS_PER_MS)]
LIMIT = 0.05
LEAST_AMPS = 0.1  # an error in a smaller current is taken as a share of this
MOST_ZERO_VOLTS = 0.095  # that the firmware accepts
OFFSET_VOLTS = 150e-6  # the amplifier's, at most

# Estimates, with no source.
FUSE_OHMS = 0.02
AMPLIFIER_INPUT_OHMS, AMPLIFIER_HZ, AMPLIFIER_HEADROOM_VOLTS = 2200, 200e3, 0.03


def machine(milliohms=2):
    return parse_machine(MACHINE.format(milliohms))


def held(name):
    """When it is on, in ms: its pulse, and then the hold that the firmware's table gives it."""
    coils = compile_machine(machine())["coils"]
    pulse, high, low = (coils[key][coils["name"].index(name)] for key in ("pulse", "high", "low"))
    starts = range(pulse + low, (END_MS - 2) * SCANS_PER_MS, high + low)
    return [(1, 1 + pulse * SCAN_MS), *((1 + scan * SCAN_MS, 1 + (scan + high) * SCAN_MS) for scan in starts)]


KICK = [(1, 41)]
PLAYS = {
    "4 ohms": {"left": KICK},
    "30 ohms": {"gate": [(1, 31)]},
    "two flippers": {"left": KICK, "right": KICK},
    "three flippers": {"left": KICK, "right": KICK, "upper": KICK},
    "4 ohms held": {"left": held("left")},
    "30 ohms held": {"gate": held("gate")},
    "hot beside a hold": {"left": held("left"), "upper": [(35, 75)]},
}


def model(play):
    """With coil power on, and no plungers, which ngspice lacks."""
    circuit = CoilCircuit(machine(), seed=1)
    circuit.set_heartbeat(True)
    circuit.run_to(PULL_IN_US)
    for coil in circuit.coils.values():
        coil.has_plunger = False
    if play == "hot beside a hold":
        circuit.coils["upper"].celsius = 120
    return circuit


def driver(name, coil, spans_ms, mosfet):
    edges = " ".join(f"{on}m 0 {on + 1e-4}m 5 {off}m 5 {off + 1e-4}m 0" for on, off in spans_ms)
    return {
        f"Rfuse_{name}": f"rail feed_{name} {FUSE_OHMS}",
        f"Rcoil_{name}": f"feed_{name} inner_{name} {coil.ohms} tc1=0.0039 temp={coil.celsius + 7}",  # tnom is 27 C
        f"Lcoil_{name}": f"inner_{name} drain_{name} {coil.henries}",
        f"Rcore_{name}": f"inner_{name} drain_{name} {500 * coil.ohms}",
        f"Dflyback_{name}": f"drain_{name} feed_{name} rectifier",
        f"Vdrive_{name}": f"drive_{name} 0 pwl(0 0 {edges})",
        f"Rgate_{name}": f"drive_{name} gate_{name} {v.GATE_SERIES.size}",
        f"Rgate_down_{name}": f"gate_{name} sources {v.GATE_PULL_DOWN.size}",
        f"Mdriver_{name}": f"drain_{name} gate_{name} sources {mosfet}",
    }


def drawn(play, mosfet="reluctant", milliohms=2):
    """The power, driver and sensing sheets. The Pico's pins are the nodes `current_pin` and `rail_pin`."""
    amplified = f"{AMPLIFIER_GAIN}*v(offset,minus)"
    netlist = supply() | SETTLED | cut_off() | three_volts()
    netlist |= {
        "Vstore": "store 0 3.5",
        "Vamps": "sources shunt 0",
        "Rshunt": f"shunt 0 {v.shunt(milliohms).size}",
        "Rplus": f"shunt plus {v.AMPLIFIER_INPUT.size}",
        "Rminus": f"0 minus {v.AMPLIFIER_INPUT.size}",
        "Rbias": f"logic plus {v.AMPLIFIER_BIAS.size}",
        "Rinputs": f"plus minus {AMPLIFIER_INPUT_OHMS}",
        "Voffset": "offset plus 0",
        "Bgain": f"ideal 0 v=max(0, min({ADC_VOLTS - AMPLIFIER_HEADROOM_VOLTS}, {amplified}))",
        "Rpole": "ideal slowed 1k",
        "Cpole": f"slowed 0 {1 / (6283 * AMPLIFIER_HZ)}",
        "Eout": "out 0 slowed 0 1",
        "Rcurrent": f"out current_pin {v.CURRENT_SERIES.size}",
        "Ccurrent": f"current_pin 0 {v.CURRENT_FILTER.size}",
        "Rpad": "current_pin 0 50k",
        "Rupper": f"rail rail_pin {v.RAIL_UPPER.size}",
        "Rlower": f"rail_pin 0 {v.RAIL_LOWER.size}",
        "Crail": f"rail_pin 0 {v.RAIL_FILTER.size}",
        "Dclamp": "rail_pin logic schottky",
    }
    coils = model(play).coils
    for name, spans_ms in PLAYS[play].items():
        netlist |= driver(name, coils[name], spans_ms, mosfet)
    return netlist


def probe(netlist, without=None, **probes):
    """Each probe is a quantity and a time in ms."""
    end_ms = max(ms for _, ms in probes.values()) + 0.1
    measures = {name: f"find {quantity} at={ms:g}m" for name, (quantity, ms) in probes.items()}
    return simulate(netlist, f"10u {end_ms:g}m", without, **measures)


@cache
def spice_samples(play, mosfet):
    """The shunt's amps and the rail's volts at each scan."""
    probes = {f"amps{at}": ("i(Vamps)", ms) for at, ms in enumerate(SAMPLES_MS)}
    probes |= {f"volts{at}": ("v(rail)", ms) for at, ms in enumerate(SAMPLES_MS)}
    got = probe(drawn(play, mosfet), **probes)
    return [(got[f"amps{at}"], got[f"volts{at}"]) for at in range(len(SAMPLES_MS))]


def model_samples(circuit, play):
    samples = []
    for ms in SAMPLES_MS:
        for name, spans_ms in PLAYS[play].items():
            is_on = any(on < ms < off for on, off in spans_ms)
            if is_on != circuit.coils[name].is_driven:
                circuit.drive(PULL_IN_US + 1000 * (ms - SETTLE_MS), name, is_on)
        circuit.run_to(PULL_IN_US + 1000 * ms)
        samples.append((circuit.shunt_amps(), circuit.rail_volts()))
    return samples


def worst_errors(circuit, play, mosfet="reluctant"):
    """As shares of ngspice's figures. The rail's is also given as a share of its deepest sag, which is stricter."""
    wanted = spice_samples(play, mosfet)
    pairs = list(zip(model_samples(circuit, play), wanted, strict=True))
    peak_amps, least_volts = max(amps for amps, _ in wanted), min(volts for _, volts in wanted)
    assert peak_amps > 1
    errors = {
        "current": max(abs(got - amps) / max(amps, LEAST_AMPS) for (got, _), (amps, _) in pairs),
        "rail": max(abs(got - volts) / volts for (_, got), (_, volts) in pairs),
        "sag": max(abs(got - volts) for (_, got), (_, volts) in pairs) / max(1, v.COIL_VOLTS - least_volts),
    }
    print(f"{play}: {peak_amps:.1f} A, {least_volts:.1f} V;", {name: f"{share:.2%}" for name, share in errors.items()})
    return errors


@pytest.mark.parametrize("mosfet", ["eager", "reluctant"])
@pytest.mark.parametrize("play", PLAYS)
def test_the_model_agrees_with_ngspice_at_every_scan(play, mosfet):
    assert max(worst_errors(model(play), play, mosfet).values()) < LIMIT


@pytest.mark.parametrize(
    ("play", "coil", "field", "scale", "shows_in"),
    [
        ("4 ohms", "left", "henries", 1.2, "current"),
        ("4 ohms held", "left", "henries", 0.8, "current"),
        ("30 ohms", "gate", "ohms", 1.1, "current"),
        ("hot beside a hold", "upper", "celsius", 0.25, "current"),
        ("three flippers", None, "farads", 0.5, "rail"),
        ("two flippers", None, "supply_amps", 2, "rail"),
    ],
)
def test_a_wrong_model_does_not_agree(play, coil, field, scale, shows_in):
    circuit = model(play)
    part = circuit.coils[coil] if coil else circuit
    setattr(part, field, scale * getattr(part, field))
    assert worst_errors(circuit, play)[shows_in] > LIMIT


@pytest.mark.parametrize(("play", "milliohms"), [("4 ohms", 2), ("30 ohms", 2), ("three flippers", 1), ("30 ohms", 20)])
def test_the_pins_have_the_scales_that_the_firmware_is_given(play, milliohms):
    (told,) = compile_machine(machine(milliohms))["sensing"]
    got = probe(
        drawn(play, milliohms=milliohms),
        zero=("v(current_pin)", 0.5),
        current_pin=("v(current_pin)", 20),
        amps=("i(Vamps)", 20),
        rail_pin=("v(rail_pin)", 20),
        volts=("v(rail)", 20),
    )
    amps = (got["current_pin"] - got["zero"]) / COUNT_VOLTS * told["count_ma"] / 1000
    volts = got["rail_pin"] / COUNT_VOLTS * told["count_mv"] / 1000
    print(f"{play}, {milliohms} mΩ: current {amps / got['amps'] - 1:+.2%}, rail {volts / got['volts'] - 1:+.2%}")
    assert amps == pytest.approx(got["amps"], rel=0.02)
    assert volts == pytest.approx(got["volts"], rel=0.005)


@pytest.mark.parametrize(
    ("offset", "without"), [(-OFFSET_VOLTS, None), (0, None), (OFFSET_VOLTS, None), (-OFFSET_VOLTS, "Rbias")]
)
def test_the_bias_keeps_the_zero_where_the_firmware_can_learn_it(offset, without):
    netlist = drawn("4 ohms") | {"Voffset": f"offset plus {offset}"}
    zero = probe(netlist, without, zero=("v(current_pin)", 0.5))["zero"]
    print(f"zero, without {without}: {1000 * zero:.1f} mV")
    assert (0.015 < zero < MOST_ZERO_VOLTS) == (without is None)


@pytest.mark.parametrize("mosfet", ["eager", "reluctant"])
@pytest.mark.parametrize(("scale", "settles"), [(1.2, True), (10, False)])
def test_the_pin_settles_before_the_scan_after_the_drivers_turn_off(mosfet, scale, settles):
    off_ms = KICK[0][1]
    netlist = drawn("three flippers", mosfet) | {"Ccurrent": f"current_pin 0 {scale * v.CURRENT_FILTER.size}"}
    zero = probe(netlist, zero=("v(current_pin)", 0.5))["zero"]
    got = simulate(
        netlist,
        f"5u {off_ms + 3}m",
        before=f"find v(current_pin) at={off_ms}m",
        settled=f"when v(current_pin)={zero + COUNT_VOLTS} fall=last",
    )
    settle_ms = 1000 * got["settled"] - off_ms
    print(f"within a count after {settle_ms:.2f} ms, with {scale} times the capacitor")
    assert got["before"] > 2
    assert (0 < settle_ms < SETTLE_MS) == settles


@pytest.mark.parametrize("clamped", [True, False])
def test_the_clamp_saves_the_pin_from_an_open_lower_resistor(clamped):
    netlist = drawn("4 ohms") | {"Rlower": "rail_pin 0 1g"}
    volts = probe(netlist, None if clamped else "Dclamp", pin=("v(rail_pin)", 0.5))["pin"]
    print(f"rail pin: {volts:.2f} V")
    assert (volts < ADC_VOLTS + 0.5) == clamped


def test_both_pins_rest_while_the_cut_off_is_open():
    probes = {"zero": ("v(current_pin)", 0.5), "driven": ("v(current_pin)", 10), "rail": ("v(rail_pin)", 10)}
    got = probe(drawn("4 ohms") | {"Vstore": "store 0 0"}, **probes)
    assert got["driven"] == pytest.approx(got["zero"], abs=COUNT_VOLTS)
    assert got["rail"] == pytest.approx(0, abs=2 * COUNT_VOLTS)
