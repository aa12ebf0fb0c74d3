import pytest

from backbox_host.board.flashing import board_files
from backbox_host.cli import main
from backbox_host.emulator import image
from backbox_host.emulator.server import ChipServer
from backbox_host.machine.compiler import machine_files
from support.on_chip import powered_on
from support.sample_machines import bench

pytestmark = pytest.mark.chip


def flip(wired):
    """Returns how long the power winding was on, in microseconds."""
    start_us = wired.chip.now_us
    for after_ms, switch, closed in ((0, "button", True), (26, "eos", True), (50, "button", False), (55, "eos", False)):
        wired.contact_at(start_us + 1000 * after_ms, f"left_{switch}", closed)
    wired.chip.run_for(70_000)
    ((on_us, off_us),) = [times for times in wired.on_times_us("left_power") if times[0] > start_us]
    return off_us - on_us


def test_flash_onto_a_blank_board_and_flip(tmp_path, chip_name):
    wired = powered_on(bench(), files={}, tidy=False, chip=chip_name)
    assert ChipServer(wired.chip).serve(lambda url: main(["flash", "--machine", "bench", "--port", url])) == 0
    wired.boot()
    assert not any(wired.edges_us.values())
    assert 26_000 < flip(wired) < 27_100
    assert main(["flash", "--machine", "bench", "--chip", chip_name, "--to-dir", str(tmp_path)]) == 0
    written = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert {name: data for name, data in wired.chip.files().items() if not name.startswith("saved/")} == written


def test_flashing_a_running_board_is_safe_to_cut_off_at_any_write(chip_name):
    new = board_files(machine_files(bench()), chip_name)
    saved = {"saved/scores": b"precious"}
    old = board_files(machine_files(bench(("pulse_ms = 40 }", "pulse_ms = 20 }"))), chip_name) | {
        "backbox/gone.mpy": b"old"
    }
    wired = powered_on(bench(), old | saved, tidy=False, chip=chip_name)  # a tidy one would fill a Pico's flash
    wired.boot()
    wired.set_contact("left_button", True)
    chip = wired.chip
    images = {}
    chip.watch_flash(lambda: images.setdefault(chip.filesystem()))
    assert ChipServer(chip).serve(lambda url: main(["flash", "--machine", "bench", "--port", url])) == 0
    assert not wired.is_on("left_hold")
    states = [image.unpack(each) for each in images]
    assert any("main.py" not in files for files in states)
    for files in states:
        assert files.pop("saved/scores") == b"precious"
        whole = any(files.items() >= version.items() for version in (old, new))
        assert whole or "main.py" not in files
    wired.set_contact("left_button", False)
    wired.boot()
    assert (len(chip.resets_us), 26_000 < flip(wired) < 27_100) == (1, True)
