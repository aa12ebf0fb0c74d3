"""A shutdown in the middle of a game, as the display and the flash show it."""

import json

import pytest

from backbox.link import frames
from backbox.reflex import reasons
from backbox_host.board.flashing import board_files
from backbox_host.emulator.lcd import Lcd
from backbox_host.emulator.remote import Remote
from backbox_host.machine.compiler import machine_files
from support.hand_played import game_file
from support.on_chip import in_a_copy, powered_on
from support.sample_machines import bench

pytestmark = pytest.mark.chip

MACHINE = game_file(extra="free_play = true\n[display]")
FAULTS = Remote("""
import gc, time
from backbox.board import interrupts
hoard = None
def slow_handler(machine):
    time.sleep_ms(600)
def exception(machine):
    raise ValueError
def dead_reflex(machine):
    interrupts.sense = None
def leave_no_large_block(machine):
    global hoard
    pieces = [None] * 2000
    try:
        for at in range(2000):
            pieces[at] = bytearray(240)
            interrupts.state[interrupts.SILENT_SCANS] = 0  # this takes longer than a rule may
    except MemoryError:
        pass
    for at in range(0, 2000, 2):
        pieces[at] = None
    hoard = pieces
    gc.collect()
    return True
def ball(machine):
    return machine.game.play.ball
""")


@pytest.fixture(scope="module")
def game(chip_name):
    wired = powered_on(MACHINE, tidy=False, chip=chip_name, remote=FAULTS)
    lcd = Lcd(wired.chip, MACHINE.board, 0x27)
    lcd.plug_in()
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    wired.set_contact("start", True)
    wired.chip.run_until(lambda: "BALL 1" in lcd.lines()[0], 1e6, "game")
    return wired, lcd


@pytest.mark.parametrize(
    ("fault", "words"),
    [("slow_handler", "MAIN LOOP SILENT"), ("exception", "EXCEPTION"), ("dead_reflex", "REFLEX DIED")],
)
def test_the_display_says_why_and_the_game_is_saved(game, fault, words):
    wired, lcd = game

    def scenario():
        FAULTS.order(wired.chip, fault)
        shown = ["TEST", words, "OUT OF ORDER", "FREE PLAY"]
        wired.chip.run_until(lambda: [line.strip() for line in lcd.lines()] == shown, 1.5e6, "reason")
        assert json.loads(wired.chip.files()["saved/b"].partition(b"\n")[2])["audits"]["started"] == 1
        assert (wired.chip.resets_us, any(map(wired.is_on, MACHINE.coils))) == ([], False)

    in_a_copy(scenario)


def test_a_status_request_on_a_broken_up_heap_is_answered_and_the_game_goes_on(game):
    chip = game[0].chip

    def scenario():
        chip.usb.send(frames.encode({"do": "state"}))  # which loads the link's code
        chip.run_until(lambda: b"\n" in chip.usb.received, 2e6, "answer")
        FAULTS.ask(chip, "leave_no_large_block")
        chip.usb.received.clear()
        chip.usb.send(frames.encode({"do": "state", "id": 1}))
        chip.run_until(lambda: b"\n" in chip.usb.received, 2e6, "answer")
        decoder = frames.Decoder(2000)
        assert [answer["ball"] for byte in chip.usb.received if (answer := decoder.take(byte))] == [1]
        assert FAULTS.ask(chip, "ball") == 1

    in_a_copy(scenario)


def test_a_board_whose_pio_is_taken_says_so_and_drives_nothing(chip_name):
    """This is how MicroPython refuses a state machine that a Pico W's wireless driver has."""
    taken = """
from backbox.board import start_checks
def StateMachine(number):
    if number == 7:
        raise ValueError("StateMachine claimed by external resource")
start_checks.StateMachine = StateMachine
run()
"""
    files = board_files(machine_files(bench()), chip_name)
    files["main.py"] = files["main.py"].removesuffix(b"run()\n") + taken.encode()
    wired = powered_on(bench(), files, chip=chip_name)
    wired.chip.run_until(lambda: "Remove boot.py" in wired.chip.usb.text, 2e6, "message")
    assert (wired.chip.scratch(0), wired.heartbeat_us) == (reasons.PIO_TAKEN, [])
