"""Machines that many tests share."""

from dataclasses import replace
from pathlib import Path

from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.main_board import hazards
from backbox_host.machine.reader import load_machine, machine_path, parse_machine

CASES = Path(__file__).parents[1] / "cases"
BENCH = machine_path("bench").read_text()


def bench(*replacements, extra=""):
    """The bench machine, with each (old, new) replaced in its text."""
    text = BENCH
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return parse_machine(text + extra)


def chained_bench():
    """The bench machine on shift registers, spread from one end of each chain to the other."""
    places = {2: 0, 3: 7, 4: 8, 5: 31, 6: 32, 7: 63, 8: 120, 9: 127, 10: 0, 11: 23, 12: 24, 13: 47}
    return bench(*((f'"gpio:{pin}"', f'"chain:{bit}"') for pin, bit in places.items()))


def matrix_bench():
    """Row 2 holds the sling and both lanes, and column 5 the spinner and the EOS switches."""
    places = {4: "5,0", 5: "5,7", 6: "0,2", 7: "5,4", 8: "3,2", 9: "7,2"}
    return bench(*((f'"gpio:{pin}"', f'"matrix:{place}"') for pin, place in places.items()), ("gpio:3", "chain:9"))


def demo_whitewood():
    return replace(load_machine("demo"), game=None, awards={}, ball_devices={}, drop_targets={})


def lengths(on_times):
    return [round(end - start, 3) for start, end in on_times]


def misfits(machine):
    """All that `wiring` and `check` hold against it on the circuit boards."""
    return fitting(machine, wiring_plan(machine)).misfits + [each for each in hazards(machine) if not each.has_jumper]
