"""The drivers for lamps, segment displays and both sound boards, judged by decoders on their pins."""

from dataclasses import replace
from statistics import median
from types import SimpleNamespace

import pytest

from backbox_host.emulator.ht16k33 import Ht16k33, Ht16k33s
from backbox_host.emulator.lamps import Lamps
from backbox_host.emulator.remote import Remote
from backbox_host.emulator.sound_boards import DfPlayer, WavTrigger
from backbox_host.machine.kinds.segment_displays import SegmentDisplay
from support.on_chip import in_a_copy, powered_on
from support.segment_reader import read
from support.three_eras import eras_file

pytestmark = pytest.mark.chip

MACHINE = eras_file(
    extra='[sounds.soft]\ntrack = 9\nms = 150\nvolume = 0.25\n[sounds.murmur]\npool = ["soft"]\norder = "shuffled"\n'
)
DISPLAYS = MACHINE.devices(SegmentDisplay)
PROBES = Remote("""
import gc
allocated = 0
is_busy = False
def each_pass(machine):
    if is_busy and machine.bus.now & 0x30 == 0:
        machine.game.rules.sound("ding")
        machine.game.play.player.points += 1230
        machine.screen.changed = True
def stage(machine):
    rules = machine.game.rules
    machine.game._attract.stop()
    machine.screen.changed = True
    machine.set_live(True)
    machine.lights.set_all(0)
    for name in ("far", "middle"):
        rules.light(name)
    machine.game.play.add_player(False)
    machine.game.play.players[0].points, machine.game.play.players[1].points = 91234560, 7890
    machine.game.saved.data["credits"] = 12
    rules.sound("theme")
    return True
def shout(machine):
    machine.game.rules.sound("shout")
    return True
def burst(machine):
    for _ in range(30):
        machine.game.rules.sound("ding")
    return True
def murmur(machine):
    machine.game.rules.sound("murmur")
    return True
def get_busy(machine):
    global is_busy
    is_busy = True
    machine.lights.set_all(3)
def note_heap(machine):
    global allocated
    allocated = gc.mem_alloc()
def heap_growth(machine):
    return gc.mem_alloc() - allocated
def fail(machine):
    raise ValueError
""")


def booted(chip_name, machine, board):
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    chip = wired.chip
    bus = Ht16k33s(chip, machine.board, [0x70, 0x71])  # the third is missing
    rig = SimpleNamespace(wired=wired, chip=chip, bus=bus, lamps=Lamps(chip, machine))
    rig.board = board(chip, machine.board.sound_tx)
    wired.boot()
    PROBES.ask(chip, "stage")
    chip.run_until(lambda: rig.board.looping, 2_500_000, "music")
    chip.run_for(2_500_000)  # adding a player is counted and saved, which allocates and holds up sounds
    return rig


@pytest.fixture(scope="module")
def rig(chip_name):
    return booted(chip_name, MACHINE, WavTrigger)


def test_lamps_are_lit_with_one_column_at_a_time_and_stay_so_with_the_door_open(rig):
    def scenario():
        rig.wired.set_contact("door", True)
        rig.chip.run_for(20_000)
        first = len(rig.lamps.columns_us)
        rig.chip.run_for(60_000)
        assert rig.lamps.lit() == {"far", "middle", "string"}
        lengths_us = [end - start for start, end in rig.lamps.columns_us[first:-1]]
        assert (rig.lamps.most_columns, lengths_us) == (1, pytest.approx([2000] * len(lengths_us), abs=300))
        assert len(lengths_us) > 25
        assert not any(map(rig.wired.is_on, MACHINE.coils))
        assert rig.wired.heartbeat_us[-1] < rig.chip.now_us - 60_000

    assert rig.wired.is_on("gi_coil")
    in_a_copy(scenario)


def test_displays_show_the_scores_and_a_late_one_comes_up_with_nothing_allocated(rig):
    def scenario():
        PROBES.order(rig.chip, "note_heap")
        rig.bus.plugged_in[0x77] = Ht16k33()
        rig.chip.run_until(lambda: read(rig.bus, DISPLAYS["credits"]) == "12  ", 1_400_000, "credits")
        return PROBES.ask(rig.chip, "heap_growth")

    assert [read(rig.bus, DISPLAYS[name]) for name in ("first", "second")] == ["91234?", "    7890"]  # a K
    assert [rig.bus.plugged_in[address].brightness for address in (0x70, 0x71)] == [15, 3]
    assert in_a_copy(scenario) == 0


def test_a_wav_trigger_loops_ducks_keeps_no_backlog_and_stops_at_a_shutdown(rig):
    def scenario():
        board = rig.board
        assert (board.playing, board.looping, board.volume, board.gains_db) == ([300], {300}, -12, {300: 0})
        PROBES.order(rig.chip, "shout")
        rig.chip.run_for(60_000)
        assert (board.playing, board.gains_db) == ([300, 4], {300: -12, 4: 0})
        PROBES.order(rig.chip, "burst")
        rig.chip.run_for(320_000)
        assert (board.started, board.gains_db) == ([300, 4, 3], {300: 0, 4: 0, 3: 0})
        PROBES.order(rig.chip, "murmur")
        rig.chip.run_for(60_000)
        assert (board.started[-1], board.gains_db[9]) == (9, -12)
        PROBES.order(rig.chip, "fail")
        rig.chip.run_until(lambda: not board.looping, 500_000, "silence")
        assert board.violations == []

    in_a_copy(scenario)


def test_a_flip_is_as_quick_with_all_of_them_busy(rig):
    def scenario():
        PROBES.order(rig.chip, "get_busy")
        rig.chip.run_for(30_000)
        latencies_us = []
        for press in range(12):
            button, coil = (("left", "left_coil"), ("right", "right_coil"))[press % 2]
            rig.wired.contact_at(at_us := rig.wired.next_scan_us() + 1000 + 167 * press, button, True)
            rig.wired.contact_at(at_us + 3000, button, False)
            rig.chip.run_for(20_000)
            latencies_us.append(next(edge for edge in rig.wired.edges_us[coil] if edge > at_us) - at_us)
        rig.wired.contact_at(at_us := rig.wired.next_scan_us() + 10, "sling", True)
        rig.chip.run_for(3000)
        return latencies_us, rig.wired.edges_us["sling_coil"][0] - at_us, len(rig.board.started)

    latencies_us, kicker_us, sounds = in_a_copy(scenario)
    print(latencies_us, kicker_us)
    assert (median(latencies_us) < 20, max(latencies_us) < 30, kicker_us < 1500, sounds > 4) == (True,) * 4


def test_a_dfplayer_plays_effects_as_adverts_over_its_music(chip_name):
    rig = booted(chip_name, replace(MACHINE, sound_board=replace(MACHINE.sound_board, kind="dfplayer")), DfPlayer)
    PROBES.ask(rig.chip, "burst")
    rig.chip.run_for(60_000)
    PROBES.ask(rig.chip, "shout")
    rig.chip.run_for(40_000)
    PROBES.ask(rig.chip, "burst")  # which matters less, and so is not heard
    rig.chip.run_for(200_000)
    board = rig.board
    assert (board.started, board.looping, board.volume, board.violations) == ([300, 3, 4], {300}, 21, [])
    rig.chip.run_for(200_000)
    PROBES.ask(rig.chip, "murmur")
    rig.chip.run_until(lambda: board.started[-1] == 9, 200_000, "the quiet effect")
    assert board.volume == 12
    rig.chip.run_until(lambda: board.volume == 21, 400_000, "the music's own volume")
    assert board.violations == []
