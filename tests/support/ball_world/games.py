"""Plays one seeded game, and says what went wrong in it."""

import random
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

from backbox.game import coil_test
from backbox_host.common.errors import InputError
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.run import Run
from support.ball_world.layouts import draw_layout
from support.ball_world.referee import HANGS, Referee
from support.ball_world.technician import Technician
from support.ball_world.wiring import Wiring
from support.ball_world.world import World


class Outcome(NamedTuple):
    failure: tuple[str, str] | None  # its kind, and the details
    story: str = ""
    faults: tuple[str, ...] = ()
    had_effect: bool = False  # of a defect
    comparisons: int = 0
    named_alone: bool = False  # some fault names the bad switch, and no other


def play_seed(seed, defects=False, verbose=False):
    layout = draw_layout(random.Random(f"layout {seed}"))
    heading = f"{layout.toml}\n{layout.rules}\n" if verbose else ""
    with tempfile.TemporaryDirectory() as folder:
        if layout.rules:
            Path(folder, "rules.py").write_text(layout.rules)
        try:
            machine = parse_machine(layout.toml, Path(folder, "machine.toml"))
        except InputError as error:
            return Outcome(("the machine file was refused", str(error).splitlines()[0].partition(": ")[2]), heading)
        outcome = play(machine, seed, defects, verbose, layout.rules, layout.holds)
    return outcome._replace(story=heading + outcome.story)


def play(machine, seed, defects=False, verbose=False, rules="", holds=()):
    run = Run(machine)
    wiring = Wiring(run, verbose)
    referee = Referee(run, wiring, rules)

    def pulse_us(servo):
        device = run.machine.device(servo)
        return lambda: device.pulse_us

    def test_coil(coil):
        """As the service menu and the link do."""
        run.catch_up(round(wiring.now * 1000))
        answer = coil_test.test_coil(run.machine, list(machine.coils).index(coil))
        run.wake()
        return answer

    world = World(machine, wiring, referee, random.Random(f"world {seed}"), pulse_us, holds, defects)
    world.technician = Technician(world, machine, random.Random(f"technician {seed}"), test_coil)
    wiring.note("world", f"{world.player.players} to play; mishaps: {', '.join(world.mishaps)}")
    referee.watch(world)
    defect = _break_a_switch(world, random.Random(f"defect {seed}")) if defects else ""
    try:
        wiring.run_until_stopped()
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        story = "\n".join([*(wiring.timeline or ()), traceback.format_exc()])
        return Outcome((f"{type(error).__name__} in {Path(where.filename).name}:{where.lineno}", str(error)), story)
    faults = tuple(f"{fault.code} {fault.device} {fault.detail}".strip() for fault in run.machine.bus.faults)
    named = [words for fault in faults if defect.partition(" ")[0] in (words := _switches_in(fault, machine))]
    failure = _judge_defect(referee.failures, bool(named), defect) if defects else next(iter(referee.failures), None)
    story = "\n".join([*wiring.timeline, f"faults: {', '.join(faults) or 'none'}"]) if verbose else ""
    return Outcome(failure, story, faults, bool(referee.failures), referee.comparisons, any(len(w) == 1 for w in named))


def _break_a_switch(world, rng):
    switch = rng.choice(world.ball_switches if rng.random() < 0.9 else world.playfield.switches)
    stuck, ms = rng.random() < 0.5, rng.choice((0, rng.randint(6000, 30_000)))
    if ms:
        world.wiring.after(ms, world.wiring.break_switch, switch, stuck)
    else:
        world.wiring.break_switch(switch, stuck)
    return f"{switch} {'stuck' if stuck else 'dead'} from {ms / 1000:g} s"


def _switches_in(fault, machine):
    return {word for word in fault.replace(",", "").split() if word in machine.switches}


def _judge_defect(failures, is_named, defect):
    """A defect had an effect if the game broke any rule that a sound machine is held to."""
    for kind, details in failures:
        if kind in HANGS:
            return kind, f"{defect}; {details}"
    if failures and not is_named:
        return f"not named, though {failures[0][0]}", f"{defect}; {failures[0][1]}"
    return None
