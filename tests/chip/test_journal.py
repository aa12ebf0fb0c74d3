"""The journal on the chip: written with the coils live, at the flash's slowest, and read after a cut at any write."""

from itertools import groupby, pairwise

import pytest

from backbox.game.saved import Saved
from backbox_host.emulator import image
from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import parse_machine
from support.hand_played import game_file
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

SLOWEST_US = 3000
MACHINE = parse_machine("""
[switches]
pwm_button = { input = "gpio:2", kind = "button" }
dual_button = { input = "gpio:3", kind = "button" }
spinner = { input = "chain:0", kind = "spinner" }
bumper = { input = "chain:1", kind = "kicker" }
[coils]
pwm = { output = "gpio:10", pulse_ms = 20, hold_duty = 0.1 }
power = { output = "gpio:11", pulse_ms = 20 }
solid = { output = "chain:0", hold_duty = 1 }
pop = { output = "chain:1", pulse_ms = 10 }
[flippers]
single = { button = "pwm_button", coil = "pwm" }
dual = { button = "dual_button", coil = "power", hold_coil = "solid" }
[kickers]
kicker = { switch = "bumper", coil = "pop" }
""")
PROBES = Remote("""
from backbox.board import interrupts
def write(machine):
    machine.saver.saved.journal.add({"seed": 1})
def write_twice(machine):
    write(machine)
    write(machine)
def never_excuse(machine):
    interrupts.expect_a_pause = id
    return True
def report(machine):
    return list(machine.switches.hits), [fault.code for fault in machine.bus.faults]
""")


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=PROBES)
    wired.boot()
    wired.writes_us = []
    wired.chip.watch_flash(lambda: wired.writes_us.append(wired.chip.now_us))
    wired.chip.stall_flash(400_000, SLOWEST_US)
    return wired


def write_while_held(wired):
    chip = wired.chip
    for button in ("pwm_button", "dual_button"):
        wired.set_contact(button, True)
    for spin in range(150):
        wired.contact_at(chip.now_us + 5000 * spin + 100, "spinner", True)
        wired.contact_at(chip.now_us + 5000 * spin + 2600, "spinner", False)
    for hit in range(6):
        wired.contact_at(chip.now_us + 130_700 * hit + 100, "bumper", True)
        wired.contact_at(chip.now_us + 130_700 * hit + 20_000, "bumper", False)
    for _ in range(40):
        PROBES.order(chip, "write")
        chip.run_for(20_300)


def test_a_write_drops_no_flipper_stretches_no_pulse_and_loses_no_switch(wired):
    def scenario():
        write_while_held(wired)
        assert len(wired.writes_us) > 30
        assert (wired.is_on("solid"), len(wired.on_times_us("solid"))) == (True, 1)
        assert max(end - start for start, end in wired.on_times_us("power")) <= 20_100
        pops = [end - start for start, end in wired.on_times_us("pop")]
        assert (len(pops), min(pops) > 6400, max(pops) < 10_200) == (6, True, True)
        holds = wired.on_times_us("pwm")[1:]
        assert max(end - start for start, end in holds) < 900
        assert max(later[0] - earlier[1] for earlier, later in pairwise(holds)) < 5500
        assert max(b - a for a, b in pairwise(wired.heartbeat_us[-1500:])) < 5500
        assert PROBES.ask(wired.chip, "report") == [[1, 1, 150, 6], []]

    in_a_copy(scenario)


def test_a_write_that_is_not_expected_drops_them(wired):
    def scenario():
        PROBES.ask(wired.chip, "never_excuse")
        write_while_held(wired)
        assert not wired.is_on("solid")

    in_a_copy(scenario)


def test_a_press_during_a_write_flips_when_it_ends(wired):
    def first_write_us():
        PROBES.order(wired.chip, "write")
        wired.chip.run_until(lambda: wired.writes_us, 200_000, "write")
        wired.chip.run_for(5000)
        return max(pairwise(wired.heartbeat_us[-30:]), key=lambda beats: beats[1] - beats[0])[0]

    def scenario(pressed_us):
        wired.contact_at(pressed_us, "dual_button", True)
        first_write_us()
        wired.chip.run_for(40_000)
        ((start, end),) = wired.on_times_us("power")
        assert 16_000 < end - start < 20_600
        assert wired.is_on("solid")
        return start - pressed_us

    last_scan_us = in_a_copy(first_write_us)
    delays = [in_a_copy(lambda after=after: scenario(last_scan_us + after)) for after in range(0, 4000, 150)]
    print(round(max(delays)))
    assert SLOWEST_US - 300 < max(delays) < SLOWEST_US + 200  # the flash's own time, and the call to it


def test_a_write_that_waits_for_its_moment_leaves_the_interrupts_on(wired):
    def second_write_us():
        PROBES.order(wired.chip, "write_twice")
        wired.chip.run_until(lambda: len(wired.writes_us) > 1, 200_000, "second write")
        return wired.writes_us[1]

    def scenario():
        steps = wired.chip.follow(written_us - 1200, written_us)
        second_write_us()
        stretches = [list(run) for is_off, run in groupby(steps, lambda step: step.interrupts_off) if is_off]
        return [run[-1].time_us - run[0].time_us for run in stretches]

    written_us = in_a_copy(second_write_us)
    *waiting_us, writing_us = in_a_copy(scenario)
    assert (max(waiting_us, default=0) < 2, writing_us > 2) == (True, True), waiting_us


def data_in(filesystem, folder):
    folder.mkdir()
    for name, content in image.unpack(filesystem).items():
        if name.startswith("saved/"):
            (folder / name[6:]).write_bytes(content)
    return Saved(str(folder))


def test_coins_and_a_quick_start_outlive_a_cut_at_any_write_and_a_real_boot(chip_name, tmp_path):
    machine = game_file()
    wired = powered_on(machine, tidy=False, chip=chip_name)
    chip, images = wired.chip, []
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    chip.stall_flash(45_000, 400)
    chip.watch_flash(lambda: images.append(chip.filesystem()))

    def hit(*switches):
        for switch in switches:
            for closed in (True, False):
                wired.set_contact(switch, closed)
                chip.run_for(50_000)

    hit("coin", "coin")
    chip.run_for(1_700_000)  # a whole save
    hit("coin", "coin", "start", "coin")
    chip.run_for(800_000)
    cut = [data_in(each, tmp_path / str(number)) for number, each in enumerate(images)]
    money = [(saved.data["credits"], saved.data["audits"].get("coins", 0)) for saved in cut]
    assert list(dict.fromkeys(money)) == [(1, 1), (2, 2), (3, 3), (4, 4), (3, 4), (4, 5)]
    assert ({saved.problem for saved in cut}, len(cut) > 25, list(cut[-1].heat)) == ({""}, True, ["32"])

    wired = powered_on(machine, chip.files(), chip=chip_name)
    chip = wired.chip
    wired.boot()
    hit("coin")
    assert data_in(chip.filesystem(), tmp_path / "after").data["credits"] == 5
