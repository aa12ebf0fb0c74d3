"""A large game, imported from MPF, has room on a Pico 2 and plays there as it does on the host."""

import os
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from backbox_host.board.flashing import board_files
from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.emulator.remote import Remote
from backbox_host.machine.dmd.art_file import art_checksum
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from host.mpf.differential.backbox_side import import_mpf
from host.mpf.differential.random_modes import random_modes
from host.mpf.differential.small_machines import write_machine
from support.display_bus import DisplayBus
from support.on_chip import powered_on
from support.real_data import OUTSIDE_DATA
from support.worst_day import Edges

pytestmark = [pytest.mark.chip, pytest.mark.slow]

MODES, SHOWS = 35, 250
PROBES = Remote("""
import gc, time
longest_ms = before = 0
def each_pass(machine):
    global longest_ms, before
    now = time.ticks_ms()
    if before:
        longest_ms = max(longest_ms, time.ticks_diff(now, before))
    before = now
def free(machine):
    gc.collect()
    return gc.mem_free()
def result(machine):
    faults = [[fault.code, fault.device] for fault in machine.bus.faults]
    return machine.game.play.scores(), machine.game.play.ball, faults, longest_ms
""")


def made_up_game(folder):
    """Random modes, each of which also plays seven shows of its own."""
    yaml = YAML(typ="safe", pure=True)
    write_machine("random:0", folder)
    config = yaml.load(folder / "config/config.yaml")
    for number in range(len(config["modes"]), MODES):
        name, shows = f"mission{number}", [f"show{n}" for n in range(number - 3, SHOWS, MODES - 3)]
        text = repr(random_modes(number)["red"])
        for stem in ("event", "counter", "steps", "timer", "shot"):  # so that no two modes share a device or an event
            for digit in "123456789":
                text = text.replace(f"{stem}{digit}", f"{stem}{number}x{digit}")
        sections = eval(text)
        sections["mode"]["priority"] = 400 + number
        sections["shows"] = {show: [{"duration": 0.1, "lights": {"row": c}} for c in ("red", "blue")] for show in shows}
        sections["show_player"] = {f"s_{'abcdef'[at % 6]}_active.{at}": {s: {"loops": 1}} for at, s in enumerate(shows)}
        (folder / f"modes/{name}/config").mkdir(parents=True)
        with (folder / f"modes/{name}/config/{name}.yaml").open("w") as file:
            file.write("#config_version=6\n")
            yaml.dump(sections, file)
        config["modes"].append(name)
    with (folder / "config/config.yaml").open("w") as file:
        file.write("#config_version=6\n")
        yaml.dump(config, file)
    return folder


def public_game(name):
    folder = Path(os.environ.get("BACKBOX_MPF_MACHINES", "nowhere"), name)
    if not folder.is_dir():
        pytest.skip(f"{name} {OUTSIDE_DATA}: point BACKBOX_MPF_MACHINES at the folder that holds it")
    return folder


def first_ball_on_the_host(machine):
    """Gives the simulation just after the ball, and its switches' edges."""
    simulation = Simulation(machine, 1, trace=(edges := Edges()))
    simulation.starter._players = 1
    while simulation.run.machine.game.play.ball < 2 and not simulation.run.finished_games:
        simulation.advance(100_000)
        assert simulation.now_us < 200e6
    return simulation, edges


class LittleToSpareError(AssertionError):
    pass


MISSES = pytest.mark.xfail(reason="It fits, but not with 100 kB to spare", strict=True, raises=LittleToSpareError)


@pytest.mark.parametrize(
    "name", ["made up", "mpf-examples/demo_man", "grand-prix", pytest.param("greekgods", marks=MISSES)]
)
def test_it_fits_and_plays_a_ball(name, tmp_path):
    import_mpf(made_up_game(tmp_path / "mpf") if " " in name else public_game(name), "config.yaml", tmp_path / "m.toml")
    machine = load_machine(tmp_path / "m.toml")
    assert " " not in name or len(machine.shows) >= SHOWS
    fit = Fit(machine)
    heap = fit.heaps["pico2"]
    simulation, edges = first_ball_on_the_host(machine)
    wired = powered_on(machine, board_files(fit.own_files()[0]), remote=PROBES)
    if machine.dmd:
        DisplayBus(wired.chip, machine.board).start_dmd(art_checksum(machine))
    for time_us, switch, closed in edges:
        if not time_us:
            wired.set_contact(switch, closed)
    wired.boot(9e6)
    start_us = wired.next_scan_us()
    for time_us, switch, closed in edges:
        wired.contact_at(start_us + time_us, switch, closed)
    at_start = PROBES.ask(wired.chip, "free")
    wired.chip.run_to(start_us + simulation.now_us / 2)
    in_play = PROBES.ask(wired.chip, "free")
    wired.chip.run_to(start_us + simulation.now_us + 200_000)
    scores, ball, faults, longest_ms = PROBES.ask(wired.chip, "result")
    print(f"{name}: boots in {start_us / 1e6:.1f} s, {at_start} free ({heap.free_bytes} estimated), {in_play} in play,")
    print(f"{heap.spare_bytes} to spare, a ball of {simulation.now_us / 1e6} s, {scores}, longest pass {longest_ms} ms")
    play = simulation.run.machine.game.play
    assert (scores, ball, faults) == (play.scores(), play.ball, [])
    assert (scores[0] > 0, longest_ms < 1500) == (True, True)  # two seconds would shut it down
    assert at_start >= heap.free_bytes
    assert in_play >= heap.spare_bytes >= 0
    if heap.spare_bytes < 100_000:
        raise LittleToSpareError(heap.spare_bytes)
