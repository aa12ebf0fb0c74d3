"""Plays the demo with one seeded fault at a time, and says what the doctor ought to find."""

import io
import random
from dataclasses import replace
from typing import NamedTuple

from backbox_host.machine.keys.values import Port
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault, resolve_fault
from backbox_host.simulation.playfield.shared_wires import sharing_a_wire
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.traces import TraceWriter

DEMO = load_machine("demo")
DEMO = replace(DEMO, game=replace(DEMO.game, max_players=1))
KICKERS = [kicker.switch for kicker in DEMO.kickers.values()]
PASSING = [name for name, switch in DEMO.switches.items() if switch.kind in ("kicker", "rollover", "target")]
EVERY_BALL = [
    *KICKERS,
    "shooter_lane",
    "left_button",
    "right_button",
    "lane_f",
    "lane_y",
    "left_target",
    "centre_target",
]
FLIPPERS = list(DEMO.flippers)


class Kind(NamedTuple):
    code: str
    devices: list[str]
    longest_s: float
    games: int = 3
    on_matrix: bool = False


KINDS = {
    "stuck": Kind("stuck_closed", [*PASSING, "left_eos", "right_eos"], 40),
    "dead": Kind("dead", EVERY_BALL, 600),
    "chattering": Kind("chatter", [*PASSING, "saucer_switch", "trough_jam", "drop_2"], 25),
    "worn": Kind("worn_contact", [*KICKERS, "left_button", "right_button"], 150),
    "wide_gap": Kind("wide_gap", KICKERS, 150),
    "noisy": Kind("coil_noise", PASSING, 100),
    "broken_eos": Kind("eos_missing", FLIPPERS, 150),
    "slow_flipper": Kind("slow_flipper", FLIPPERS, 150),
    "fading_flipper": Kind("slow_flipper", FLIPPERS, 150),
    "weak_hold": Kind("knocked_down", FLIPPERS, 150),
    "shorted_driver": Kind("shorted_driver", FLIPPERS, 15),
    "dragging": Kind("spinner_drag", ["propeller"], 600),
    "shorted_diode": Kind("matrix_ghost", ["trough_1", "trough_2"], 100, on_matrix=True),
    "shorted_line": Kind("shorted_line", KICKERS, 30, on_matrix=True),
    "open_line": Kind("open_line", KICKERS, 200, on_matrix=True),
    "lost_supply": Kind("supply_or_cable", [*PASSING, "drop_1"], 35),
    "unplugged": Kind("supply_or_cable", ["left_sling", "drop_1"], 600),
}


def on_a_matrix(seed):
    """The playfield's switches, shuffled over five columns and five rows, with the trough down the first column."""
    trough = ["trough_1", "trough_2", "trough_3", "trough_jam", "shooter_lane"]
    others = [name for name, row in DEMO.switches.items() if row.input.bus == "chain" and row.input.number < 20]
    random.Random(f"matrix {seed}").shuffle(others)
    moved = {
        name: replace(DEMO.switches[name], input=Port("matrix", 8 * (at // 5) + at % 5))
        for at, name in enumerate(trough + others)
    }
    return replace(DEMO, switches=DEMO.switches | moved)


def plan(name, seed):
    """The machine and the fault. It is there from power-on for even seeds, and begins in play for odd ones."""
    kind, rng = KINDS[name], random.Random(f"{name} {seed}")
    machine = on_a_matrix(seed) if kind.on_matrix else DEMO
    start_s = rng.uniform(4, 10) if seed % 2 else 0.0
    coils = ["left_power", "right_coil", "left_pop", "right_pop", "lower_pop"]
    coil = rng.choice(coils) if name == "noisy" else None
    written = name.replace("line", rng.choice(("row", "column")))
    return machine, resolve_fault(Fault(written, rng.choice(kind.devices), start_s, coil), machine)


def record(machine, seed, faults=(), longest_s=None, games=3):
    """The trace of a simulated run, as text. With no `longest_s`, every game is played to its end."""
    text = io.StringIO()
    simulation = Simulation(machine, seed, games, faults, TraceWriter(text))
    for _ in simulation.play(longest_s or 3600):
        pass
    assert simulation.finish()["finished"] or longest_s
    return text.getvalue()


def is_right(name, machine, fault, findings):
    """There must be one finding only, of the right kind and on the right device."""
    if [finding["code"] for finding in findings] != [KINDS[name].code]:
        return False
    (finding,) = findings
    if name in ("shorted_line", "open_line"):
        column, row = divmod(machine.switches[fault.device].input.number, 8)
        return finding["device"] == (f"matrix row {row}" if fault.kind.endswith("row") else f"matrix column {column}")
    if name in ("lost_supply", "unplugged"):
        return len(finding["switches"]) >= 3 and set(finding["switches"]) <= set(sharing_a_wire(machine, fault))
    if name == "dragging":
        return finding["device"] == machine.spinners[fault.device].switch
    return finding["device"] == fault.device and (not fault.coil or fault.coil in finding["message"])
