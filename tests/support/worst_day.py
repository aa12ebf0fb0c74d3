"""Gives a machine on the emulated chip its worst day, as docs/reference/memory.md defines it."""

from dataclasses import replace
from pathlib import Path

from backbox.checksummed_file import seal
from backbox.game.saved import KIND, VERSION, Saved
from backbox_host.board.flashing.largest_save import largest_save
from backbox_host.board.flashing.late_code import words_of
from backbox_host.emulator.remote import Remote
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.run import Run

BREAKING_UP_US = 6_000_000  # before anybody comes to play
PLAY_US = 9_000_000

# `break_up` fills the heap with lists of 512 bytes, a few at each pass, and then cuts each down to one small block.
PROBES = Remote("""
import gc
pins = None
step = 0
def break_up(machine):
    global step
    gc.collect()
    step = 1
    return True
def is_broken_up(machine):
    return [step == 3]
def each_pass(machine):
    global pins, step
    if step == 1:
        step = 2
    elif step == 2:
        gc.disable()
        try:
            for _ in range(24):
                pins = [pins] * 128
        except MemoryError:
            step, pin = 3, pins
            while pin:
                before = pin[0]
                pin.clear()
                pin.append(before)
                pin = before
        gc.enable()
def largest_gap(machine):
    gc.disable()
    size = 4096
    while True:
        try:
            bytearray(size)
            break
        except MemoryError:
            size -= size >> 3
    gc.enable()
    return size
def collect(machine):
    gc.collect()
    return True
def free(machine):
    gc.collect()
    count, pin = 0, pins
    while pin:
        count, pin = count + 1, pin[0]
    return gc.mem_free() + 32 * count
keys = list("!<>^>!>^>!>^>!^>!>^>!>>>>>>>!<!^>!!!^^>!>>!>!^")
def press_a_key(machine):
    menu, key = machine.game.menu, keys.pop(0)
    if key in "<>":
        menu.move(1 if key == ">" else -1)
    else:
        (menu.select if key == "!" else menu.back)()
    return [len(keys), machine.screen.lines()[2].strip()]
def open_the_audits(machine):
    for _ in range(4):
        machine.game.menu.move(1)
    machine.game.menu.select()
    machine.screen.changed = True
    return True
""")

_EVERYTHING_AT_ONCE = """

own_setup = setup


def setup(game):
    own_setup(game)
    shows = [%s]

    def everything():
        for mode in game.modes:
            mode.start()
        for show in shows:
            show.play(0)
        if %r:
            game.multiball(3, save_s=0)

    timer = game.timer(everything)
    game.on("game.ball_started", lambda: timer.start(3000))
"""


def with_everything_at_once(machine, folder):
    """One ball a game, in which every mode and show starts, and a multiball if there are balls for it."""
    shows = ", ".join(f"game.show({name!r})" for name in machine.shows)
    has_balls = Run(machine).machine.balls.stated >= 3
    rules = folder / "everything.py"
    rules.write_text(Path(machine.game.rules).read_text() + _EVERYTHING_AT_ONCE % (shows, has_balls))
    return replace(machine, game=replace(machine.game, rules=str(rules), balls_per_game=1, ball_save_s=0))


def fullest_data(machine):
    run = Run(machine)
    run.run_to(0)
    data = largest_save(machine, run.machine.game, words_of([Path(machine.game.rules).read_bytes()]))
    data["settings"] |= {"balls_per_game": machine.game.balls_per_game, "ball_save_s": machine.game.ball_save_s}
    # No switch has been silent for long, which would be a fault.
    return data | {"usage": {name: [used // 9, balls, 0] for name, (used, balls, _) in data["usage"].items()}}


def saved_files(data):
    both = (data | {"serial": data["serial"] - back} for back in (0, 1))
    return {f"saved/{'ab'[each['serial'] & 1]}": b"".join(seal(KIND, VERSION, each)) for each in both}


def saved_in(files, folder):
    """What a board with these files would boot with."""
    folder.mkdir()
    for name, content in files.items():
        if name.startswith("saved/"):
            (folder / name[6:]).write_bytes(content)
    return Saved(str(folder))


class Edges(list):
    def write(self, *edge):
        self.append(edge)

    def comment(self, _):
        pass

    def __bool__(self):
        return True


def play_on_the_host(machine, saved):
    """Gives the simulation after one game, its switches' edges, and a time at which everything was on.

    After a while each ball is taken off the table.
    """
    simulation = Simulation(machine, 1, trace=(edges := Edges()), saved=saved)
    starter, world, began_us = simulation.starter, simulation.world, 0
    starter.away, starter._players = True, 1
    simulation.advance(BREAKING_UP_US)
    starter.away = False
    starter._go_round()
    while not simulation.run.finished_games:
        simulation.advance(50_000)
        began_us = began_us or simulation.now_us * simulation.run.machine.game.play.ball
        for ball in list(world.stage.balls) if 0 < began_us < simulation.now_us - PLAY_US else ():
            world.stage.remove_ball(ball)
            world.trough.drain(ball.number)
    return simulation, edges, began_us + 3_500_000


class ChipPort:
    """Stands in for a serial port. The chip runs only while a tool waits for it, so every run is the same."""

    def __init__(self, chip):
        self._chip, self._read = chip, len(chip.usb.received)
        self.write = chip.usb.send

    @property
    def in_waiting(self):
        return len(self._chip.usb.received) - self._read

    def read(self, most):
        for _ in range(3000):
            if self.in_waiting:
                data = bytes(self._chip.usb.received[self._read : self._read + most])
                self._read += len(data)
                return data
            self._chip.run_for(1000)
        raise AssertionError(f"no answer from the chip, which said: {self._chip.usb.text[-600:]}")

    def close(self):
        pass
