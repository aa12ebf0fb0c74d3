"""Two rows of characters and a DFPlayer clone, judged at their pins, in a game and under MPF."""

import pytest

from backbox_host.emulator.ht16k33 import Ht16k33s
from backbox_host.emulator.remote import Remote
from backbox_host.emulator.sound_boards import SlowClone, WavTrigger
from support.mpf_rows import ROWS_UNDER_MPF
from support.on_chip import powered_on
from support.three_eras import rows_file

pytestmark = pytest.mark.chip

DIGITS = {0x70: 8, 0x71: 8, 0x72: 4, 0x73: 4, 0x74: 4, 0x75: 4}
# By Adafruit's wiring of the segments, and not from the firmware's font.
SHAPES = {0: " ", 0x3F: "0", 0x06: "1", 0xDB: "2", 0x8F: "3", 0xE6: "4", 0xED: "5", 0xFD: "6", 0xF7: "A", 0x38: "L"}
SHAPES |= {0x128F: "B", 0x536: "M", 0x2D00: "X", 0x1201: "T"}
POINT = 0x4000
PROBES = Remote("""
def stage(machine):
    game = machine.game
    game.play.add_player(False)
    game.play.players[0].points, game.play.players[1].points = 1234560, 65430
    game.play.ball = 1
    machine.screen.show(game.play._page, layers=True)
    game.rules.segment_text("bottom_row", "max 12,345 total", None)
    game.rules.sound("theme")
    return True
def ding(machine):
    machine.game.rules.sound("ding")
    return True
""")


def read(bus):
    lit = [bus.plugged_in[address].rows(common) for address, count in DIGITS.items() for common in range(count)]
    cells = [SHAPES.get(each & ~POINT, "?") + "," * bool(each & POINT) for each in lit]
    return "".join(cells[:16]), "".join(cells[16:])


def test_the_rows_show_scores_and_a_rules_text_and_a_slow_clone_with_no_checksum_plays(chip_name):
    machine = rows_file(extra='[sound_board]\nkind = "dfplayer"')
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    chip = wired.chip
    bus, clone = Ht16k33s(chip, machine.board, list(DIGITS)), SlowClone(chip, machine.board.sound_tx)
    wired.boot()
    PROBES.ask(chip, "stage")
    chip.run_until(lambda: clone.looping, 5_000_000, "music that loops")
    assert read(bus) == ("1,234,560    65,430", " MAX 12,345 T0TAL")  # an O is drawn as a 0
    PROBES.ask(chip, "ding")
    chip.run_for(200_000)
    assert (clone.started, clone.looping, clone.volume, clone.violations) == ([300, 3], {300}, 21, [])


def test_mpfs_commands_reach_the_displays_and_the_sound_board(chip_name):
    wired = powered_on(ROWS_UNDER_MPF, chip=chip_name)
    chip, pins = wired.chip, ROWS_UNDER_MPF.board
    bus, board = Ht16k33s(chip, pins, list(DIGITS)), WavTrigger(chip, pins.sound_tx)
    chip.run_until(chip.watchdog_is_on, 4e6, "main loop")
    chip.run_until(lambda: board.volume is not None, 2e6, "the sound board's start")
    chip.usb.send(b"d\x06\x07\x01" + b"\x1e\x10ball 1     max 2" + b"\x1f\x04\xb1234")
    chip.usb.send(b"\x36\x01\x32" + b"\x32\x01\x00" + b"\x34\x01\x00ding\x00")
    chip.run_for(250_000)
    assert (bytes(chip.usb.received), read(bus)) == (b"\0\x02\x06\x10", ("BALL 1     MAX 2", " " * 12 + "1,234"))
    assert (sorted(board.started), board.looping, board.volume, board.violations) == ([3, 300], {300}, -20, [])
    chip.run_until(lambda: not board.looping, 1_000_000, "silence, once MPF is quiet")
