"""Both matrices on the matrix board, beside sound and current sensing.

A Pico has no room for all of that, so it goes without the game and the sound. `classic` plays with both on one.
"""

from bisect import bisect
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from backbox_host.emulator.lamps import Lamps
from backbox_host.emulator.lcd import Lcd
from backbox_host.emulator.remote import Remote
from backbox_host.emulator.sound_boards import WavTrigger
from backbox_host.machine.main_board import MATRIX_COLUMN_US, MATRIX_SETTLE_US
from backbox_host.machine.reader import load_machine
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

MACHINE = load_machine(Path(__file__).parents[1] / "cases/rebuilt.toml")
FITTING = {"pico2": MACHINE, "pico": replace(MACHINE, game=None, ball_devices={}, flippers={}, sounds={})}
PINS = MACHINE.board
AT_REST = {"outhole", "target_35"}
PROBES = Remote("""
def active(machine):
    return [at for at in range(len(machine.reflex.places)) if machine.reflex.is_active(at)]
def faults(machine):
    return [fault.code for fault in machine.bus.faults]
def light_two(machine):
    if machine.game:
        machine.game._attract.stop()
    machine.lights.set_all(0)
    for light in (0, 15):
        machine.lights.set(light, 1, None)
    return True
""")


@pytest.fixture(scope="module")
def rig(chip_name):
    wired = powered_on(FITTING[chip_name], chip=chip_name, remote=PROBES)
    chip = wired.chip
    lcd = Lcd(chip, PINS, 0x27)
    lcd.straps = 0
    lcd.plug_in()
    rig = SimpleNamespace(wired=wired, chip=chip, lamps=Lamps(chip, MACHINE), sound=WavTrigger(chip, PINS.sound_tx))
    for name in AT_REST:
        wired.set_contact(name, True)
    wired.boot(6e6)
    return rig


def active(chip):
    return {list(MACHINE.switches)[at] for at in PROBES.ask(chip, "active")}


def edges_us(chip, pins, for_us):
    """For each pin, the times at which it fell, and those at which it rose."""
    found = [([], []) for _ in pins]
    for pin, times in zip(pins, found, strict=True):
        chip.watch(pin, lambda high, times=times: times[high].append(chip.now_us))
    chip.run_for(for_us)
    return found


def test_every_switch_is_read_in_its_own_place(rig):
    """Each round closes those with one bit set in their number, so no two switches have the same history."""

    def scenario():
        names = [name for name, row in MACHINE.switches.items() if row.input.bus != "gpio"]
        names.remove("start_button")
        assert active(rig.chip) == AT_REST
        for bit in range(len(names).bit_length()):
            closed = {name for number, name in enumerate(names, 1) if number >> bit & 1}
            for name in names:
                rig.wired.set_contact(name, name in closed)
                rig.chip.run_for(1500)  # a whole line that closed at once would be taken for a short
            rig.chip.run_for(150_000)
            assert active(rig.chip) == closed

    in_a_copy(scenario)


def test_it_has_sound_and_sensing_and_a_matrix_switch_kicks_within_2_ms(rig):
    def scenario():
        wired, chip = rig.wired, rig.chip
        chip.run_for(1_000_000)
        if wired.machine.game:
            wired.set_contact("start_button", True)
            chip.run_until(lambda: wired.is_on("outhole_kick"), 2e6, "ball")
            wired.set_contact("outhole", False)
            chip.run_until(lambda: rig.sound.started == [1], 3e6, "sound")
        wired.set_contact("sling", True)
        chip.run_until(lambda: wired.is_on("sling_coil"), 2000, "kick")
        wired.set_contact("sling", False)
        chip.run_for(200_000)
        assert (rig.sound.violations, PROBES.ask(chip, "faults")) == ([], [])
        wired.sensor.short_driver("coil_23")
        chip.run_until(lambda: chip.now_us - wired.heartbeat_us[-1] > 5000, 26_000, "stop")

    in_a_copy(scenario)


def test_each_column_is_on_for_as_long_as_the_board_is_designed_for(rig):
    def scenario():
        rig.chip.run_to(rig.wired.next_scan_us())
        (_, loads), clock = edges_us(rig.chip, (PINS.in_load, PINS.in_clock), 1000)
        loads = loads[-9:]
        on_us = [after - before for before, after in pairwise(loads)]
        print("columns", on_us)
        assert MATRIX_SETTLE_US <= min(on_us) <= max(on_us) <= MATRIX_COLUMN_US
        assert min(abs(edge - load) for edge in clock[0] + clock[1] for load in loads) > 0.19

    in_a_copy(scenario)


def test_lamp_columns_have_a_dark_gap_and_the_chain_has_slow_pulses(rig):
    def scenario():
        PROBES.ask(rig.chip, "light_two")
        rig.chip.run_for(60_000)
        latch, clock, data = edges_us(rig.chip, (PINS.lamp_latch, PINS.lamp_clock, PINS.lamp_data), 40_000)
        assert rig.lamps.lit() == {"lamp_00", "lamp_17"}
        gaps_us = [after[0] - before[1] for before, after in pairwise(rig.lamps.columns_us[-20:])]
        latch_us, clock_us = (
            min(fall - rises[bisect(rises, fall) - 1] for fall in falls if fall > rises[0])
            for falls, rises in (latch, clock)
        )
        set_up_us = min(clock[1][bisect(clock[1], edge)] - edge for edge in data[1])
        print("gaps", min(gaps_us), max(gaps_us), "latch", latch_us, "clock", clock_us, "set-up", set_up_us)
        assert 50 <= min(gaps_us) <= max(gaps_us) <= 100
        assert (latch_us >= 1, clock_us >= 0.1, set_up_us >= 0.1) == (True, True, True)

    in_a_copy(scenario)
