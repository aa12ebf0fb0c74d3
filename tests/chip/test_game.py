"""A short simulated game, played again at the chip's pins."""

from dataclasses import replace

import pytest

from backbox.game.saved import Saved
from backbox_host.chip import image
from backbox_host.chip.remote import Remote
from backbox_host.flashing import board_files
from backbox_host.machines.compiler import machine_files
from backbox_host.machines.reader import load_machine
from backbox_host.playfield.simulation import Simulation
from on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

DEMO = load_machine("demo")
SHORT = replace(
    DEMO,
    game=replace(DEMO.game, balls_per_game=1, max_players=1, ball_save_s=0),
    lights=DEMO.lights | {"sky": replace(DEMO.lights["sky"], count=2)},  # each LED slows the emulator
)
SEED = 4  # a ball that drains soon
PROBES = Remote("""
def result(machine):
    return machine.game.play.scores(), machine.game.play.ball, [fault.code for fault in machine.bus.faults]
""")


class Edges(list):
    def write(self, *edge):
        self.append(edge)

    def __bool__(self):
        return True


def test_the_chip_reaches_the_same_score_and_its_save_survives_a_cut_at_any_write(tmp_path):
    simulation = Simulation(SHORT, SEED, trace=(edges := Edges()))
    while not simulation.run.finished_games:
        simulation.advance(100_000)
    (scores,), end_us = simulation.run.finished_games, simulation.now_us
    assert scores[0] > 2000

    old = Saved(str(tmp_path))
    old.data["audits"]["started"] = 41
    old.write()
    files = PROBES.added_to(board_files(machine_files(SHORT), "pico")) | {"saved/b": (tmp_path / "b").read_bytes()}
    wired = powered_on(SHORT, files, tidy=False)
    chip, images = wired.chip, {}
    for time_us, switch, closed in edges:
        if not time_us:
            wired.set_contact(switch, closed)
    wired.boot()
    start_us = wired.next_scan_us()
    for time_us, switch, closed in edges:
        wired.contact_at(start_us + time_us, switch, closed)
    images[chip.filesystem()] = 0
    chip.watch_flash(lambda: images.setdefault(chip.filesystem(), chip.now_us))
    chip.run_to(start_us + end_us)
    assert PROBES.ask(chip, "result") == [scores, 0, []]
    chip.run_for(1_300_000)

    starts = []
    for number, (content, time_us) in enumerate(images.items()):
        (folder := tmp_path / str(number)).mkdir()
        for name, data in image.unpack(content).items():
            if name.startswith("saved/"):
                (folder / name[6:]).write_bytes(data)
        starts.append(Saved(str(folder)).data["audits"]["started"])
        assert not any(time_us - 1000 < beat <= time_us for beat in wired.heartbeat_us[-4000:])
    assert (sorted(starts), starts[0], starts[-1], len(starts) > 2) == (starts, 41, 42, True)
    assert wired.heartbeat_us[-1] > chip.now_us - 1000
