"""A made-up game of 30 modes and 100 shows over 200 lights, with its rules in two files, on the chip."""

import pytest

from backbox_host.board.flashing.heap import estimate_heaps
from backbox_host.emulator.led_strip import LedStrip
from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

LIGHTS, SHOWS, MODES = 200, 100, 30
RULES = "import missions\n\ndef setup(game):\n    missions.add(game)\n"
MODE = """
    m{n} = game.mode("mission_{n}", seconds=30, priority={n})
    s{n} = m{n}.show("show_{n}")
    game.on("a.hit", m{n}.start)
    m{n}.on("target.hit", lambda: game.score({n} + 1))
    m{n}.on("{switch}.hit", lambda: s{n}.play(0))
"""
PROBES = Remote("""
import gc
def free(machine):
    gc.collect()
    return gc.mem_free()
def result(machine):
    return machine.game.play.scores(), [[fault.code, fault.device] for fault in machine.bus.faults]
""")


def colours(show, step):
    """A show's first step lights every LED, and each later one changes a tenth of them."""
    lights = range(step, LIGHTS, 10) if step else range(LIGHTS)
    return {light: (show + 1) << 16 | step << 8 | light for light in lights}


def frames_of(show):
    lit = {}
    return [list((lit := lit | colours(show, step)).values()) for step in range(6)]


def large_game(folder):
    lines = ['rules = "rules.py"', "free_play = true"]
    for show in range(SHOWS):
        steps = (", ".join(f'l{n} = "#{rgb:06x}"' for n, rgb in colours(show, step).items()) for step in range(6))
        lines += [f"[shows.show_{show}]", f"steps = [{', '.join(f'{{ ms = 40, lights = {{ {s} }} }}' for s in steps)}]"]
    lines.append("attract = true")
    modes = [MODE.format(n=n, switch="b" if n in (7, 29) else "d1") for n in range(MODES)]
    (folder / "rules.py").write_text(RULES)
    (folder / "missions.py").write_text("".join(["def add(game):", *modes, '    game.on("d2.hit", lambda: 1 // 0)']))
    lights = "\n".join(f"l{n} = {{ led = {n} }}" for n in range(LIGHTS))
    return game_file(('lamp = { led = 0, colour = "red" }', lights), extra="\n".join(lines), path=folder / "m.toml")


def test_it_loads_and_plays_and_the_estimate_errs_low(tmp_path):
    machine, chip_name = large_game(tmp_path), "pico2"  # it does not fit a Pico
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    chip, strip = wired.chip, LedStrip(wired.chip, machine.board.leds)

    def hit(*switches):
        for switch in switches:
            for closed in (True, False):
                wired.set_contact(switch, closed)
                chip.run_for(30_000)

    def assert_shown(show):
        before = len(strip.frames) + 1
        chip.run_until(lambda: len(strip.frames) >= before + 5, 600_000, "frames")
        assert len({frames_of(show).index(frame) for frame in strip.frames[before:]}) >= 3

    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    free_kb, estimate_kb = PROBES.ask(chip, "free") / 1000, estimate_heaps(machine)[chip_name].free_bytes / 1000
    print(f"{free_kb} kB free, {estimate_kb} kB estimated")
    assert_shown(SHOWS - 1)
    hit("start", "a", "target", "b", "d2")
    assert_shown(29)
    print(f"{PROBES.ask(chip, 'free') / 1000} kB free in play")
    scores, faults = PROBES.ask(chip, "result")
    assert scores == [100 + sum(range(1, MODES + 1)) + 1000 + 5]  # the target, the modes, both lanes and a drop target
    assert (faults, strip.violations) == ([["rule_error", f"missions.py:{6 * MODES + 1}"]], [])
    assert 0 <= free_kb - estimate_kb <= 16  # as test_heap.py allows on this chip
