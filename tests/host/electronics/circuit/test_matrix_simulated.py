"""The matrix board in ngspice, from its own netlist. The chips are ideal, and the other models are estimates."""

import math
import random
from itertools import product

import pytest

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.cells import LAMP_FIVE, LAMP_GROUND
from backbox_host.electronics.pcb.design import GROUND, LOGIC
from backbox_host.electronics.pcb.matrix_board import FUSED, matrix_board
from backbox_host.machine.main_board import MATRIX_COLUMN_US, MATRIX_SETTLE_US, SUPPLY_VOLTS
from host.electronics.circuit.ngspice import simulate

BOARD = matrix_board()
LINES = range(8)
PLACES = list(product(LINES, LINES))
MODELS = {
    ".model signal": "D(is=2.5n n=1.75 rs=0.6 cjo=4p tt=6n bv=75)",
    ".model silicon": "D(is=14n n=1.98 rs=0.034 cjo=26p tt=5.7u bv=400)",  # a 1N4004, which is slow to turn off
    ".model bulb_led": "D(is=1e-20 n=2.5 rs=300)",
    ".model column_npn": "NPN(is=2.5f bf=180 br=3 vaf=100 ikf=0.35 rb=10 rc=1 cjc=5p cje=19p tf=0.6n tr=1u)",
    ".model lamp_p": "VDMOS(pchan vto=-1.7 kp=30 rd=0.012 cgs=2.5n cgdmax=1n cgdmin=0.19n cjo=0.5n)",
    ".model lamp_n": "VDMOS(vto=1.7 kp=40 rd=0.007 cgs=1.7n cgdmax=0.8n cgdmin=0.14n cjo=0.5n)",
}
# Each one's letter, its pins in ngspice's order, and its model.
SEMICONDUCTORS = {
    str(v.MATRIX_DIODE): ("D", (2, 1), "signal"),
    str(v.COLUMN_TRANSISTOR): ("Q", (3, 1, 2), "column_npn"),
    str(v.LAMP_COLUMN_MOSFET): ("M", (2, 1, 3), "lamp_p"),
    str(v.LAMP_ROW_MOSFET): ("M", (2, 1, 3), "lamp_n"),
    str(v.LAMP_COLUMN_PULLER): ("M", (3, 1, 2), "small"),
}


def pin(part, number):
    net = part.nets[number - 1]
    return "0" if net in (GROUND, LAMP_GROUND) else net


def chips(device):
    return [part for part in BOARD.parts if part.kind.value == str(device)]


def size_of(part):
    number, unit = part.kind.value.split()[:2]
    return float(number) * {"k": 1e3, "Ω": 1, "µ": 1e-6, "n": 1e-9, "p": 1e-12}[unit[0]]


def discrete_parts(*sections, but_on=None):
    """The resistors, capacitors, diodes and transistors, less any that has a pin on the net `but_on`."""
    netlist = dict(MODELS)
    for part in BOARD.parts:
        if part.section not in sections or but_on in part.nets:
            continue
        if part.kind.prefix in ("R", "C"):
            netlist[part.reference] = f"{pin(part, 1)} {pin(part, 2)} {size_of(part)}"
        elif part.kind.prefix in ("D", "Q"):
            letter, pins, model = SEMICONDUCTORS[part.kind.value]
            netlist[letter + part.reference] = " ".join([*(pin(part, number) for number in pins), model])
    return netlist


def harness(columns, rows):
    """About 15 m of bundled wire on each line: to the cabinet, to its neighbour, and to each line that it crosses."""
    netlist = {f"Ccross{c}{r}": f"{columns[c]} {rows[r]} 50p" for c, r in PLACES}
    for wires in (columns, rows):
        netlist |= {f"Cwire_{wire}": f"{wire} 0 1.5n" for wire in wires}
        netlist |= {f"Cbeside_{wire}": f"{wire} {wires[at - 1]} 500p" for at, wire in enumerate(wires)}
    return netlist


COLUMNS, ROWS = (BOARD.named(name).nets for name in ("SWITCH COLUMNS", "SWITCH ROWS"))
SCAN_US, COLUMN_US = 500, MATRIX_COLUMN_US
COMPARATOR_US, COMPARATOR_MARGIN_VOLTS = 2, 0.1
LOGIC_VOLTS = (2.8, 3.3)  # the ribbon's, after its diode


def switch_matrix(closed, logic_volts=3.3, contact_ohms=100):
    netlist = discrete_parts("Switch columns", "Switch rows") | harness(COLUMNS, ROWS)
    netlist["Vlogic"] = f"{LOGIC} 0 {logic_volts}"
    (register,) = chips(v.COLUMN_REGISTER)
    for step, number in enumerate((3, 4, 5, 6, 10, 11, 12, 13)):  # Q0 to Q7
        pulse = f"pulse(0 {logic_volts} {1 + step * COLUMN_US}u 10n 10n {COLUMN_US}u {SCAN_US}u)"
        netlist[f"Vstep{step}"] = f"{pin(register, number)} 0 {pulse}"
    for column, row in closed:
        netlist[f"Rcontact{column}{row}"] = f"{ROWS[row]} lug{column}{row} {contact_ohms}"
        netlist[f"Dswitch{column}{row}"] = f"lug{column}{row} {COLUMNS[column]} silicon"
    return netlist


def comparator_inputs(row):
    """Those of the comparator that drives this bit of the row register."""
    (register,) = chips(v.INPUT_REGISTER)
    bit = pin(register, (11, 12, 13, 14, 3, 4, 5, 6)[row])
    (inputs,) = (
        (pin(chip, plus), pin(chip, minus))
        for chip in chips(v.ROW_COMPARATOR)
        for plus, minus, output in ((5, 4, 2), (7, 6, 1), (9, 8, 14), (11, 10, 13))
        if pin(chip, output) == bit
    )
    return inputs


def scan(netlist, settle_us=MATRIX_SETTLE_US):
    """For each place, the volts between its comparator's inputs as it is read. Below zero is closed."""
    netlist = netlist | {f"Emargin{row}": f"margin{row} 0 {' '.join(comparator_inputs(row))} 1" for row in LINES}
    reads = {
        f"at{c}{r}": f"find v(margin{r}) at={1 + (7 - c) * COLUMN_US + settle_us - COMPARATOR_US}u" for c, r in PLACES
    }
    got = simulate(netlist, f"0.2u {8 * COLUMN_US + 2}u", **reads)
    return {(column, row): got[f"at{column}{row}"] for column, row in PLACES}


def least_margin(margins, closed):
    return min(-volts if place in closed else volts for place, volts in margins.items())


PATTERNS = {
    "all": PLACES,
    "all but one": [place for place in PLACES if place != (3, 4)],
    "three corners": [(1, 1), (1, 5), (6, 1)],
    "every other column": [(column, row) for column, row in PLACES if column % 2],
    "scattered": random.Random(1).sample(PLACES, 24),
}


@pytest.mark.parametrize("logic_volts", LOGIC_VOLTS)
@pytest.mark.parametrize("pattern", PATTERNS)
def test_each_switch_reads_right_through_silicon_diodes_and_a_long_harness(pattern, logic_volts):
    closed = PATTERNS[pattern]
    margin = least_margin(scan(switch_matrix(closed, logic_volts)), closed)
    print(f"{margin:.3f} V")
    assert margin > COMPARATOR_MARGIN_VOLTS


def test_contacts_that_are_worn_to_500_ohms_still_read_closed():
    assert least_margin(scan(switch_matrix(PLACES, contact_ohms=500)), PLACES) > COMPARATOR_MARGIN_VOLTS


def test_an_open_switch_with_a_capacitor_across_it_reads_open_by_the_fourth_scan():
    """Bally fitted them, to stretch a short closure."""
    netlist = switch_matrix([(7, 0)], contact_ohms=1e9) | {"Cstretch": f"{ROWS[0]} lug70 47n"}
    netlist["Emargin"] = f"margin 0 {' '.join(comparator_inputs(0))} 1"
    read_us = 1 + MATRIX_SETTLE_US - COMPARATOR_US + 3 * SCAN_US
    assert simulate(netlist, "1u 1.6m", margin=f"find v(margin) at={read_us}u")["margin"] > COMPARATOR_MARGIN_VOLTS


def test_a_column_that_is_read_too_soon_shows_the_last_ones_switches():
    closed = PATTERNS["every other column"]
    assert least_margin(scan(switch_matrix(closed), settle_us=4), closed) < 0


@pytest.mark.parametrize("wire", [COLUMNS[2], ROWS[5]])
def test_coil_voltage_on_a_switch_wire_harms_nothing_and_closes_no_switch(wire):
    closed = [(2, 5), (2, 0), (4, 5), (7, 7)]
    netlist = switch_matrix(closed, contact_ohms=0.1) | {"Vlug": f"{wire} 0 {max(SUPPLY_VOLTS)}"}
    assert all(volts > 0 for place, volts in scan(netlist).items() if place not in closed)
    sink = next(part for part in chips(v.COLUMN_TRANSISTOR) if pin(part, 3) == COLUMNS[2])
    netlist["Bheat"] = f"heat 0 v=v({COLUMNS[2]})*v({pin(sink, 2)})/{v.COLUMN_EMITTER.size}"
    got = simulate(
        netlist,
        f"0.5u {SCAN_US}u",
        watts="avg v(heat)",
        back_fed="max i(Vlogic)",
        comparator=f"max v({comparator_inputs(5)[0]})",
        base=f"max v({pin(sink, 1)})",
    )
    print(got)
    assert 0.05 < got["watts"] < 0.225  # its rating
    assert got["back_fed"] < 0  # the ribbon only gives current
    assert got["comparator"] < 36
    assert got["base"] < 3.6


LAMP_COLUMNS, LAMP_ROWS = (BOARD.named(name).nets[:8] for name in ("LAMP COLUMNS", "LAMP ROWS"))
LAMP_COLUMN_US = 2000
LATCHES_US = (100, 100 + LAMP_COLUMN_US)
TIMER_DELAY_US = 0.07


def latch_pulses(delay_us=0):
    starts = (at + delay_us for at in LATCHES_US)
    return f"pwl(0 0 {' '.join(f'{at}u 0 {at + 0.02}u 5 {at + 1}u 5 {at + 1.02}u 0' for at in starts)})"


def lamp_matrix(but_on=None, timer_factor=v.LAMP_TIMER_FACTOR, disable_volts=0):
    """Lamp 0,0 is lit, then lamp 1,1, and then the scan stops. Those two, 0,1 and 1,0 are LEDs."""
    netlist = discrete_parts("Lamp columns", "Lamp rows", "Dark gap and stall timer", but_on=but_on)
    netlist |= harness(LAMP_COLUMNS, LAMP_ROWS)
    change, (latch,) = LATCHES_US[1], {pin(register, 12) for register in chips(v.OUTPUT_REGISTER)}
    netlist |= {
        "Vsupply": f"{FUSED} 0 {v.MATRIX_VOLTS}",
        "Vfive": f"{LAMP_FIVE} 0 5",
        "Vdisable": f"DISABLE 0 {disable_volts}",
        "Vlatch": f"LATCH 0 {latch_pulses()}",
        "Vtriggered": f"triggered_LATCH 0 {latch_pulses(TIMER_DELAY_US)}",
        "Bbit1": f"bit1 0 v=time>{change + 1}u ? 5 : time>{change}u ? 2.5+2.5*tanh(20*(v({latch})-1)) : 0",
        "Bbit0": "bit0 0 v=5-v(bit1)",
    }
    (timer,) = chips(v.LAMP_TIMER)
    for trigger, timing, high, low in ((2, 15, 13, 4), (10, 7, 5, 12)):
        netlist[f"Btrigger{trigger}"] = (
            f"{pin(timer, timing)} 0 i=v({pin(timer, timing)})*v(triggered_{pin(timer, trigger)})/2"
        )
        is_running = f"tanh(50*({5 * (1 - math.exp(-timer_factor))}-v({pin(timer, timing)})))"
        for output, sign in ((high, "+"), (low, "-")):
            if pin(timer, output):
                netlist[f"Btimer{output}"] = f"{pin(timer, output)} 0 v=2.5{sign}2.5*{is_running}"
    for register in chips(v.OUTPUT_REGISTER):
        for bit, number in enumerate((15, 1)):
            output, is_enabled = pin(register, number), f"(0.5-0.5*tanh(10*(v({pin(register, 13)})-1.4)))"
            netlist[f"B{output}"] = f"0 {output} i=(v(bit{bit})-v({output}))/50*{is_enabled}"
    for column, row in product((0, 1), repeat=2):
        name = f"{column}{row}"
        netlist[f"Vlamp{name}"] = f"{LAMP_COLUMNS[column]} socket{name} 0"
        netlist[f"Dled{name}"] = f"socket{name} band{name} bulb_led"
        netlist[f"Dlamp{name}"] = f"band{name} {LAMP_ROWS[row]} silicon"
    return netlist


@pytest.mark.parametrize("has_gap", [True, False])
def test_the_dark_gap_keeps_an_led_from_ghosting(has_gap):
    netlist = lamp_matrix(None if has_gap else "GAP", timer_factor=0.8 * v.LAMP_TIMER_FACTOR)
    change = f"from={LATCHES_US[1] - 1}u to={LATCHES_US[1] + LAMP_COLUMN_US}u"
    charges = {f"lamp{name}": f"integ i(Vlamp{name}) {change}" for name in ("01", "10", "11")}
    got = simulate(netlist, f"2u {LATCHES_US[1] + LAMP_COLUMN_US}u", **charges)
    ghost = max(got["lamp01"], got["lamp10"]) / got["lamp11"]
    print(f"{ghost:.2g} of a lit lamp's charge")
    assert got["lamp11"] > 0.9 * 0.04 * LAMP_COLUMN_US * 1e-6
    assert (ghost < 2e-4) == has_gap


@pytest.mark.parametrize("factor", [0.8, 1.2])
@pytest.mark.parametrize("has_timer", [True, False])
def test_a_column_goes_off_when_the_scan_stops_and_not_before(has_timer, factor):
    netlist = lamp_matrix(None if has_timer else "STALLED", timer_factor=factor * v.LAMP_TIMER_FACTOR)
    late, stopped = (f"at={LATCHES_US[1] + wait}u" for wait in (1.5 * LAMP_COLUMN_US, 6000))
    got = simulate(netlist, "5u 8.2m", late=f"find i(Vlamp11) {late}", column=f"find v({LAMP_COLUMNS[1]}) {stopped}")
    assert got["late"] > 0.04
    assert (got["column"] < 0.5) == has_timer


def test_no_lamp_lights_while_the_chain_is_disabled():
    got = simulate(lamp_matrix(disable_volts=5), "5u 3m", **{f"top{c}": f"max v({LAMP_COLUMNS[c]})" for c in (0, 1)})
    assert max(got.values()) < 0.5
