"""The game board's end of the dot-matrix display, judged on the wire, in a game with six live slides."""

from statistics import median
from types import SimpleNamespace

import pytest

from backbox.dmd import slots
from backbox.dmd.packets import seal
from backbox_host.emulator.remote import Remote
from backbox_host.machine.dmd.art_file import art_checksum
from support.display_bus import DisplayBus
from support.hand_played import game_file
from support.heap_machines import measured
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

DMD = '[dmd]\n[slides.clock]\nwidgets = [{ text = "{left}" }]\n'
OTHERS = '[display]\naddress = 0x27\n[segment_displays]\nfirst = { address = 0x70, shows = "player_1" }\n'
RULES = """
def setup(game):
    def add(mode):
        game.on("game.ball_started", mode.start)
        %s
    for number in range(%d):
        add(game.mode("m%%d" %% number, seconds=60))
"""
SLIDE = 'mode.slide("clock", left=lambda: mode.left_ms, words="SHOOT THE LEFT RAMP")'
PROBES = Remote("""
def faults(machine):
    return [fault.code for fault in machine.bus.faults]
def speak(machine):
    machine.screen.message("A MESSAGE OF SEVERAL PACKETS", 60000)
def crash(machine):
    raise KeyError
def stop_modes(machine):
    for mode in machine.game.rules.modes:
        mode.stop()
""")


def machine_in(folder, extra, modes=6, slide=SLIDE):
    (folder / "rules.py").write_text(RULES % (slide if extra else "", modes))
    return game_file(extra='free_play = true\nrules = "rules.py"\n' + extra, path=folder / "machine.toml")


def in_a_game(machine, chip_name):
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    chip, bus = wired.chip, DisplayBus(wired.chip, machine.board, segment_addresses=[0x70])
    art = art_checksum(machine) if machine.dmd else 0
    bus.start_dmd(art)
    bus.plug_in()
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    chip.run_for(650_000)
    wired.set_contact("start", True)
    chip.run_for(30_000)
    wired.set_contact("start", False)
    chip.run_until(lambda: wired.edges_us["serve"], 3e6, "first ball")
    chip.run_for(200_000)
    return SimpleNamespace(wired=wired, chip=chip, bus=bus, art=art, score=0)


@pytest.fixture(scope="module")
def rig(chip_name, tmp_path_factory):
    return in_a_game(machine_in(tmp_path_factory.mktemp("dmd"), DMD), chip_name)


def hit(rig):
    rig.score += 100
    rig.wired.set_contact("target", True)
    rig.wired.contact_at(rig.chip.now_us + 10_000, "target", False)


def score_ms(rig, delay_us):
    """From a target's contact to the last byte of its score."""
    rig.chip.run_for(delay_us)
    hit_us = rig.chip.now_us
    hit(rig)
    rig.chip.run_until(lambda: rig.bus.fields(slots.SCORES) == [str(rig.score)], 500_000, "score")
    return (rig.chip.now_us - hit_us) / 1000


def scores_ms(rig):
    times = [round(score_ms(rig, 41_300 + 3100 * at), 1) for at in range(12)]
    print("scores, ms:", sorted(times))
    return times


def wait_until_whole(rig):
    def is_whole():
        wanted = {slots.SCORES: [str(rig.score)], slots.PAGE: [slots.PLAY]}
        return len(rig.bus.slots) == slots.COUNT and all(rig.bus.fields(at) == wanted[at] for at in wanted)

    rig.chip.run_until(is_whole, 600_000, "every slot")


def reflexes_us(rig):
    """Of the flipper and of the kicker, each pressed at nine moments."""

    def answer_us(switch, coil, delay_us):
        rig.chip.run_for(rig.wired.next_scan_us() - rig.chip.now_us + delay_us)
        rig.wired.set_contact(switch, True)
        pressed_us = rig.chip.now_us
        rig.chip.run_until(lambda: rig.wired.is_on(coil), 10_000, coil)
        return rig.wired.edges_us[coil][-1] - pressed_us

    def both():
        return [
            in_a_copy(lambda pair=pair: answer_us(*pair, 250))
            for pair in (("left", "left_coil"), ("sling", "sling_coil"))
        ]

    def scenario():
        found = []
        for _ in range(9):
            rig.chip.run_for(11_000)
            found.append(both())
        return [sorted(round(each) for each in column) for column in zip(*found, strict=True)]

    return in_a_copy(scenario)


def test_a_score_goes_ahead_of_the_slides_which_stay_live(rig):
    def scenario():
        times = scores_ms(rig)
        top = {data for _, slot, data in rig.bus.arrivals if slot == slots.SLIDES + 5}
        return times, len(top), rig.bus.fields(slots.SLIDES)[3:], PROBES.ask(rig.chip, "faults")

    times, states, words, faults = in_a_copy(scenario)
    assert (states >= 4, "words=SHOOT THE LEFT RAMP" in words, faults) == (True, True, [])
    assert sorted(times)[-4] < 15, times  # the slowest meet a garbage collection
    if rig.chip.name == "pico" and sorted(times)[-2] < 50 <= max(times) < 75:  # docs/hardware/dmd.md admits it
        pytest.xfail(f"a game on a Pico was slow to send one score, which took {max(times):.0f} ms")
    assert max(times) < 50, times


@pytest.mark.slow
def test_flips_and_kicks_are_as_quick_as_with_no_display(rig, chip_name, tmp_path):
    without, with_dmd = reflexes_us(in_a_game(machine_in(tmp_path, ""), chip_name)), reflexes_us(rig)
    print("flips and kicks, us:", without, with_dmd)
    for before, after in zip(without, with_dmd, strict=True):
        assert (median(after) <= median(before) * 1.01 + 2, max(after) <= max(before) + 30) == (True, True)


@pytest.mark.slow
def test_one_that_is_unplugged_in_a_packet_is_a_fault_until_it_is_back_and_has_caught_up(rig):
    def scenario():
        rig.chip.run_until(rig.bus.is_in_a_packet, 200_000, "packet")
        rig.bus.receiver = None
        hit(rig)
        PROBES.order(rig.chip, "stop_modes")
        rig.chip.run_for(4_000_000)
        early = PROBES.ask(rig.chip, "faults")
        rig.chip.run_for(1_500_000)
        late = PROBES.ask(rig.chip, "faults")
        rig.bus.start_dmd(rig.art)
        wait_until_whole(rig)
        return early, late, PROBES.ask(rig.chip, "faults")

    assert in_a_copy(scenario) == ([], ["display_missing"], [])


def test_a_restart_that_fails_no_transfer_and_stuck_lines_are_got_over(rig):
    def scenario():
        rig.bus.start_dmd(rig.art)
        wait_until_whole(rig)
        rig.bus.hold_clock(True)
        hit(rig)
        rig.chip.run_for(150_000)
        rig.bus.hold_clock(False)
        rig.bus.hold_data(clocks=7)
        rig.chip.run_for(60_000)
        wait_until_whole(rig)
        return PROBES.ask(rig.chip, "faults")

    assert in_a_copy(scenario) == []


@pytest.mark.parametrize("lost", [5, 48])
def test_lost_bytes_and_lost_packets_are_sent_again(rig, lost):
    def scenario():
        PROBES.order(rig.chip, "stop_modes")
        rig.chip.run_for(150_000)
        rig.bus.bytes_to_lose = lost
        PROBES.order(rig.chip, "speak")
        rig.chip.run_until(lambda: rig.bus.fields(slots.MESSAGE), 700_000, "message")
        return rig.bus.bytes_to_lose, rig.bus.fields(slots.MESSAGE)

    assert in_a_copy(scenario) == (0, ["A MESSAGE OF SEVERAL PACKETS"])


def test_a_slow_one_still_gets_each_score_first(rig):
    def scenario():
        rig.bus.byte_us = 1000
        return max(score_ms(rig, 50_000) for _ in range(3)), PROBES.ask(rig.chip, "faults")

    slowest_ms, faults = in_a_copy(scenario)
    assert (slowest_ms < 60, faults) == (True, [])


def test_other_art_is_a_fault_and_another_version_is_sent_nothing(rig):
    def scenario():
        rig.bus.start_dmd(rig.art ^ 1 << 31)
        wait_until_whole(rig)
        of_art = PROBES.ask(rig.chip, "faults")
        rig.bus.start_dmd(rig.art)
        rig.bus.receiver.status[0] += 1
        seal(rig.bus.receiver.status)
        rig.chip.run_for(270_000)
        rig.bus.slots.clear()
        hit(rig)
        rig.chip.run_for(100_000)
        return of_art, PROBES.ask(rig.chip, "faults"), rig.bus.slots

    assert in_a_copy(scenario) == (["display_mismatch"], ["display_mismatch"], {})


def test_the_switch_test_has_its_grid_and_a_shutdown_its_reason(rig):
    def scenario():
        for button, letter in (("service", slots.MENU), ("start", slots.SWITCHES)):
            rig.wired.set_contact(button, True)
            rig.wired.contact_at(rig.chip.now_us + 30_000, button, False)
            rig.chip.run_until(lambda letter=letter: rig.bus.fields(slots.PAGE)[0] == letter, 1e6, button)
        rig.wired.set_contact("target", True)
        rig.chip.run_until(lambda: "#...O..." in rig.bus.fields(slots.GRID), 500_000, "grid")
        rig.wired.set_contact("service", True)
        rig.chip.run_until(lambda: rig.bus.fields(slots.PAGE) == [slots.PLAY], 500_000, "game")
        PROBES.order(rig.chip, "crash")
        rig.chip.run_until(lambda: "Traceback" in rig.chip.usb.text, 3e6, "end")
        return rig.bus.fields(slots.PAGE), rig.bus.fields(slots.SLIDES)

    assert in_a_copy(scenario) == ([slots.OUT_OF_ORDER, "EXCEPTION"], [])


def test_three_sorts_share_the_bus_and_one_that_is_missing_stops_no_other(tmp_path):
    rig = in_a_game(machine_in(tmp_path, DMD + OTHERS), "pico2")
    digits = rig.bus.segments[0x70]
    assert sorted(scores_ms(rig))[-4] < 20
    rig.chip.run_until(lambda: rig.bus.lines()[1].strip() == "1,200", 500_000, "LCD")
    rig.chip.run_until(lambda: [digits.rows(at) for at in range(6)] == [0, 0, 6, 0x5B, 0x3F, 0x3F], 500_000, "digits")
    rig.bus.receiver = None
    hit(rig)
    rig.chip.run_until(lambda: rig.bus.lines()[1].strip() == "1,300" and digits.rows(3) == 0x4F, 500_000, "both")
    rig.bus.unplug()
    rig.bus.start_dmd(rig.art)
    wait_until_whole(rig)
    assert rig.bus.violations == []


@pytest.mark.slow
def test_it_takes_at_most_8_kb_of_the_heap(chip_name, tmp_path):
    """But for slides on a Pico 2, whose code keeps its line numbers and its long names."""
    cases = (("", ""), (DMD, ""), (DMD, 'mode.slide("clock")'))
    without, bare, with_a_slide = (measured(machine_in(tmp_path, dmd, 1, slide), chip_name)[0] for dmd, slide in cases)
    print("bytes:", without - bare, without - with_a_slide)
    assert without - bare <= 8192
    assert without - with_a_slide <= {"pico": 8192, "pico2": 8704}[chip_name]
