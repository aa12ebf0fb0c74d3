"""The dot-matrix display on the console and the playback page. Each dot of the canvas is read back."""

import runpy
from array import array
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence
from playwright.sync_api import expect

from backbox_host.board.link import Board
from backbox_host.board.link.simulator_server import served
from backbox_host.machine.reader import load_machine, machine_path, parse_machine
from backbox_host.simulation.pictures.dots import packed
from backbox_host.simulation.pictures.playback import playback_page
from backbox_host.simulation.playfield.frame import Frame
from backbox_host.simulation.playfield.simulation import Simulation
from host.diagnostics.console.conftest import SIZES, console_on
from host.diagnostics.console.pages import open_tab

MODERN = load_machine("modern")
STILL = Frame(0, {}, (), (), frozenset(), frozenset())
# For each dot, which of red, green and blue are over half on at its centre.
READ_DOTS = """(canvas) => {
  const pitch = canvas.width / 128;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return Array.from({ length: 4096 }, (_, dot) => {
    const [x, y] = [dot % 128, dot >> 7].map((at) => at * pitch + ((pitch - 1) >> 1));
    return [0, 1, 2].reduce((sum, part) => 16 * sum + 15 * (data[4 * (y * canvas.width + x) + part] > 127), 0);
  });
}"""
OWN = """
[switches]
start = { input = "gpio:2", kind = "button" }
home = { input = "gpio:3", kind = "ball" }
[coils]
serve = { output = "gpio:11" }
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
[dmd]
[slides.flag]
widgets = [{ picture = "flag.png" }]
"""


def stripes(step):
    """Pure colours, in a pattern that no shift or mirror leaves the same."""
    return [(0xF00, 0x0F0, 0x00F, 0, 0xFFF)[(dot * dot // 7 + step) % 5] for dot in range(4096)]


def shown(dots):
    return packed(array("H", dots))


def test_playback_lights_each_frames_dots_and_fits_a_phone(browser):
    frames = [replace(STILL, time_ms=20 * at, dmd=shown(stripes(step))) for at, step in enumerate((0, 1, 0))]
    with browser.new_context(**SIZES["small phone"], device_scale_factor=3, reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_content(playback_page(MODERN, frames, {}))
        page.evaluate("playbackReady")
        canvas = page.locator("[data-dmd]")
        expect(canvas).to_have_attribute("width", "896")
        expect(canvas).to_be_in_viewport(ratio=1)
        expect(page.locator("#display")).to_have_count(0)
        for step in (0, 1, 0):
            assert canvas.evaluate(READ_DOTS) == stripes(step)
            page.keyboard.press(".")


def test_an_animation_that_is_shown_again_adds_little_to_the_page():
    def size(count):
        loop = [shown(stripes(step)) for step in range(5)]
        return len(playback_page(MODERN, [replace(STILL, time_ms=at, dmd=loop[at % 5]) for at in range(count)], {}))

    assert size(1005) - size(5) < 3 * 1000


def machine_with_a_picture(folder, step):
    picture = Image.new("RGB", (128, 32))
    picture.putdata([tuple(17 * (dot >> shift & 15) for shift in (8, 4, 0)) for dot in stripes(step)])
    folder.mkdir()
    picture.save(folder / "flag.png")
    return parse_machine(OWN, folder / "machine.toml")


@pytest.mark.parametrize(
    ("is_simulator", "file_step", "step", "says"),
    [
        (True, None, 0, ""),
        (False, 0, 0, ""),
        (False, 1, 1, "not those that were flashed"),
        (False, None, None, "missing"),
    ],
    ids=["simulator", "board", "board and another file", "board and no file"],
)
def test_the_console_shows_a_slide_or_says_why_not(tmp_path, visit, is_simulator, file_step, step, says):
    simulation = Simulation(machine_with_a_picture(tmp_path / "flashed", 0), games=0)
    simulation.run.machine.game.rules.slide("flag", None)
    at_hand = None if file_step is None else machine_with_a_picture(tmp_path / "here", file_step)
    with (
        served(simulation) as link,
        Board(link) as board,
        console_on(board, simulation, at_hand, is_simulator=is_simulator) as console,
    ):
        page = visit(console)
        open_tab(page, "table" if is_simulator else "game")  # it has no [table]
        canvas, note = page.locator("[data-dmd]"), page.locator("#dmd-lacks")
        if step is None:  # the title shows all the same
            console.until(lambda: any(canvas.evaluate(READ_DOTS)))
        else:
            console.until(lambda: canvas.evaluate(READ_DOTS) == stripes(step))
        if says:
            expect(note).to_contain_text(says)
        else:
            expect(note).to_be_hidden()


def test_a_board_that_runs_modern_needs_no_file(start_console):
    console = start_console(simulated="modern", is_simulator=False)
    console.until(lambda: "dmd" in console.facts())
    assert console.facts()["dmd_lacks"] == ""


def test_moderns_animations_are_what_its_script_paints(tmp_path):
    folder = machine_path("modern").with_name("modern_art")
    runpy.run_path(str(folder / "paint.py"))["write"](tmp_path)
    used = {
        Path(widget.animation).name for slide in MODERN.slides.values() for widget in slide.widgets if widget.animation
    }
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in folder.glob("*.gif")} == used
    for name in used:
        with Image.open(folder / name) as kept, Image.open(tmp_path / name) as made:
            for old, new in zip(ImageSequence.Iterator(kept), ImageSequence.Iterator(made), strict=True):
                differences = ImageChops.difference(old.convert("RGB"), new.convert("RGB")).convert("L").histogram()
                assert sum(differences[1:]) <= 4  # computers round differently
