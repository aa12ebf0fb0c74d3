"""Rules that fill the stack or the heap, on the chip."""

from itertools import pairwise

import pytest

from backbox.game.saved import Saved
from backbox_host.board.flashing import board_files, prepared
from backbox_host.board.flashing.setup_depth import MOST_CALLS
from backbox_host.emulator.remote import Remote
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import load_machine
from support.hand_played import game_file
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

RULES = """
import gc
depths, hoard = [0, 0], None
def setup(game):
    game.parts.set_live(True)
    def runaway():
        runaway()
    def linger(depth=1):
        # At the very end of the stack, it runs the deepest C code that a rule can: the filesystem and the collector.
        try:
            linger(depth + 1)
        except RuntimeError:
            if not depths[0]:
                depths[0] = depth
                for _ in range(3):
                    with open("names.txt") as file:
                        file.read(40)
                    gc.collect()
    def deepest_pulse(depth=1):
        try:
            deepest_pulse(depth + 1)
        except RuntimeError:
            game.pulse("knock")
            depths[1] = depth
    def leak():
        global hoard
        feed_the_watchdog = game.parts.saver.saved.keep_alive  # or it might come before the heap is full
        for size in (4000, 1):
            try:
                while True:
                    feed_the_watchdog()
                    hoard = hoard, bytearray(size)
            except MemoryError:
                pass
        while True:
            hoard = hoard, 0
    for switch, handler in (("k1", runaway), ("k2", linger), ("k3", deepest_pulse), ("k4", leak)):
        game.on(switch + ".hit", handler)
"""
PROBES = Remote("""
from backbox.board import stack
def report(machine):
    unwritten = 0
    while not stack._taken[0][unwritten]:
        unwritten += 1
    errors = [(fault.device, fault.detail) for fault in machine.bus.faults if fault.code == "rule_error"]
    return unwritten, __import__("rules").depths, errors
def take_the_scans_share(machine):
    stack._words[6] = stack._words[8]
    return True
""")
KEYS = "".join(f'k{n} = {{ input = "chain:{20 + n}", kind = "button" }}\n' for n in range(1, 5))
LEAST_CALLS = {
    "pico": [MOST_CALLS["pico"], 16],
    "pico2": [MOST_CALLS["pico2"], 95],
}  # as docs/reference/memory.md has them


@pytest.fixture(scope="module")
def wired(tmp_path_factory, chip_name):
    folder = tmp_path_factory.mktemp("deep")
    (folder / "deep.py").write_text(RULES)
    machine = game_file(("[coils]", KEYS + "[coils]"), extra='rules = "deep.py"', path=folder / "machine.toml")
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    wired.boot()
    return wired


def longest_gap_us(wired, key):
    """In the heartbeat, as the rule runs with the flippers, a kicker and a spinner at work."""
    start_us, beats = wired.chip.now_us, len(wired.heartbeat_us)
    wired.set_contact(key, True)
    for step in range(48):
        for switch in ("left", "right", "spin", "sling"):
            wired.contact_at(start_us + 1000 + 3100 * step, switch, step % 8 < 4)
    wired.chip.run_for(160_000)
    return max(b - a for a, b in pairwise([*wired.heartbeat_us[beats - 1 :], wired.chip.now_us]))


def test_a_runaway_recursion_is_a_rule_error_and_leaves_the_heartbeat_and_the_heap_alone(wired):
    def scenario():
        assert [longest_gap_us(wired, key) < 1000 for key in ("k1", "k2", "k3")] == [True] * 3
        unwritten, depths, faults = PROBES.ask(wired.chip, "report")
        print(unwritten, depths)
        assert faults == [["deep.py:7", "RuntimeError: maximum recursion depth exceeded"]]
        assert unwritten > 1000  # bytes of the stack's far end, beyond which the heap lies
        assert all(depth >= least for depth, least in zip(depths, LEAST_CALLS[wired.chip.name], strict=True))
        assert (len(wired.on_times_us("knock")), len(wired.on_times_us("left_coil")) > 3) == (1, True)

    in_a_copy(scenario)


def test_without_its_own_share_the_reflex_dies(wired):
    def scenario():
        PROBES.ask(wired.chip, "take_the_scans_share")
        assert longest_gap_us(wired, "k2") > 10_000

    in_a_copy(scenario)


def test_a_soft_reset_finds_micropython_as_it_was_and_boots_again(wired):
    def scenario():
        wired.chip.usb.send(b"\r\x03")
        wired.chip.run_until(lambda: ">>>" in wired.chip.usb.text, 1e6, "prompt")
        wired.chip.usb.send(b"\x04")
        wired.boot()
        assert longest_gap_us(wired, "k2") < 1000
        assert PROBES.ask(wired.chip, "report")[0] > 1000

    in_a_copy(scenario)


def test_a_rule_that_takes_all_of_the_heap_costs_no_saved_data(wired, tmp_path):
    def scenario():
        wired.set_contact("coin", True)
        wired.chip.run_for(60_000)
        wired.set_contact("k4", True)
        wired.chip.run_until(lambda: ">>>" in wired.chip.usb.text, 8e6, "end")
        assert "MemoryError" in wired.chip.usb.text
        return wired.chip.files()["saved/b"]

    (tmp_path / "b").write_bytes(in_a_copy(scenario))
    assert Saved(str(tmp_path)).data["credits"] == 1


LAYOUTS = """
import gc, random
from machine import mem8, mem32
from uctypes import addressof
from backbox.board import stack
top = mem32[mem32[0xE000ED08]]
end = top - mem32[stack._find_limit(top)] - 256
def scattered(up_to):
    most, share, pieces = random.choice((3000, 10_000, 40_000)), random.choice((0, 0.1, 0.5, 0.9, 1)), []
    gc.collect()
    at = 0
    while at + most + 10_000 < up_to:  # the lists need room too
        piece = bytearray(random.randint(1, most))
        at = max(at, addressof(piece) + len(piece))
        pieces.append(piece)
    return [piece for piece in pieces if random.random() < share]
def attempt(size):
    taken = stack._take_heaps_top(end, size)
    is_the_top = bool(stack._taken) and addressof(stack._taken.pop()) + taken == end
    print("took", 0 <= taken - size < 64, is_the_top, gc.isenabled(), addressof(bytearray(1)) < end - 100_000)
def free_the_top(size):
    # In the heap's own table, since a stale copy of its address could keep it from being collected.
    heap = stack._find_heap(end)
    for group in range((size + 79) // 64):
        mem8[mem32[heap - 12] + mem32[heap - 8] - 1 - group] = 0
random.seed(1)
for size in sorted((random.choice((6144, 20_480, random.randint(1, 30_000))) for _ in range(%d)), reverse=True):
    kept = scattered(end - size - random.choice((0, 50_000, 150_000)))
    attempt(size)
    free_the_top(size)
    kept = None
kept = [bytearray(500)]
while addressof(kept[-1]) < end - 5000:
    kept.append(bytearray(500))
kept = kept[-1]
attempt(6144)
"""


def test_the_heaps_top_is_taken_whatever_lies_below_it_and_is_left_if_it_is_in_use(chip_name):
    machine, layouts = load_machine("bench"), 24
    files = board_files(machine_files(machine), chip_name)
    files["main.py"] = prepared((LAYOUTS % layouts).encode(), chip_name)
    chip = powered_on(machine, files, chip=chip_name).chip
    chip.run_until(lambda: ">>>" in chip.usb.text, 9e6, "end")
    results = [line for line in chip.usb.text.splitlines() if line.startswith("took")]
    assert results == ["took True True True True"] * layouts + ["took False False True True"], chip.usb.text
