"""Each reading of a coil is a range that holds its true resistance, and no verdict goes beyond that range.

BACKBOX_FIRST_SEED=1000 BACKBOX_SEEDS=100 with `-s` gives the figures of docs/hardware/sensing.md.
"""

import os
import random
import re
from itertools import pairwise
from statistics import median

import pytest

from backbox.coils.ohms import in_ohms
from backbox_host.machine.reader import load_machine
from backbox_host.machine.sensing import usual_ohms
from support.sensed import MACHINE, Sensed

FIRST_SEED = int(os.environ.get("BACKBOX_FIRST_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("BACKBOX_SEEDS", 4)))


def machine_of(coils):
    rows = [
        f'c{at} = {{ output = "chain:{at}", pulse_ms = {(20, 35)[at % 2]}, ohms = {ohms:.2f}, {more} }}'.replace(
            ",  }", " }"
        )
        for at, (ohms, more) in enumerate(coils)
    ]
    switch = 'button = { input = "gpio:2", kind = "button" }'
    return "\n".join(["[board]", "current_sense = true", "[switches]", switch, "[coils]", *rows])


def bundled_coils():
    """One of each sort."""
    machines = map(load_machine, ("bench", "demo", "classic", "reels", "modern"))
    sorts = {
        (usual_ohms(machine, name), coil.volts or machine.supply_volts, coil.winding_g or 0, coil.continuous)
        for machine in machines
        for name, coil in machine.coils.items()
    }
    return [
        (ohms, f"volts = {volts}" + f", winding_g = {grams}" * bool(grams) + ", continuous = true" * continuous)
        for ohms, volts, grams, continuous in sorted(sorts)
    ]


def random_coils(rng):
    """From 70 mA to 20 A."""
    supplies = [rng.choice((48, 48, 24, 12)) for _ in range(12)]
    return [(volts / (0.07 * 285 ** rng.random()), f"volts = {volts}") for volts in supplies]


def true_milliohms(coil):
    return 1000 * coil.ohms * (1 + 0.0039 * (coil.celsius - 20))


@pytest.mark.parametrize("sort", ["bundled", "random"])
def test_the_true_resistance_lies_in_the_range_and_no_sound_coil_is_blamed(tmp_path, sort):
    missed, widths, readings = [], {}, 0
    for seed in SEEDS:
        rng = random.Random(seed)
        table = Sensed(
            tmp_path, text=machine_of(bundled_coils() if sort == "bundled" else random_coils(rng)), seed=seed
        )
        if sort == "random":
            table.circuit.supply_volts *= rng.uniform(0.9, 1.1)
            for coil in table.circuit.coils.values():
                coil.henries, coil.celsius = coil.ohms * rng.uniform(0.0003, 0.004), rng.choice((30, 30, 110))
                coil.cooling_s = 1e9
            table.wait(500)
        results = table.self_test()
        ranges = [(name, *row[:2]) for name, row in results.items() if row[1]]
        unread = [table.file.coils[name] for name, row in results.items() if not row[1]]
        assert all(coil.volts / coil.ohms < 0.1 for coil in unread), (seed, unread)
        for name, least, most in ranges:
            widths.setdefault((table.file.coils[name].ohms, table.file.coils[name].volts), []).append((least, most))
        names = list(table.file.coils)

        def note(pulse, _, names=names, ranges=ranges):
            ranges.append((names[pulse[1][0]], *pulse[6:]))

        table.machine.sensing.listeners += (note,)
        for name in names:  # as in play
            table.do(table.machine.coils.pulse, table.index(name), ms=100)
        readings += len(ranges)
        for name, least, most in ranges:
            if not least <= (true := true_milliohms(table.circuit.coils[name])) <= most:
                missed.append((seed, name, least, round(true), most))
        assert table.faults == [], seed
    print(f"{sort}: {len(missed)} of {readings} missed: {missed}")
    for key, rows in widths.items() if sort == "bundled" else ():
        print(key, in_ohms(*(int(median(ends)) for ends in zip(*rows, strict=True))))
    assert len(missed) <= readings // 500


def test_more_pulses_narrow_a_weak_coils_range_and_a_strong_one_needs_few(tmp_path):
    table, seen = Sensed(tmp_path), []
    table.machine.sensing.listeners += (lambda pulse, _: pulse[1] == (table.index("hold"),) and seen.append(pulse[6:]),)
    results = table.self_test()
    assert seen[0][1] > 2 * seen[0][0]
    for name, widest in (("power", 1.25), ("kick", 1.25), ("post", 1.25), ("hold", 1.6)):
        least, most, verdict = results[name]
        assert (most < widest * least, verdict) == (True, "good"), name
    assert (set(table.on_ms("power")), len(table.on_ms("power")) < 3) == ({3}, True)
    assert (table.on_ms("hold")[:3], table.on_ms("relay")[-24:]) == ([3, 4.5, 4.5], [4.5] * 24)


def test_the_further_pulses_wait_for_the_coils_rest(tmp_path):
    table = Sensed(tmp_path, text=MACHINE.replace("ohms = 130", "ohms = 130, rest_ms = 200"))
    least, most, _ = table.self_test()["hold"]
    starts = [start for start, _ in table.run.on_times_ms(table.index("hold"), table.simulation.now_us)]
    assert (min(b - a for a, b in pairwise(starts)) > 200, most < 1.6 * least) == (True, True)


def test_a_range_that_reaches_past_a_limit_is_neither_good_nor_a_fault(tmp_path):
    table = Sensed(tmp_path)
    table.circuit.coils["hold"].ohms = 130 * 1.6 / 1.04
    assert (table.self_test()["hold"][2], table.faults) == ("unsure", [])
    table.circuit.coils["hold"].ohms = 330
    assert (table.self_test()["hold"][2], table.faults) == ("too high", [("wrong_winding", "hold")])
    least, most = map(int, re.search(r"measured (\d+)-(\d+) ohms", table.details).groups())
    assert least < 343 < most


def test_a_rough_reading_is_not_learnt_as_the_coils_own(tmp_path):
    table = Sensed(tmp_path, text=re.sub(r", ohms = [\d.]+", "", MACHINE))
    table.circuit.coils["hold"].henries = table.circuit.coils["hold"].ohms * 0.004
    for _ in range(3):
        table.do(table.machine.coils.pulse, table.index("hold"), 3)
    table.hold("hold")
    assert table.faults == []


@pytest.mark.parametrize("how", ["not allowed", "menu", "too hot"])
def test_the_further_pulses_stop_at_once(tmp_path, how):
    table, allowed = Sensed(tmp_path), [True]
    test, coil = table.machine.sensing.tested(), table.index("hold")
    table.do(test.begin, [coil], lambda: allowed, ms=210)
    pulses = len(table.on_ms("hold"))
    if how == "too hot":
        table.machine.sensing.diagnosed().too_few_ohms(coil, 100, 30_000, "")
    table.do({"not allowed": allowed.clear, "menu": lambda: test.from_the_menu(-1), "too hot": bool}[how])
    assert (1 < pulses == len(table.on_ms("hold")), test.timer.running, test.results[coil][1] > 0) == (
        True,
        False,
        True,
    )


def test_a_coil_whose_own_pulse_is_short_never_gets_the_longer_one(tmp_path):
    table = Sensed(tmp_path, text=MACHINE.replace("pulse_ms = 20, hold_duty", "pulse_ms = 4.5, hold_duty"))
    table.self_test()
    assert set(table.on_ms("post")) == {3}


def test_a_range_is_rounded_outwards():
    ranges = (10_290, 11_810), (101_900, 160_001), (96_000, 231_000), (0, 520)
    assert [in_ohms(*each) for each in ranges] == ["10.2-11.9", "101-161", "90-240", "under 0.6"]
