"""Machines of many sizes, and the heap that each leaves on the emulated chip."""

from dataclasses import replace

from backbox_host.bench.full_machine import full_machine
from backbox_host.flashing import board_files
from backbox_host.machines.compiler import machine_files
from backbox_host.machines.model import BoardPins
from backbox_host.machines.reader import load_machine, machine_path, parse_machine
from hand_played import game_file
from on_chip import powered_on
from sample_machines import bench, matrix_bench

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
    "bench": lambda _: bench(),
    "largest whitewood": lambda _: full_machine(),
    "demo": lambda _: load_machine("demo"),
    "modern": lambda _: load_machine("modern"),
    "classic": lambda _: load_machine("classic"),
    "reels": lambda _: load_machine("reels"),
    "largest game": lambda folder: padded_demo(folder, 128, 48),
    "show": lambda folder: padded_demo(folder, 60, 24, 60, 6),
    "modern without sensing": lambda _: replace(load_machine("modern"), board=BoardPins()),
    "matrix": lambda _: matrix_bench(),
    "small game": lambda _: game_file(),
    "lisy": lambda _: replace(load_machine("demo"), mode="lisy"),
    "many lights": lambda folder: padded_demo(folder, 80, 30, 200),
    "long show": lambda folder: padded_demo(folder, 50, 20, 30, 12),
}


def free_on_the_chip(machine):
    """Bytes just after boot, and the faults. The firmware is as it is flashed, but for one line that asks."""
    ask = """
from backbox.game.machine import Machine
def poll(machine, _):
    gc.collect()
    print("heap", gc.mem_free(), len(machine.bus.faults))
    __import__("micropython").qstr_info()
    print(" end")
    raise SystemExit
Machine.poll = poll
run()
"""
    files = board_files(machine_files(machine), "pico")
    chip = powered_on(machine, files | {"main.py": files["main.py"].removesuffix(b"run()\n") + ask.encode()}).chip
    chip.run_until(lambda: " end" in chip.usb.text or "Error" in chip.usb.text, 6e6, "answer")
    assert "Error" not in chip.usb.text
    print(chip.usb.text)
    free, faults = chip.usb.text.partition("heap ")[2].split()[:2]
    return int(free), int(faults)
