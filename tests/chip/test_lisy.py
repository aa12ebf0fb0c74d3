"""MPF's start-up on the chip, and the way back to `backbox flash`.

MPF gives a reset 500 ms of real time, which the emulator cannot be relied on to meet. So real MPF starts up against the
simulator, and the chip is given the bytes that it sent, and must give the same replies.
"""

import time
from dataclasses import replace
from itertools import groupby

import pytest

from backbox.link.shared_line import SharedLine
from backbox_host.board.flashing import board_files
from backbox_host.board.link.simulator_server import served
from backbox_host.cli import main
from backbox_host.emulator.server import ChipServer
from backbox_host.machine.compiler import machine_files
from backbox_host.simulation.playfield.simulation import Simulation
from support.on_chip import powered_on
from support.real_mpf import running_mpf
from support.sample_machines import bench

pytestmark = pytest.mark.chip

MACHINE = replace(bench(extra="[table]\nplunger = { at = [400, 900] }"), mode="lisy")


@pytest.fixture
def start_up(tmp_path, monkeypatch):
    """What MPF sent, each part with its reply, up to the end of the left flipper's two rules."""
    talk, sent, take = [], bytearray(), SharedLine.take

    def overhear(line, byte):
        sent.append(byte)
        if reply := take(line, byte):
            talk.append((bytes(sent), reply))
            sent.clear()
        return reply

    monkeypatch.setattr(SharedLine, "take", overhear)
    live = "flippers: {left: {enable_events: machine_reset_phase_3}}\n"
    with served(Simulation(MACHINE, games=0)) as url, running_mpf(tmp_path, MACHINE, url, live) as (_, log):
        deadline = time.monotonic() + 120
        while "'reset_complete'" not in log() or not any(b"<\x01" in part for part, _ in talk):
            assert time.monotonic() < deadline, log()
            time.sleep(0.05)
    return [exchange for exchange, _ in groupby(talk)]


@pytest.fixture
def wired(start_up, chip_name):
    """A chip that has just answered all of MPF's start-up."""
    wired = powered_on(
        MACHINE, board_files(machine_files(MACHINE), chip_name) | {"saved/a": b"precious"}, tidy=False, chip=chip_name
    )
    chip = wired.chip
    chip.run_for(300_000)
    chip.usb.send(b"ddd")  # resets, from an MPF that was started first
    chip.run_until(chip.watchdog_is_on, 3e6, "main loop")
    assert wired.heartbeat_us == []
    chip.run_for(260_000)
    assert chip.usb.received == b"\0"
    assert any(part == b"\x03" for part, _ in start_up)  # which is Ctrl-C to MicroPython
    for part, reply in [*start_up, (b"e", b"\0")]:
        chip.usb.received.clear()
        chip.usb.send(part)
        chip.run_until(lambda reply=reply: len(chip.usb.received) >= len(reply), 100_000, "reply")
        assert chip.usb.received == reply
    return wired


def test_mpfs_rule_flips_at_the_pins_until_mpf_falls_silent(wired):
    chip = wired.chip
    silent_us = chip.now_us
    pressed_us = chip.now_us + 2000
    wired.contact_at(pressed_us, "left_button", True)
    wired.contact_at(pressed_us + 26_000, "left_eos", True)
    chip.run_for(100_000)
    ((on_us, off_us),) = wired.on_times_us("left_power")
    assert (on_us - pressed_us < 200, 26_000 < off_us - on_us < 27_100, wired.is_on("left_hold")) == (True, True, True)
    chip.run_for(950_000)
    assert (wired.is_on("left_hold"), wired.edges_us["left_hold"][-1] < silent_us + 1_000_000) == (False, True)


def test_the_board_can_be_flashed_back_once_mpf_has_gone(wired):
    chip = wired.chip
    wired.set_contact("left_button", True)
    chip.run_for(100_000)
    assert wired.is_on("left_hold")
    chip.run_for(1_500_000)
    chip.usb.send(b"\r\x03\0\0\0\x03\x03\x03\x03")  # MPF is back, with a fade of LED 256
    chip.run_for(70_000)
    assert "coils off" not in chip.usb.text
    assert ChipServer(chip).serve(lambda url: main(["flash", "--machine", "bench", "--port", url])) == 0
    wired.boot()
    assert chip.files()["saved/a"] == b"precious"
