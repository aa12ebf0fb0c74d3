"""Plays edges on the firmware and tells everything that happened. It runs on CPython and on MicroPython."""

import json
import sys

from backbox.reflex.header import CLOCK_MASK

if sys.implementation.name == "micropython":
    from runner import Runner
else:
    from backbox_host.simulation.runner import Runner


def play(table, edges, jump=True, start_scan=0, keep_log=True):
    log = []
    note = log.append if keep_log else bool
    load_rules = (lambda: __import__("rules").setup) if table["game"] else None
    runner = Runner(table, lambda time_us, coil, on: note([time_us, coil, on]), load_rules, None, jump, start_scan)
    machine = runner.machine
    names, bus = machine.switches.names, machine.bus

    def heard(device, event):
        scan = machine.switches.changed_at[names.index(device)] if device in names else bus.now
        note([(scan - start_scan) & CLOCK_MASK, device, event])

    bus.observer = heard
    for time_us, switch, on, debounced in edges:
        (runner.set_active if debounced else runner.set_contact)(time_us, switch, on)
    runner.catch_up(edges[-1][0] + 1_000_000)
    scores = machine.game.play.scores() if machine.game else [machine.tally.points]
    return {"log": log, "scores": scores, "faults": [[f.code, f.device, f.count] for f in bus.faults]}


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        print("[" + ",".join(json.dumps(play(**arguments)) for arguments in json.load(file)) + "]")
