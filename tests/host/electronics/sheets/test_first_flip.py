"""Plays docs/guides/first-flip.md.

The figures are read from the page, so it cannot promise what the firmware does not do.
"""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from backbox_host import Cabinet
from backbox_host.electronics.circuit.pinouts import PICO
from backbox_host.electronics.sheets.pin_map import pin_uses
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.reader import load_machine

DOCS = Path(__file__).parents[4] / "docs/guides"
PAGE = (DOCS / "first-flip.md").read_text(encoding="utf-8")
BENCH = load_machine("bench")


def table_rows(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if re.match(r"\| \d", line)]
    return {int(first): [cell.strip(" `") for cell in rest] for first, *rest in rows}


def figures(step):
    promise = " ".join((table_rows("Flip") | table_rows("Trip the safety"))[step][1:])
    return [int(figure) for figure in re.findall(r"\d+", promise)]


def heartbeat_runs(cabinet):
    return not cabinet._run.reflex.is_blocked()


def ms_until_heartbeat(cabinet, runs):
    start_ms = cabinet.now_ms
    while heartbeat_runs(cabinet) != runs and cabinet.now_ms < start_ms + 2000:
        cabinet.advance(1)
    return cabinet.now_ms - start_ms


def hold(cabinet, switch, meanwhile=lambda: None):
    """The length of each time that each LED is lit, while `switch` is held for a second."""
    start_ms = cabinet.now_ms
    cabinet.press(switch)
    cabinet.advance(1000)
    meanwhile()
    cabinet.release(switch)
    cabinet.advance(500)
    assert not any(map(cabinet.is_on, BENCH.coils))
    lit = {coil: [end - start for start, end in cabinet.on_times(coil) if start >= start_ms] for coil in BENCH.coils}
    return {coil: lengths for coil, lengths in lit.items() if lengths}


def test_the_table_and_the_drawing_wire_the_bench_machine():
    uses, rows = pin_uses(wiring_plan(BENCH)), table_rows("Wire")
    for pin, (signal, name, part) in rows.items():
        assert (signal, name) == (PICO[pin], uses[pin].title)
        if name in BENCH.switches:
            assert part == ("A wire" if BENCH.switches[name].normally_closed else "A button")
    assert {name for _, name, part in rows.values() if "LED" in part} == {*BENCH.coils, "heartbeat"}
    unwired = set(BENCH.switches) - {name for _, name, _ in rows.values()}
    assert not any(BENCH.switches[name].normally_closed for name in unwired)
    groups = ElementTree.parse(DOCS / "first-flip.svg").findall(".//*[@data-pin]")
    drawn = {int(group.get("data-pin")): "".join(group.itertext()) for group in groups}
    assert drawn == {pin: name or signal for pin, (signal, name, _) in rows.items()}


def test_the_steps_in_order():
    cabinet = Cabinet("bench")
    assert heartbeat_runs(cabinet)
    assert not any(map(cabinet.on_times, BENCH.coils))

    lit = hold(cabinet, "left_button")
    assert lit == {"left_power": pytest.approx(figures(2), abs=1), "left_hold": [pytest.approx(1000, abs=10)]}

    kick_ms, hold_percent = figures(3)
    kick, *glow = hold(cabinet, "right_button")["right_coil"]
    assert kick == pytest.approx(kick_ms, abs=1)
    assert 100 * sum(glow) / (1000 - kick) == pytest.approx(hold_percent, abs=0.5)

    blinked = []

    def tap_four_times():
        for _ in range(4):
            cabinet.hit("left_eos", 150)
            blinked.append(cabinet.is_on("left_power"))
            cabinet.advance(300)

    hold(cabinet, "left_button", tap_four_times)
    assert blinked == [tap < figures(4)[0] for tap in range(4)]

    assert hold(cabinet, "sling_switch") == {"sling_coil": pytest.approx(figures(5), abs=1)}
    for _ in range(2):
        assert "right_coil" in hold(cabinet, "right_button")
    assert {code for code, _ in cabinet.faults} == {"eos_missing", "knocked_down"}

    cabinet.press("right_eos")
    dark = [ms_until_heartbeat(cabinet, False), ms_until_heartbeat(cabinet, True)]
    assert dark == pytest.approx(figures(6), abs=15)
    assert cabinet.faults[-1] == ("stuck_closed", "right_eos")
    assert hold(cabinet, "right_button")["right_coil"][0] == pytest.approx(kick_ms, abs=1)
    cabinet.release("right_eos")
    cabinet.advance(1000)

    for reaction_ms, survives in ((400, True), (200, False)):  # too slow, and then quick enough
        cabinet.press("left_eos")
        ms_until_heartbeat(cabinet, False)
        cabinet.advance(reaction_ms)
        cabinet.release("left_eos")
        cabinet.advance(5000)
        assert heartbeat_runs(cabinet) == survives
    assert cabinet.faults[-1] == ("shorted_driver", "left")
    assert [hold(cabinet, switch) for switch in ("left_button", "right_button", "sling_switch")] == [{}] * 3


@pytest.mark.parametrize("eos", ["left_eos", "right_eos"])
def test_a_miswired_eos_blinks_the_heartbeat_once_after_power_on(eos):
    class Watched(Cabinet):
        def advance(self, ms):
            for _ in range(ms // 10):
                super().advance(10)
                seen.append("*" if heartbeat_runs(self) else " ")

    seen = []
    cabinet = Watched("bench", active=[eos])
    cabinet.advance(3000)
    assert re.fullmatch(r"\*+ +\*+", "".join(seen))
    assert cabinet.faults == [("stuck_closed", eos)]
