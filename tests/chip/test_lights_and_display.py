"""The LEDs and the display, judged at the pins, with 200 LEDs animating throughout."""

from statistics import median
from types import SimpleNamespace

import pytest

from backbox_host.emulator.lcd import Lcd
from backbox_host.emulator.led_strip import LedStrip
from backbox_host.emulator.remote import Remote
from support.on_chip import in_a_copy, powered_on
from support.sample_machines import bench

pytestmark = pytest.mark.chip

MACHINE = bench(
    extra="""
[lights]
strip = { led = 0, count = 200 }
first = { led = 0, colour = "orange" }
last = { led = 199 }
[display]
address = 0x3F
"""
)
PAGE = ["PLAYER 1   1,234,560", "a line that is cut o", "caf? ? 5", ""]
OTHER_PAGE = ["PLAYER 1   1,234,570", "", "x", "BALL 2"]

PROBES = Remote("""
import gc
from backbox.core import lights, shows
from backbox.game.show_steps import encode
PAGES = (
    ("PLAYER 1   1,234,560", "a line that is cut off here", "caf\\u00e9 \\u20ac 5", ""),
    ("PLAYER 1   1,234,570", "", "x", "BALL 2"),
)
page = allocated = 0
def animate(machine):
    machine.lights.set(0, lights.RAINBOW)
    machine.lights.set(1)
    words = encode(machine.lights.span, [(30, {2: 0x123456}, 0), (30, {2: 0xFEDCBA}, 0)])
    shows.Show(shows.Shows(machine.bus, machine.lights), words).play(0)
    machine.screen.show(lambda: PAGES[page])
    return True
def turn_page(machine):
    global page
    page = 1 - page
    machine.screen.changed = True
def note_heap(machine):
    global allocated
    allocated = gc.mem_alloc()
def heap_growth(machine):
    return gc.mem_alloc() - allocated
""")


@pytest.fixture(scope="module")
def rig(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=PROBES)
    chip = wired.chip
    strip, lcd = LedStrip(chip, MACHINE.board.leds), Lcd(chip, MACHINE.board, 0x3F)
    wired.boot()
    PROBES.ask(chip, "animate")
    chip.run_for(40_000)
    PROBES.order(chip, "note_heap")
    chip.run_for(25_000)
    return SimpleNamespace(wired=wired, chip=chip, strip=strip, lcd=lcd)


def wait_for(rig, page):
    rig.chip.run_until(lambda: rig.lcd.lines() == page, 800_000, f"page {page}")


def flip_us(rig):
    """How long the left flipper takes to answer, pressed now."""
    rig.wired.set_contact("left_button", True)
    pressed_us = rig.chip.now_us
    rig.chip.run_until(lambda: rig.wired.is_on("left_power"), 5000, "flip")
    return rig.wired.edges_us["left_power"][-1] - pressed_us


def test_the_strip_gets_its_colours_in_the_datasheets_times(rig):
    def scenario():
        before = len(rig.strip.frames)
        rig.chip.run_for(260_000)  # a few frames could all fall on the same one of the show's two steps
        return rig.strip.frames[before:], rig.strip.violations

    frames, violations = in_a_copy(scenario)
    assert violations[:5] == []
    assert len(frames) >= 3
    assert {(len(frame), frame[0]) for frame in frames} == {(200, 0xFF5000)}
    assert {frame[199] for frame in frames} == {0x123456, 0xFEDCBA}
    assert len({frame[100] for frame in frames}) == len(frames)
    assert {sum(colour.to_bytes(3, "big")) for frame in frames for colour in frame[1:199]} == {255}


def test_a_display_can_be_missing_late_and_replugged_with_nothing_allocated(rig):
    def scenario():
        rig.chip.run_for(280_000)
        rig.lcd.plug_in()
        wait_for(rig, PAGE)
        PROBES.order(rig.chip, "turn_page")
        wait_for(rig, OTHER_PAGE)
        rig.chip.run_for(10_000)
        rig.lcd.plug_in()  # a loss of power too short for any transfer to fail
        wait_for(rig, OTHER_PAGE)
        return PROBES.ask(rig.chip, "heap_growth"), rig.lcd.violations, rig.strip.violations[:5]

    assert in_a_copy(scenario) == (0, [], [])


def test_stuck_lines_stall_nothing_and_the_display_comes_back(rig):
    def scenario():
        rig.lcd.plug_in()
        rig.lcd.hold_clock(True)
        before = len(rig.strip.frames)
        rig.chip.run_for(300_000)
        frames = len(rig.strip.frames) - before
        rig.lcd.hold_clock(False)
        rig.lcd.hold_data(clocks=7)
        wait_for(rig, PAGE)
        return frames >= 9, PROBES.ask(rig.chip, "heap_growth"), rig.lcd.violations

    assert in_a_copy(scenario) == (True, 0, [])


def test_a_flip_is_as_quick_during_a_frame_as_between_frames(rig):
    def flip_after(delay_us):
        before = len(rig.strip.frames)
        rig.chip.run_until(lambda: len(rig.strip.frames) > before, 50_000, "frame")
        rig.chip.run_for(delay_us)
        return flip_us(rig)

    delays_us = (2000, 18_300, 20_600, 22_900, 24_200, 26_100, 28_400)
    between, *others = latencies = [in_a_copy(lambda delay=delay: flip_after(delay)) for delay in delays_us]
    assert median(others) < min(60, between + 10)
    assert max(latencies) < 200
