"""The display board's firmware, judged at its pins. A scene that does as it is told stands in for the renderer."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from backbox.dmd import packets, slots
from backbox_host.board.flashing.chips import CHIPS
from backbox_host.board.flashing.compiler import compile_source
from backbox_host.board.flashing.display_files import display_board_files, display_own_files
from backbox_host.board.flashing.procedure import Job, flash_boards
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.display_cable import DisplayPort
from backbox_host.emulator.hub75 import Hub75Panels
from backbox_host.emulator.server import ChipServer
from support.hand_played import game_file
from support.on_chip import in_a_copy, require_image

pytestmark = pytest.mark.chip

SCENE = b"""
import gc, time
from array import array
from backbox.dmd.art import Art
NO_GAME, MISMATCH = 'no game', 'mismatch'
class Scene:
    said = None
    def notice(self, lines):
        if lines != self.said:
            print('<%s>' % lines)
        self.said = lines
    def __init__(self, art):
        self.art, self.order = Art(art), b""
        self.colours, self.white = array("H", range(4096)), array("H", b"\\xff\\x0f" * 4096)
        self.dots = self.white
    def put(self, slot, data, now_ms):
        self.order = data
    def draw(self, now_ms):
        if self.order == b"crash":
            raise ValueError("crash")
        if self.order == b"hang":
            time.sleep(60)
        if self.order == b"collect":
            while time.ticks_diff(time.ticks_ms(), now_ms) < 150:
                gc.collect()
        if self.order == b"flicker":
            self.dots = self.white if self.dots is self.colours else self.colours
        return self.order != b"rest"
"""
COLOURS, WHITE, BLACK = tuple(range(4096)), (0xFFF,) * 4096, (0,) * 4096
MAIN_BOARD = dict.fromkeys((10, 11, 12, 13, 17, 18, 19, 21, 22), False) | dict.fromkeys((2, 3, 4, 5, 20), True)
DARK_PIN = 13


def files_of(chip_name, keys=""):
    require_image(chip_name)
    files = display_board_files(display_own_files(game_file(extra=f"[dmd]\n{keys}\n")), chip_name)
    return files | {"backbox/dmd/scene.mpy": compile_source("scene.py", SCENE, CHIPS[chip_name])}


def started(chip_name, keys=""):
    chip = EmulatedChip(files_of(chip_name, keys), True, chip_name)
    rig = SimpleNamespace(chip=chip, panels=Hub75Panels(chip), port=DisplayPort(chip))
    chip.run_until(lambda: shows(rig, WHITE), 2e6, "white")
    return rig


def shows(rig, dots):
    return rig.panels.refreshes and rig.panels.refreshes[-1].dots == dots


def tell(rig, order, slot=0):
    packet = bytearray(packets.PACKET_BYTES)
    packets.pack(packet, slot, order, 0)
    assert rig.port.transfer(packets.ADDRESS, packet) is not None


def status(rig):
    return rig.port.transfer(packets.ADDRESS, read_bytes=packets.STATUS_BYTES)


def full_white_amps(rig):
    white = rig.panels.refreshes[-1]
    return 0.3 + 2 * 4 * white.lit_us / (white.end_us - white.start_us)


@pytest.fixture(scope="module")
def rig(chip_name):
    return started(chip_name)


def test_the_driver_chips_are_woken_and_white_keeps_within_the_supply(rig):
    assert rig.panels.registers == {11: {0x7FFF}, 12: {0x0040}}
    assert 3.1 < full_white_amps(rig) <= 0.8 * 4


def test_every_colour_shows_and_no_refresh_mixes_two_frames(rig):
    def scenario():
        before = len(rig.panels.refreshes)
        for _ in range(100):  # each order is drawn at once, so frames come faster than refreshes
            tell(rig, b"flicker")
        refreshes = rig.panels.refreshes[before:]
        assert {each.dots for each in refreshes} == {COLOURS, WHITE}
        assert sum(one.dots != other.dots for one, other in pairwise(refreshes)) > 15
        assert {round(1e6 / (each.end_us - each.start_us)) for each in refreshes} == {240}
        assert rig.panels.violations == []

    in_a_copy(scenario)


def test_at_its_brightest_with_green_and_blue_exchanged(chip_name):
    rig = started(chip_name, 'supply_amps = 20\ncolour_order = "rbg"')
    assert 6 < full_white_amps(rig) < 6.2
    tell(rig, b"flicker")
    exchanged = tuple(dot & 0xF00 | dot >> 4 & 15 | (dot & 15) << 4 for dot in COLOURS)
    rig.chip.run_until(lambda: shows(rig, exchanged), 40_000, "colours")
    assert rig.panels.violations == []


def test_it_loses_nothing_and_hardly_holds_the_clock_while_it_collects(rig):
    def scenario():
        tell(rig, b"", packets.HELLO)
        tell(rig, b"collect")
        rig.chip.run_for(15_000)
        for _ in range(80):
            tell(rig, b"")
        assert status(rig)[2] == 1  # so it has been busy all this while
        assert rig.port.transfer(packets.ADDRESS + 1, b"for another") is None
        rig.chip.run_for(100_000)
        answer = status(rig)
        assert (answer[1], answer[2], int.from_bytes(answer[7:], "little")) == (1, 81, packets.checksum(answer[:7]))
        assert len(rig.port.holds_us) == 2  # only for the reads
        assert max(rig.port.holds_us) < 100

    in_a_copy(scenario)


def test_a_packet_that_is_cut_short_does_not_hold_up_the_next(rig):
    def scenario():
        rig.port.transfer(packets.ADDRESS, b"cut")
        tell(rig, b"flicker")
        rig.chip.run_until(lambda: shows(rig, COLOURS), 30_000, "colours")

    in_a_copy(scenario)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "reads", "said"),
    [(b"P", False, "<no game>"), (b"O", False, ""), (b"P", True, ""), (None, True, "<mismatch>")],
    ids=["silent", "out of order", "well", "another version"],
)
def test_it_says_when_the_game_is_silent_or_will_not_talk(page, reads, said):
    rig = started("pico2")  # nothing in this depends on the chip
    if page:
        tell(rig, page, slots.PAGE)
        tell(rig, b"rest")
    for _ in range(13 if reads else 7):
        rig.chip.run_for(500_000)
        assert not reads or status(rig)
    assert rig.chip.usb.text.strip() == said


@pytest.mark.parametrize("cause", ["ctrl-c", "crash", "hang"])
def test_it_goes_dark_and_restarts_unless_it_was_stopped(rig, cause):
    def scenario():
        chip, edges = rig.chip, []
        chip.usb.send(b"\x03") if cause == "ctrl-c" else tell(rig, cause.encode())
        chip.run_for(1_700_000 if cause == "hang" else 30_000)
        assert shows(rig, BLACK) or cause != "hang"
        assert not any(rig.panels.latched())
        if cause != "hang":
            chip.watch(DARK_PIN, edges.append, undriven=True)
            chip.run_for(20_000)
            assert edges == []
            assert chip.read_word(0xD0000004) >> DARK_PIN & 1
            assert status(rig) is None
        if cause == "ctrl-c":
            assert not chip.watchdog_is_on()
            chip.usb.send(b"\x04")
        else:
            chip.run_until(lambda: chip.resets_us, 2.1e6, "reset")
        rig.panels.refreshes[:-1] = []
        chip.run_until(lambda: len(rig.panels.refreshes) > 3 and shows(rig, WHITE), 2e6, "white")
        assert status(rig)[1] == 0

    in_a_copy(scenario)


@pytest.mark.parametrize(
    ("resistors", "changed", "message"),
    [
        (MAIN_BOARD, {}, "on the main board"),
        (MAIN_BOARD | {20: False}, {}, "on the main board"),
        ({}, {"panel.json": b'{"version": 1, "unit_cycles": 200, "colour_order": "rgb"}'}, "backbox flash --display"),
    ],
    ids=["main board", "main board on USB power", "bad settings"],
)
def test_it_drives_no_pin(chip_name, resistors, changed, message):
    chip, driven = EmulatedChip(files_of(chip_name) | changed, True, chip_name), set()
    for pin in range(23):
        chip.drive(pin, resistors.get(pin))
        for level in (False, True):
            chip.watch(pin, lambda _, pin=pin: driven.add(pin), undriven=level)
    chip.run_until(lambda: ">>>" in chip.usb.text, 2e6, "prompt")
    assert message in chip.usb.text
    assert driven == set()


@pytest.mark.slow
def test_flash_knows_a_running_display_board_and_leaves_it_running(chip_name):
    rig, machine = started(chip_name), game_file(extra="[dmd]\nbrightness = 50\n")
    server, job = ChipServer(rig.chip), Job({}, display=display_own_files(machine))
    results = server.serve(lambda url: flash_boards(job, url, None, print))
    assert {role: each.copied for role, each in results.items()} == {"display": ("backbox/dmd/scene.mpy", "panel.json")}
    rig.chip.run_until(lambda: rig.chip.resets_us, 1e6, "reset")
    rig.chip.run_until(lambda: status(rig), 3e6, "status")
    rig.chip.run_for(20_000)
    assert 1.6 < full_white_amps(rig) < 1.8
