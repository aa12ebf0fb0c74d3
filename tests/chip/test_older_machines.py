"""A short ball of `classic` and of `reels`, played at the chip's pins, where decoders must agree with the host."""

from dataclasses import replace

import pytest

from backbox_host.emulator.ht16k33 import Ht16k33s
from backbox_host.emulator.lamps import Lamps
from backbox_host.emulator.remote import Remote
from backbox_host.emulator.sound_boards import DfPlayer, WavTrigger
from backbox_host.machine.kinds.segment_displays import SegmentDisplay
from backbox_host.machine.kinds.sounds import Sound
from backbox_host.machine.reader import in_mode, load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from support.on_chip import powered_on
from support.segment_reader import read

pytestmark = pytest.mark.chip

LOOK_US = 20_000
LAG_US = 200_000  # the main loop falls up to 150 ms behind as `classic` starts a game
SETTLING_LOOKS = 15  # the drivers are judged wherever the host has been steady for this long
PROBES = Remote("""
import gc
def clock(machine):
    return machine.reflex.memory[0]
def result(machine):
    gc.collect()
    return machine.game.play.scores(), [fault.code for fault in machine.bus.faults], gc.mem_free()
""")
SOUNDS = {
    "tune": Sound(track=1, music=True, on="game.ball_started"),
    "sting": Sound(track=2, ms=300, duck_db=6, on="game.ball_ended"),
}


def shortened(name, board):
    """Neither has a sound board, so each is lent one."""
    machine = load_machine(name)
    game = replace(machine.game, balls_per_game=1, max_players=1, free_play=True)
    machine = replace(machine, game=game, sounds=SOUNDS, sound_board=replace(machine.sound_board, kind=board))
    return in_mode(machine, None)


class Edges(list):
    def write(self, *edge):
        self.append(edge)

    def __bool__(self):
        return True


def play_on_the_host(machine):
    """The ball is taken off the table once it has scored a few times."""
    simulation, frames = Simulation(machine, 1, trace=(edges := Edges())), []
    world, scores = simulation.world, set()
    while not simulation.run.finished_games:
        simulation.advance(LOOK_US)
        frames.append(simulation.frame())
        scores.add(simulation.run.scores()[0])
        for ball in list(world.stage.balls) if len(scores) > 3 else ():
            world.stage.remove_ball(ball)
            world.trough.drain(ball.number)
    return simulation, edges, frames


def steady(frames, at, value):
    """The value, if it is the same from a while before that frame until just after."""
    values = {value(frame) for frame in frames[max(0, at - SETTLING_LOOKS) : at + 2]}
    return values.pop() if len(values) == 1 else None


@pytest.mark.parametrize(
    ("name", "kind", "decoder"), [("classic", "wav_trigger", WavTrigger), ("reels", "dfplayer", DfPlayer)]
)
def test_a_ball_at_the_pins(chip_name, name, kind, decoder):
    machine = shortened(name, kind)
    simulation, edges, frames = play_on_the_host(machine)
    displays = machine.devices(SegmentDisplay)
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    chip = wired.chip
    lamps, board = Lamps(chip, machine), decoder(chip, machine.board.sound_tx)
    bus = Ht16k33s(chip, machine.board, [row.address for row in displays.values()]) if displays else None
    for time_us, switch, closed in edges:
        if time_us < 1000:
            wired.set_contact(switch, closed)
    wired.boot()
    scan = PROBES.ask(chip, "clock")
    start_us = wired.next_scan_us() - 500 * scan
    for time_us, switch, closed in edges:
        if time_us >= 1000:
            assert start_us + time_us > chip.now_us
            wired.contact_at(start_us + time_us, switch, closed)

    seen = set()
    for at in range(1_400_000 // LOOK_US, len(frames)):
        chip.run_to(start_us + (at + 1) * LOOK_US)
        lit = lamps.lit()
        for lamp in (lamp for lamp, row in machine.lights.items() if row.lamp):
            if (expected := steady(frames, at, lambda frame, lamp=lamp: lamp in frame.lights)) is not None:
                assert (lamp in lit) == expected, (lamp, at)
                seen.add((lamp, expected))
        for display, row in displays.items():
            text = steady(frames, at, lambda frame, display=display: frame.segments[display])
            if text and text.replace(" ", "").isdigit():
                assert read(bus, row) == text, (display, at)
                seen.add(text)

    scores, faults, free = PROBES.ask(chip, "result")
    print(name, len(frames) * LOOK_US / 1e6, "s;", scores, free, "bytes free;", len(seen), "states compared")
    assert ([scores], faults, free > 20_000) == (
        simulation.run.finished_games,
        [],
        True,
    )  # see docs/reference/memory.md
    assert (board.started, board.violations) == ([1, 2], [])
    assert len(seen) > 15
    for coil, host_us in zip(machine.coils, simulation.run.coil_edges_us, strict=True):
        if not machine.coils[coil].continuous or host_us[:1] > [1_000_000]:  # the others come on as it boots
            assert [edge - start_us for edge in wired.edges_us[coil]] == pytest.approx(host_us, abs=LAG_US), coil
