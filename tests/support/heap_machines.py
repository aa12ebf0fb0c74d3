"""Machines of many sizes, and the heap that each leaves on the emulated chip."""

import re
from bisect import bisect
from dataclasses import replace

from backbox_host.board.flashing import board_files
from backbox_host.board.flashing.board_paths import compiled_path
from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.board.flashing.late_code import late_modules, loaded_together, words_of
from backbox_host.emulator.bench.full_machine import full_machine
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import load_machine, machine_path, parse_machine
from backbox_host.mpf.importer import import_machine
from support.hand_played import game_file
from support.on_chip import powered_on
from support.real_data import real
from support.sample_machines import matrix_bench

DEMO = machine_path("demo").read_text()
RULES = machine_path("demo").with_name("demo_rules.py").read_text()


def padded_demo(folder, switches=35, coils=14, lights=0, show_steps=0):
    """The demo with more switches, coils and lights, whose names have 20 characters, and a show over those lights."""
    names = [f"a_spare_light_no_{n:03}" for n in range(lights)]
    rows = {
        "switches": [f'a_spare_switch_n_{n:03} = {{ input = "chain:{31 + n}" }}' for n in range(switches - 35)],
        "coils": [f'a_spare_coil_no__{n:03} = {{ output = "chain:{11 + n}" }}' for n in range(coils - 14)],
        "lights": [f"{name} = {{ led = {200 + n} }}" for n, name in enumerate(names)],
    }
    text = DEMO
    for section, lines in rows.items():
        text = text.replace(f"\n[{section}]\n", "\n".join(["", f"[{section}]", *lines, ""]))
    steps = [(100, dict.fromkeys(names, ("red", "blue")[step % 2])) for step in range(show_steps)]
    show = f"    game.on('game.started', game.show({steps}).play)\n" if steps else ""
    (folder / "demo_rules.py").write_text(RULES + show)
    (folder / "machine.toml").write_text(text)
    return parse_machine(text, folder / "machine.toml")


MACHINES = {
    # The estimate's factors were fitted to these,
    **{name: lambda _, name=name: load_machine(name) for name in ("bench", "demo", "classic", "reels", "modern")},
    # and not to these.
    "largest whitewood": lambda _: full_machine(),
    "largest game": lambda folder: padded_demo(folder, 128, 48),
    "matrix": lambda _: matrix_bench(),
    "small game": lambda _: game_file(),
    "lisy": lambda _: replace(load_machine("demo"), mode="lisy"),
    "many lights": lambda folder: padded_demo(folder, 80, 30, 200),
    "long show": lambda folder: padded_demo(folder, 50, 20, 30, 12),
    **{name: lambda _, name=name: imported(name) for name in ("demo-man", "greek-gods", "trogdor")},
}


def largest_that_fits_a_pico(folder):
    """The demo, with as many more switches as a Pico holds, with its record of wear, once 10 more lights are in."""

    def is_too_large(switches):
        fit = Fit(padded_demo(folder, switches, 14, 10))
        return not (fit.fits["pico"] and fit.keeps_wear["pico"])

    sizes = range(35, 129, 2)
    too_large = bisect(sizes, False, key=is_too_large)
    assert 0 < too_large < len(sizes)
    return padded_demo(folder, sizes[too_large - 1], 14, 10)


def imported(name):
    """From somebody else's MPF config. The test skips without it."""
    return import_machine(real(f"configs/{name}")).machine


# In place of the first passes of the main loop. It is kept small, since it takes heap itself.
_MEASURE = """
from backbox.game.machine import Machine
def poll(machine, late=%r):
    gc.collect()
    print("free", gc.mem_free(), len(machine.bus.faults), "of", gc.mem_free() + gc.mem_alloc())
    __import__("micropython").qstr_info()
    if not late:
        raise SystemExit
    __import__(late.pop())
Machine.poll = poll
run()
"""


def measured(machine, chip):
    """The free heap just after boot, and then with the most late code at once. That must take no new pool."""
    own = machine_files(machine)
    words = words_of(source for path, source in own.items() if path.endswith(".py"))
    files = board_files(own, chip)
    choices = loaded_together(late_modules(own["modules.txt"].decode().split(), words))
    late = sorted(max(choices, key=lambda modules: sum(len(files[compiled_path(each)]) for each in modules)))
    files["main.py"] = files["main.py"].removesuffix(b"run()\n") + (_MEASURE % late).encode()
    board = powered_on(machine, files, chip=chip).chip
    board.run_until(lambda: "Reason" in board.usb.text, 9e6, "answer")
    print(board.usb.text)
    rows = re.findall(r"free (\d+) (\d+) of \d+\s+qstr pool: n_pool=(\d+)", board.usb.text)
    assert (len(rows), {faults for _, faults, _ in rows}, rows[0][2]) == (len(late) + 1, {"0"}, rows[-1][2])
    return int(rows[0][0]), int(rows[-1][0])
