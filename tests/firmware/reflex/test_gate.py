"""Arbitrary switch edges and coil requests, judged by an observer of the machine file and the coil edges."""

import random
from itertools import pairwise

import pytest

from backbox.reflex import gate, header, requests, sensors
from backbox_host import Cabinet
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.run import Run
from support.mutants import remove_guard
from support.real_micropython import run_script

LIMITS = "rest_ms = 20, heat_ms = 200, cool_duty = 0.1"
MACHINE = parse_machine(f"""
[switches]
a = {{ input = "gpio:2", kind = "button" }}
b = {{ input = "chain:0", kind = "button" }}
eos_a = {{ input = "gpio:3", kind = "eos" }}
eos_b = {{ input = "chain:1", kind = "eos", normally_closed = true }}
sling = {{ input = "gpio:4", kind = "kicker" }}
[coils]
power = {{ output = "gpio:10", pulse_ms = 30, {LIMITS} }}
solid = {{ output = "chain:0", hold_duty = 1 }}
single = {{ output = "chain:30", pulse_ms = 30, hold_duty = 0.24, {LIMITS} }}
kick = {{ output = "gpio:11", pulse_ms = 10, max_pulse_ms = 25, {LIMITS} }}
magnet = {{ output = "gpio:12", hold_duty = 0.24, {LIMITS} }}
[flippers]
left = {{ button = "a", coil = "power", hold_coil = "solid", eos = "eos_a" }}
right = {{ button = "b", coil = "single", eos = "eos_b" }}
[kickers]
k = {{ switch = "sling", coil = "kick" }}
""")
MAGNET = 4  # it is only ever asked to hold, so that its duty can be seen alone
PWM_HIGH_US = 3000
BLOCKS = (header.STALE, header.INHIBIT, header.SHUTDOWN)


def abuse(seed):
    """Returns each coil's on times, and the spans in which all had to be off."""
    rng, run = random.Random(seed), Run(MACHINE)
    runner, m = run, run.reflex.memory
    pace_us, now_us, blocked = rng.choice((600, 3000, 20_000)), 1000, []
    for _ in range(2500):
        now_us += rng.randrange(pace_us)
        runner.catch_up(now_us)
        m[header.SHUTDOWN] = 0  # a random EOS soon looks like a shorted driver
        dice = rng.random()
        if dice < 0.3:
            runner.set_contact(now_us, rng.randrange(5), rng.random() < 0.5)
        elif dice < 0.995:
            coil = rng.randrange(5)
            action = rng.choice((requests.PULSE, requests.HOLD, requests.HOLD, requests.RELEASE))
            requests.send(m, action, coil, 0 if coil == MAGNET else rng.choice((0, 1, 40, 500, 0x3FFF)))
        else:
            word = rng.choice(BLOCKS)
            runner.reflex.store(word, 4)
            runner.wake()
            blocked.append((now_us + 500, now_us + 30_000))
            for switch in range(5):
                runner.set_contact(now_us + 1000 + 5000 * switch, switch, rng.random() < 0.5)
            runner.catch_up(now_us := now_us + 30_000)
            runner.reflex.store(word, 0)
        runner.wake()
    for switch in (0, 1):
        runner.set_contact(now_us, switch, False)
    for coil in range(5):
        requests.send(m, requests.RELEASE, coil, 0)
    runner.wake()
    runner.catch_up(now_us + 50_000)
    blocked.append((now_us + 10_000, now_us + 50_000))
    on_times = [[(1000 * a, 1000 * b) for a, b in run.on_times_ms(coil, now_us + 50_000)] for coil in range(5)]
    return on_times, blocked


def fullest(on_times, drain):
    """The peak of a bucket that fills while the coil is on, and always drains at the rate `drain`."""
    level = peak = last_us = 0
    for start, end in on_times:
        level = max(0, level - drain * (start - last_us)) + (1 - drain) * (end - start)
        peak, last_us = max(peak, level), end
    return peak


def broken_limits(seed):
    on_times, blocked = abuse(seed)
    for (name, coil), times in zip(MACHINE.coils.items(), on_times, strict=True):
        if any(start < until and end > since + 1 for start, end in times for since, until in blocked):
            yield "off"
        if coil.hold_duty == 1:
            continue
        if any(end - start > 1000 * (coil.max_pulse_ms or coil.pulse_ms) + 1 for start, end in times):
            yield "longest pulse"
        pulses = [(start, end) for start, end in times if not coil.hold_duty or end - start > 2 * PWM_HIGH_US]
        if any(
            start - end < 1000 * coil.rest_ms - PWM_HIGH_US * coil.hold_duty / 0.24 - 1
            for (_, end), (start, _) in pairwise(pulses)
        ):
            yield "rest"
        if fullest(times, coil.cool_duty + coil.hold_duty) > 1000 * coil.heat_ms + PWM_HIGH_US:
            yield "heat"
        if name == "magnet" and fullest(times, coil.hold_duty) > PWM_HIGH_US:
            yield "duty"


@pytest.mark.parametrize("seed", range(30))
def test_no_limit_is_ever_passed(seed):
    assert all(len(times) > 3 for times in abuse(seed)[0])
    assert list(broken_limits(seed)) == []


@pytest.mark.parametrize(
    ("guard", "removed", "limit"),
    [
        ("if pulse > longest:", "if False:", "longest pulse"),
        ("longest -= m[row + _HIGH]", "pass", "longest pulse"),
        ("phase == PULSING or longest", "longest", "longest pulse"),
        ("(resting and resting <= m[row + _REST])", "False", "rest"),
        ("owed > m[row + BUDGET] or ", "", "heat"),
        ("(now + m[row + _LOW]) & CLOCK_MASK", "now", "duty"),
        ("left = m[row + _LOW]", "left = 1", "duty"),
        ("if m[row + PHASE] == _HOLD_HIGH:", "if True:", "duty"),
        ("if blocked or not left", "if not left", "off"),
        ("m[row + _HOLDING] = 0", "pass", "off"),
    ],
)
def test_the_observer_sees_each_guard_removed(monkeypatch, guard, removed, limit):
    remove_guard(monkeypatch, guard, removed)
    assert any(limit in broken_limits(seed) for seed in range(30))


@pytest.mark.parametrize("word", BLOCKS)
def test_a_blocked_gate_grants_nothing(word):
    m = Cabinet(MACHINE)._machine.reflex.memory
    m[word] = 1
    assert (gate.request(m, 3, 20, 0), m[header.OUT_GPIO]) == (gate.BLOCKED, 0)


def test_a_coil_with_no_hold_duty_is_not_held():
    m = Cabinet(MACHINE)._machine.reflex.memory
    assert (gate.request(m, 3, 20, gate.TIMED_HOLD), m[header.OUT_GPIO]) == (gate.CANNOT_HOLD, 0)


def test_the_main_loop_is_told_which_limit_it_passed():
    coils = Cabinet(MACHINE)._machine.coils
    with pytest.raises(ValueError, match=r"kick takes a pulse of 0\.5 to 25 ms, not 26"):
        coils.pulse(3, 26)
    with pytest.raises(ValueError, match="kick has no hold_duty"):
        coils.hold(3)


def test_a_flood_of_requests_leaves_room_for_releases():
    coils = Cabinet(MACHINE)._machine.coils
    for _ in range(48):
        coils.pulse(3)
    with pytest.raises(RuntimeError, match="too many"):
        coils.pulse(3)
    coils.release(MAGNET)


def test_an_overflow_of_events_is_counted_and_the_switches_end_up_right():
    cabinet = Cabinet(MACHINE)
    runner = cabinet._run
    for edge in range(601):
        sensors.force(runner.reflex.memory, 4, runner.reflex.places[4], edge % 2 == 0)
    sensors.force(runner.reflex.memory, 4, runner.reflex.places[4], False)
    runner.machine.poll()
    kept = 255 + 2 * len(runner.machine.switches.names)
    assert [fault.count for fault in runner.machine.bus.faults if fault.code == "events_lost"] == [602 - kept]
    assert not runner.machine.switches.active[4]


def test_the_reflex_and_an_idle_main_loop_run_with_the_heap_locked(tmp_path):
    (tmp_path / "locked.py").write_text("""
import json, micropython, random, sys
from backbox.reflex import cycle, flippers, header, requests
from runner import Runner
runner = Runner(json.load(open(sys.argv[1])), print)
runner.run_to(1000000)
m, fired = runner.reflex.memory, 0
random.seed(1)
micropython.heap_lock()
for scan in range(20000):
    if scan < 15000 and scan % 30 == 0:
        m[m[header.SAMPLE]], m[m[header.SAMPLE] + 1] = random.getrandbits(30), random.getrandbits(30)
        m[header.URGENT_WAIT] = m[header.OTHER_WAIT] = 0
        flippers.press(m, 4)
        requests.send(m, requests.HOLD, 4, 5)
    cycle.sense(m, 1)
    cycle.react(m, 1)
    cycle.observe(m, 1)
    fired |= m[header.OUT_GPIO]
    m[header.EVENT_TAIL] = m[header.EVENT_HEAD]
    runner.machine.poll()
micropython.heap_unlock()
print(fired)
""")
    assert run_script(tmp_path / "locked.py", compile_machine(MACHINE), tmp_path) == 0b111 << 10


def test_events_keep_their_order_as_the_ring_wraps():
    runner = Cabinet(MACHINE)._run
    for _ in range(4):
        for edge in range(202):
            sensors.force(runner.reflex.memory, 4, runner.reflex.places[4], edge % 2 == 0)
        runner.machine.poll()
        assert not runner.machine.switches.active[4]
    assert runner.machine.switches.hits[4] == 4 * 101
    assert "events_lost" not in [fault.code for fault in runner.machine.bus.faults]
