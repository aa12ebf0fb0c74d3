"""How quickly the display's renderer draws on the emulated chips, and that they draw the host's dots."""

import io
import json

import pytest

from backbox.dmd import slots
from backbox_host.board.flashing.display_files import display_board_files
from backbox_host.emulator.chip import EmulatedChip
from support import dmd_player
from support.dmd_pages import EVERYDAY, FOUR, state
from support.dmd_slides import FILM_MS, sample_art, slide, steps
from support.on_chip import require_image

pytestmark = pytest.mark.chip

MAIN = b"""
import binascii, gc, json, time
from backbox.dmd.scene import Scene
scene, rows = Scene(open("art.bin", "rb")), []
gc.collect()
print("heap", gc.mem_alloc())
for line in open("script"):
    now_ms, puts = json.loads(line)
    puts = [(slot, binascii.unhexlify(data)) for slot, data in puts]
    gc.collect()
    used, start = gc.mem_alloc(), time.ticks_us()
    for slot, data in puts:
        scene.put(slot, data, now_ms)
    scene.draw(now_ms)
    took_us = time.ticks_diff(time.ticks_us(), start)
    rows.append((took_us, gc.mem_alloc() - used, binascii.crc32(scene.dots)))
print(json.dumps(rows), "done")
"""


def scoring(frames):
    return [{slots.SCORES: b"%d" % (9_876_543_210 + 1110 * at)} for at in range(frames)]


def parts():
    """Each has what sets it up, and then what is put before each frame that is measured."""
    play = state((slots.PLAY,), FOUR) | {slots.SLIDES: b"", slots.SLIDES + 1: b""}
    film = play | {slots.SLIDES: slide("film")}
    return {
        "score": (play, scoring(3)),
        "score under a mode": (play | EVERYDAY["mode"], scoring(3)),
        "animation": (film, [{}] * 2),
        "animation under a score": (film, scoring(3)),
        "fade over both": (film | {slots.SLIDES + 1: slide("fade")}, scoring(2)),
        "still": (play, [{}]),
        "new page": (play, list(EVERYDAY.values())),
    }


@pytest.fixture(scope="module")
def measured(chip_name, tmp_path_factory):
    """For each part, the most microseconds and bytes that a frame took. Every frame must be the host's."""
    require_image(chip_name)
    art = sample_art(tmp_path_factory.mktemp("art"))
    named = [row for name, (first, rest) in parts().items() for row in [("", first), *((name, puts) for puts in rest)]]
    script = steps((at * FILM_MS, puts) for at, (_, puts) in enumerate(named))
    own = {"art.bin": art, "script": "\n".join(map(json.dumps, script)).encode()}
    chip = EmulatedChip(display_board_files(own, chip_name) | {"main.py": MAIN}, tidy=False, chip=chip_name)
    chip.run_until(lambda: "done" in chip.usb.text or "Error" in chip.usb.text, 20e6, "the frames")
    assert "done" in chip.usb.text, chip.usb.text
    rows = json.loads(chip.usb.text.split("done")[0].splitlines()[-1])
    assert [row[2] for row in rows] == dmd_player.play(script, io.BytesIO(art))
    own_rows = {name: [row for (its, _), row in zip(named, rows, strict=True) if its == name] for name in parts()}
    figures = {name: (max(row[0] for row in rows), max(row[1] for row in rows)) for name, rows in own_rows.items()}
    print(chip_name, chip.usb.text.splitlines()[0], figures)
    return figures


@pytest.mark.parametrize("part", ["score", "score under a mode", "animation", "animation under a score"])
def test_a_frame_of_play_takes_well_under_half_of_its_time_and_makes_little_garbage(measured, part):
    took_us, allocated = measured[part]
    assert took_us < 13_000
    assert allocated < (256 if part == "animation" else 4096)


@pytest.mark.parametrize("part", ["fade over both", "new page"])
def test_the_costliest_frames_leave_time_to_send_thirty_a_second(measured, part):
    assert measured[part][0] < 25_000


def test_a_still_page_costs_next_to_nothing(measured):
    took_us, allocated = measured["still"]
    assert (took_us < 1000, allocated) == (True, 0)
