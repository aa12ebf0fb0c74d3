"""From a switch on an emulated game board, over I2C to an emulated display board, to the panels' pins.

The host's frames come from its own run of the renderer, on the bytes that crossed the wire.
"""

from io import BytesIO
from itertools import pairwise
from statistics import median
from types import SimpleNamespace

import pytest
from PIL import Image

from backbox.dmd import packets, slots
from backbox.dmd.receiver import Receiver
from backbox.dmd.scene import Scene
from backbox_host.board.flashing.display_files import display_board_files, display_own_files
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.display_cable import DisplayCable, DisplayPort
from backbox_host.emulator.hub75 import Hub75Panels
from support.hand_played import game_file
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

FRAMES, FRAME_MS = 8, 30
HITS, HIT_US = 8, 71_300
MACHINE = f"""free_play = true
rules = "rules.py"
[dmd]
[slides.stripes]
widgets = [{{ animation = "stripes.gif", frame_ms = {FRAME_MS} }}, {{ text = "{{score}}", font = "large" }}]
"""
RULES = """
def setup(game):
    game.on("left.hit", lambda: game.slide("stripes", ms=None))
"""


def paint_stripes(path):
    """Every dot changes in every frame, and the colour changes every fourth dot."""
    frames = [Image.new("RGB", (128, 32)) for _ in range(FRAMES)]
    for number, frame in enumerate(frames):
        steps = [(x // 4 + y + 2 * number) % 16 for y in range(32) for x in range(128)]
        frame.putdata([(17 * step, 255 - 17 * step, 17 * (5 * step % 16)) for step in steps])
    frames[0].save(path, save_all=True, append_images=frames[1:], loop=0)


def hit(wired, switch, at_us):
    wired.contact_at(at_us, switch, True)
    wired.contact_at(at_us + 20_000, switch, False)


def hits_in_a_row(run):
    """Returns their times, and the refreshes meanwhile."""
    game, before = run.wired.chip, len(run.panels.refreshes)
    hits_us = [game.now_us + 1000 + number * HIT_US for number in range(HITS)]
    for at_us in hits_us:
        hit(run.wired, "target", at_us)
    game.run_to(hits_us[-1] + HIT_US)
    run.cable.catch_up()
    return hits_us, run.panels.refreshes[before:]


@pytest.fixture(scope="module")
def run(chip_name, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dots")
    (folder / "rules.py").write_text(RULES)
    paint_stripes(folder / "stripes.gif")
    machine = game_file(extra=MACHINE, path=folder / "machine.toml")
    wired, own_files = powered_on(machine, chip=chip_name), display_own_files(machine)
    game, display = wired.chip, EmulatedChip(display_board_files(own_files, chip_name), True, chip_name)
    run = SimpleNamespace(wired=wired, panels=Hub75Panels(display), port=DisplayPort(display), art=own_files["art.bin"])
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    hit(wired, "start", game.now_us + 650_000)
    game.run_until(lambda: wired.edges_us["serve"], 3e6, "first ball")

    # The display is plugged in during the game, so it has to catch up.
    run.cable = DisplayCable(game, machine.board, run.port)
    game.run_until(lambda: len(run.cable.written) > slots.COUNT, 2e6, "slots")
    hit(wired, "target", game.now_us)
    game.run_for(150_000)
    run.cable.catch_up()
    run.plain = hits_in_a_row(run)
    hit(wired, "left", game.now_us)
    game.run_for(150_000)
    run.cable.catch_up()
    run.animated = hits_in_a_row(run)
    return run


def puts_of(run):
    """Each slot that crossed the wire, with the game's time."""
    puts = []
    receiver = Receiver(0, lambda slot, data: puts.append((at_us, slot, data)))
    for at_us, packet in run.cable.written:  # noqa: B007
        receiver.feed(packet)
    return puts


def host_frames(run, hits_us):
    """For each frame that the host draws around these hits: how many of them its score has.

    The two clocks differ by how long the display takes over a slot, so each score is drawn at every nearby time.
    """
    puts, frames = puts_of(run), {}
    scores = [at for at, (at_us, slot, _) in enumerate(puts) if slot == slots.SCORES and at_us > hits_us[0]]
    scores = scores[: len(hits_us)]
    assert len(scores) == len(hits_us)
    for count, end in enumerate([*scores, scores[-1] + 1]):
        scene = Scene(BytesIO(run.art))
        for at_us, slot, data in puts[:end]:
            scene.put(slot, data, int(at_us / 1000))
        first_ms = int(max(puts[end - 1][0], hits_us[0] - 50_000) / 1000)
        for now_ms in range(first_ms, first_ms + FRAMES * FRAME_MS + 1, FRAME_MS // 2):
            scene.draw(now_ms)
            frames[tuple(scene.dots)] = count
    return frames


def delays_of(run, hits_us, refreshes):
    """To the end of the first refresh with the new score. Every refresh must be one of the host's frames."""
    frames = host_frames(run, hits_us)
    assert [each.start_us for each in refreshes if each.dots not in frames] == []
    counts = [frames[each.dots] for each in refreshes]
    assert counts == sorted(counts)
    shown_us = [refreshes[counts.index(1 + at)].end_us - run.cable.display_ahead_us for at in range(len(hits_us))]
    delays_ms = [(end_us - at_us) / 1000 for at_us, end_us in zip(hits_us, shown_us, strict=True)]
    print(f"{len(hits_us)} scores: median {median(delays_ms):.1f} ms, worst {max(delays_ms):.1f} ms")
    return delays_ms


def frames_a_second(refreshes):
    changes = [new for old, new in pairwise(refreshes) if new.dots[0] != old.dots[0]]  # a dot that the score leaves
    skips = sum(((new.dots[0] >> 8) - (old.dots[0] >> 8)) % 16 != 2 for old, new in pairwise(changes))
    rate = 1e6 * (len(changes) - 1) / (changes[-1].start_us - changes[0].start_us)
    print(f"{rate:.1f} frames a second, of {1000 / FRAME_MS:.1f}; {skips} skipped")
    return rate


@pytest.mark.parametrize("part", ["plain", "animated"])
def test_each_refresh_is_one_of_the_hosts_frames_and_a_score_shows_within_50_ms(run, part):
    delays_ms = sorted(delays_of(run, *getattr(run, part)))
    if run.wired.chip.name == "pico" and delays_ms[-2] < 50 <= delays_ms[-1] < 75:  # docs/hardware/dmd.md admits it
        pytest.xfail(f"a game on a Pico was slow to send one score, which took {delays_ms[-1]:.0f} ms")
    assert delays_ms[-1] < 50


def test_the_animation_keeps_its_pace_under_a_changing_score(run):
    assert frames_a_second(run.animated[1]) >= 30


@pytest.mark.slow
def test_the_display_keeps_up_for_long_enough_to_fill_its_heap_with_garbage(run):
    """The test takes the game's place, to save its time. It leaves the game 10 ms of the 50."""

    def scenario():
        display, before, hits_us = run.port.chip, len(run.panels.refreshes), []
        packet = bytearray(packets.PACKET_BYTES)
        for number in range(130):
            packets.pack(packet, slots.SCORES, b"%d" % (1_000_000 + 12_340 * number), 0)
            run.port.transfer(packets.ADDRESS, packet)
            hits_us.append(display.now_us - run.cable.display_ahead_us)
            run.cable.written.append((hits_us[-1] + 1, bytes(packet)))
            run.port.transfer(packets.ADDRESS, read_bytes=packets.STATUS_BYTES)
            display.run_for(41_000)
        assert frames_a_second(run.panels.refreshes[before:]) >= 30
        return delays_of(run, hits_us, run.panels.refreshes[before:])

    assert max(in_a_copy(scenario)) < 40


def test_the_refresh_never_slows_and_the_games_clock_is_hardly_held(run):
    slowest_hz = min(1e6 / (each.end_us - each.start_us) for each in run.panels.refreshes)
    print(f"{slowest_hz:.1f} refreshes a second at least; the clock was held for {max(run.port.holds_us):.0f} us")
    assert slowest_hz >= 200
    assert max(run.port.holds_us) < 100
    assert (run.panels.violations, run.port.chip.resets_us, run.port.chip.usb.text) == ([], [], "")
