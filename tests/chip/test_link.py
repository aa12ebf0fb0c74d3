"""The link and a switch matrix on the chip."""

import random
import subprocess
import sys
from statistics import median

import pytest

from backbox.link import frames
from backbox.reflex.header import SCAN_US
from backbox_host import replay
from backbox_host.board.link import Board
from backbox_host.emulator.server import ChipServer
from backbox_host.traces import TraceWriter
from support.on_chip import in_a_copy, powered_on
from support.sample_machines import matrix_bench

pytestmark = pytest.mark.chip

MACHINE = matrix_bench()


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, tidy=False, chip=chip_name)
    wired.boot()
    return wired


def play(wired, rounds):
    """Flips, spins and hits, with a bounce on each closure. Returns the times of the left button's presses."""
    rng, presses = random.Random(1), []
    for round_ in range(rounds):
        start_us = wired.chip.now_us + 1000 + 80_000 * round_ + rng.uniform(0, 500)
        presses.append(start_us)
        for after_ms, switch, length_ms in (
            (0, "left_button", 45),
            (26, "left_eos", 25),
            (5, "sling_switch", 20),
            (10.3, "lane_a", 9),
            (20.1, "spinner_switch", 4),
            (30, "right_button", 20),
        ):
            for offset_ms, closed in ((0, True), (1.1, False), (1.3, True), (length_ms, False)):
                wired.contact_at(start_us + 1000 * (after_ms + offset_ms), switch, closed)
    return presses


def test_a_recording_replays_to_the_boards_own_counts_and_coil_edges(wired, tmp_path):
    def record(url):
        with Board(url) as board, (tmp_path / "t.csv").open("w") as file:
            assert board.machine == MACHINE
            writer, names = TraceWriter(file), list(MACHINE.switches)
            connected.append(True)
            while board.now_us < 1_400_000:
                for time_us, switch, closed in board.edges():
                    writer.write(time_us, names[switch], closed)
                    if names[switch] == "left_button" and closed and time_us - heard[-1] > 40_000:
                        heard.append(time_us)
            return board.state()["hits"], board.dropped

    def start_when_connected():
        if connected:
            pressed.extend(play(wired, 4))
        else:
            wired.chip.at(wired.chip.now_us + 1000, start_when_connected)

    def scenario():
        start_when_connected()
        return ChipServer(wired.chip).serve(record), wired.edges_us, offsets()

    def offsets():
        return [true_us - heard_us for true_us, heard_us in zip(pressed, heard[1:], strict=True)]

    connected, pressed, heard = [], [], [0]
    (hits, dropped), edges_us, offsets_us = in_a_copy(scenario)
    result = replay(tmp_path / "t.csv", MACHINE)
    assert (hits, dropped, hits["lane_a"]) == ({name: row["hits"] for name, row in result["switches"].items()}, 0, 4)
    # The two clocks are lined up by the presses. A coil's edge would bring the time that its scan takes with it.
    assert max(offsets_us) - min(offsets_us) <= SCAN_US
    offset_us = (max(offsets_us) + min(offsets_us)) / 2
    for coil, row in result["coils"].items():
        replayed_us = [1000 * time_ms + offset_us for times in row["on"] for time_ms in times]
        assert edges_us[coil] == pytest.approx(replayed_us, abs=SCAN_US)
        assert len(replayed_us) == 8


def test_a_host_that_sends_noise_or_stops_reading_changes_no_pulse(wired):
    def run(misbehave):
        def scenario():
            misbehave(wired.chip.usb)
            presses = play(wired, 6)
            wired.chip.run_for(650_000)  # longer than a blocked write would take to shut the machine down
            assert wired.heartbeat_us[-1] > wired.chip.now_us - 1000
            return wired.edges_us, [
                on - press for on, press in zip(wired.edges_us["left_power"][::2], presses, strict=True)
            ]

        return in_a_copy(scenario)

    def noise(usb):
        data = random.Random(2).randbytes(20_000)
        assert data.count(3) > 50
        usb.send(data)

    def stop_reading(usb):
        usb.stop_reading()
        usb.send(frames.encode({"do": "machine", "at": 0}) * 100)

    calm, _ = run(lambda _: None)
    for misbehave in (noise, stop_reading):
        edges_us, delays_us = run(misbehave)
        for coil, times_us in calm.items():
            assert edges_us[coil] == pytest.approx(times_us, abs=60)
        print(misbehave.__name__, median(delays_us), max(delays_us))
        assert median(delays_us) <= 20
        assert max(delays_us) <= 30


def test_mpremote_still_works(wired):
    def mpremote(url):
        command = [sys.executable, "-m", "mpremote", "connect", url, "resume", "exec", "print(6 * 7)"]
        return subprocess.run(command, capture_output=True, text=True, timeout=120).stdout

    assert in_a_copy(lambda: ChipServer(wired.chip).serve(mpremote)).strip() == "42"


def test_a_grounded_row_fires_no_coil(wired):
    def scenario():
        for column in range(8):
            wired.inputs.set_level("matrix", 8 * column + 2, False)
        wired.chip.run_for(30_000)
        assert not any(wired.edges_us.values())
        wired.chip.usb.send(frames.encode({"do": "state"}))
        asked_us = wired.chip.now_us
        wired.chip.run_until(lambda: b"\n" in wired.chip.usb.received, 300_000, "first answer")  # it loads the link
        print("first answer after", wired.chip.now_us - asked_us, "us")
        decoder = frames.Decoder(2000)
        return [answer["faults"] for byte in wired.chip.usb.received if (answer := decoder.take(byte))]

    assert in_a_copy(scenario)[0][0][:2] == ["shorted_line", "matrix row 2"]


def test_the_black_box_holds_the_edges_before_a_fault(wired):
    def fetch(url):
        with Board(url) as board:
            return board.black_box()

    def scenario():
        play(wired, 1)
        wired.chip.run_for(100_000)
        for column in range(8):
            wired.inputs.set_level("matrix", 8 * column + 2, False)
        wired.chip.run_for(30_000)
        return ChipServer(wired.chip).serve(fetch)

    button = list(MACHINE.switches).index("left_button")
    edges = [(time_us, closed) for time_us, switch, closed in in_a_copy(scenario) if switch == button]
    assert (edges[0][1], edges[1][1], edges[-1][1]) == (False, True, False)
    assert edges[-1][0] - edges[1][0] == pytest.approx(45_000, abs=SCAN_US)
