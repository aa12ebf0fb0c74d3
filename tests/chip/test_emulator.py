"""The emulated chips themselves, wherever our harness mends or replaces a part of the emulator."""

import json
import math
import time
from itertools import count

import pytest

from backbox_host.emulator.chip import EmulatedChip
from support.on_chip import in_a_copy, require_image

pytestmark = pytest.mark.chip

RAM = 0x20000000, 264 * 1024
FLOATS = [-70000.75, -2.5, -1.0, -0.25, 0.5, 1.5, 2.5, 3.0, 1234.625]
SUMS = f"""
import binascii, hashlib, json, math, re
def sums():
    big = 3**150 * 7**60 // 11**20 - (1 << 200)
    digest = lambda text: list(hashlib.sha256(text.encode()).digest())
    text = " ".join(sorted("%x" % (n * 2654435761 % 99991) for n in range(60)))
    return [
        [[int(x), math.floor(x), math.ceil(x), round(x), int(float(int(x) - 9) * 8 / 4)] for x in {FLOATS}],
        [str(big), str(big % 100003), str(-big >> 77), [[n // 7, n % 7, n >> 2, n * n] for n in range(-90, 900, 77)]],
        [text, re.sub("[a-f]+", "-", text), binascii.crc32(text.encode()), digest(text)],
    ]
"""
SHIFTS = """
@micropython.viper
def mixed(x: int) -> int:
    for n in range(3000):
        x = (x << (n & 63)) ^ (x >> (n % 37)) ^ int(uint(x) >> uint(n & 7)) + n * 40503
    return x
"""


@pytest.fixture(scope="module")
def prompt(chip_name):
    """A chip at MicroPython's raw prompt."""
    return at_the_prompt(chip_name)


def at_the_prompt(chip_name, translated=True):
    require_image(chip_name)
    chip = EmulatedChip({}, chip=chip_name, translated=translated)
    chip.usb.send(b"\x01")
    chip.run_until(lambda: chip.usb.text.endswith("exit\r\n>"), 1e6, "prompt")
    return chip


def start(chip, source):
    chip.usb.received.clear()
    chip.usb.send(b"import json, machine, rp2, time\nfrom machine import Pin\n" + source.encode() + b"\x04")


def evaluated(chip, source, expression="None"):
    start(chip, f"{source}\nprint(json.dumps({expression}))")
    chip.run_until(lambda: chip.usb.text.endswith("\x04>"), 2e6, "result")
    printed, error, _ = chip.usb.text.removeprefix("OK").split("\x04")
    assert not error
    return json.loads(printed)


def test_translated_code_leaves_the_same_memory_at_the_same_time_as_the_interpreter(chip_name):
    ends = []
    for translated in (True, False):
        chip = at_the_prompt(chip_name, translated)
        result = evaluated(chip, SUMS + SHIFTS, "[sums(), mixed(12345), time.ticks_us()]")
        ends.append((result, chip.now_us, chip.read_memory(*RAM)))
    assert ends[0][:2] == ends[1][:2]
    assert ends[0][2] == ends[1][2]


def test_arithmetic_agrees_with_this_computers(prompt):
    here = {}
    exec(SUMS, here)
    assert in_a_copy(lambda: evaluated(prompt, SUMS, "sums()")) == here["sums"]()
    functions = ["sin", "exp", "atan", "fabs"]
    expression = f"[getattr(math, name)(x / 1000) for name in {functions} for x in {FLOATS}]"
    expected = [getattr(math, name)(x / 1000) for name in functions for x in FLOATS]
    assert in_a_copy(lambda: evaluated(prompt, "import math", expression)) == pytest.approx(expected, rel=1e-4)


def test_the_clock_has_the_speed_that_micropython_set(prompt):
    def scenario():
        edges_us = []
        prompt.watch(4, lambda _: edges_us.append(prompt.now_us))
        program = "@rp2.asm_pio(set_init=rp2.PIO.OUT_LOW)\ndef square():\n set(pins, 1)[9]\n set(pins, 0)[9]\n"
        hz = evaluated(prompt, program + "rp2.StateMachine(0, square, 100_000, set_base=4).active(1)", "machine.freq()")
        prompt.run_for(1000)
        assert (hz, edges_us[-1] - edges_us[-6]) == ({"pico": 125e6, "pico2": 150e6}[prompt.name], pytest.approx(500))

    in_a_copy(scenario)


def test_a_pin_reads_its_own_output_its_jumper_what_drives_it_and_else_its_pull(prompt):
    def scenario():
        pulls = "[Pin(3, Pin.IN, pull)() for pull in (Pin.PULL_UP, Pin.PULL_DOWN, Pin.PULL_UP)]"
        assert evaluated(prompt, "", pulls) == [1, 0, 1]
        prompt.drive(3, False)
        assert evaluated(prompt, "", pulls) == [0, 0, 0]
        prompt.drive(3, None)
        prompt.jumper(3, 27)
        levels = "[[Pin(27, Pin.OUT, value=level)(), Pin(3)()] for level in (0, 1, 0)]"
        assert evaluated(prompt, "", levels) == [[0, 0], [1, 1], [0, 0]]

    in_a_copy(scenario)


@pytest.mark.parametrize("pin", [2, 13, 22, 28])
def test_each_rising_edge_interrupts_once(prompt, pin):
    source = f"""
rises = []
pin = Pin({pin}, Pin.OUT, value=0)
pin.irq(lambda _: rises.append(pin()), Pin.IRQ_RISING)
for _ in range(6):
    pin.toggle()
    time.sleep_ms(1)
"""
    assert in_a_copy(lambda: evaluated(prompt, source, "rises")) == [1, 1, 1]


def test_a_more_urgent_interrupt_breaks_into_a_less_urgent_one_and_no_other_does(prompt):
    def runs_inside(priority):
        irq = prompt.pin_exception - 16
        source = f"""
address, shift = 0xE000E400 + {irq & ~3}, {8 * (irq & 3)}
machine.mem32[address] = machine.mem32[address] & ~(0xFF << shift) | {priority} << shift
seen = bytearray(2)
def on_pin(_): seen[0] = 1
def on_pio(_):
    pin(1)
    time.sleep_us(20)
    seen[1] = seen[0]
pin = Pin(5, Pin.OUT, value=0)
pin.irq(on_pin, Pin.IRQ_RISING, hard=True)
@rp2.asm_pio()
def once():
    irq(rel(0))
    pull()
sender = rp2.StateMachine(0, once)
sender.irq(on_pio, hard=True)
sender.active(1)
time.sleep_ms(1)
"""
        return in_a_copy(lambda: evaluated(prompt, source, "list(seen)"))

    assert (runs_inside(0x40), runs_inside(0xC0)) == ([1, 1], [1, 0])


def test_a_flash_write_is_seen_and_stalls_as_long_as_asked(prompt):
    def scenario():
        seen = []
        prompt.watch_flash(lambda: seen.append(prompt.filesystem()[50 * 4096 :][:4096].count(7)))
        write = "began = time.ticks_us()\nrp2.Flash().writeblocks(50, b'\\7' * 4096)"
        plain_us = evaluated(prompt, write, "time.ticks_us() - began")
        prompt.stall_flash(erase_us=45_000, program_us=400)
        stalled_us = evaluated(prompt, write, "time.ticks_us() - began")
        assert seen == 2 * list(range(0, 4097, 256))
        assert stalled_us - plain_us == pytest.approx(45_000 + 16 * 400, abs=200)

    in_a_copy(scenario)


def test_the_watchdog_resets_on_time_lets_go_of_the_pins_and_keeps_its_scratch(prompt):
    def scenario():
        edges_us = []
        prompt.watch(6, lambda _: edges_us.append(prompt.now_us))
        prompt.set_scratch(2, 0xC0FFEE)
        evaluated(prompt, "pin = Pin(6, Pin.OUT, value=0)\nmachine.WDT(timeout=50)\npin(1)")
        prompt.run_until(lambda: prompt.resets_us, 1e6, "reset")
        prompt.usb.send(b"\r")
        prompt.run_until(lambda: ">>> " in prompt.usb.text, 1e6, "prompt")
        assert edges_us[1] == prompt.resets_us[0] == pytest.approx(edges_us[0] + 50_000, abs=100)
        assert (len(prompt.resets_us), prompt.scratch(2), prompt.watchdog_is_on()) == (1, 0xC0FFEE, False)

    in_a_copy(scenario)


def test_each_copy_starts_from_its_parent_and_runs_the_same(prompt):
    def scenario():
        result = evaluated(prompt, "open('note', 'w').close()\nPin(7, Pin.OUT)", "time.ticks_us()")
        return result, prompt.now_us, prompt.read_memory(*RAM), prompt.read_memory(0x10000000, 0x110000)

    before = prompt.read_memory(*RAM)
    assert in_a_copy(scenario) == in_a_copy(lambda: (in_a_copy(scenario), scenario())[1])
    assert prompt.read_memory(*RAM) == before


RACING_CLOCKS = """
let ms = 0;
Date.now = performance.now = () => (ms += 1000);
process.hrtime = Object.assign(() => [Date.now() / 1000, 0], { bigint: () => BigInt(Date.now()) * 1000000n });
"""
BLINKING = """
import gc
pin = Pin(4, Pin.OUT)
timer = machine.Timer(period=1, tick_hz=7000, callback=lambda _: pin.toggle())
for _ in range(20):
    gc.collect()
    time.sleep_ms(1)
"""


def test_a_run_is_the_same_however_fast_this_computers_clocks_go(chip_name, tmp_path, monkeypatch):
    def run():
        chip, edges_us = at_the_prompt(chip_name), []
        chip.watch(4, lambda _: edges_us.append(chip.now_us))
        evaluated(chip, BLINKING)
        assert len(edges_us) > 100
        return edges_us, chip.now_us, chip.read_memory(*RAM)

    usual = run()
    (tmp_path / "clocks.js").write_text(RACING_CLOCKS)
    with monkeypatch.context() as patch:
        patch.setenv("NODE_OPTIONS", f"--require {json.dumps(str(tmp_path / 'clocks.js'))}")
        for clock in ("time", "monotonic", "perf_counter", "process_time"):
            patch.setattr(time, clock, count().__next__)
        assert run() == usual


def test_a_watcher_that_the_chip_does_not_wait_for_may_not_act_on_it(prompt):
    def scenario():
        prompt.watch(8, lambda high: prompt.drive(9, high), answers=True)
        assert evaluated(prompt, "echo = Pin(9, Pin.IN)\nPin(8, Pin.OUT, value=1)", "echo()") == 1
        prompt.watch(10, lambda high: prompt.drive(9, high))
        with pytest.raises(RuntimeError, match="answers=True"):
            evaluated(prompt, "Pin(10, Pin.OUT, value=1)")

    in_a_copy(scenario)
