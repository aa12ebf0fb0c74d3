"""The machines that must fit the circuit boards as they are."""

from functools import cache
from pathlib import Path

from backbox_host.machine import starter
from backbox_host.machine.reader import load_machine, parse_machine
from support.sample_machines import CASES

FOR_THE_BOARDS = ("classic", "reels", "modern", "starter", "everything")
_FILES = {"starter": Path(starter.__file__).parent / "template/machine.toml", "rebuilt": CASES / "rebuilt.toml"}
EVERYTHING = "\n".join(
    [
        'name = "Everything"',
        "supply_volts = 50",
        "[board]\nmatrix_board = true\ncurrent_sense = true",
        "[switches]",
        'start = { input = "gpio:2" }',
        'ramp_opto = { input = "chain:40", normally_closed = true }',
        'home = { input = "chain:0", kind = "ball" }',
        *(f's{n} = {{ input = "matrix:{n // 8},{n % 8}" }}' for n in range(64)),
        "[coils]",
        *(f'c{n} = {{ output = "chain:{n}", ohms = 10 }}' for n in range(24)),
        *(f'c{n} = {{ output = "chain:{n}", ohms = 15, volts = 20 }}' for n in range(24, 32)),
        '[ball_devices]\ntrough = { kind = "trough", switches = ["home"], coil = "c0" }',
        '[game]\nstart_button = "start"',
        "[lights]",
        *(f'l{n} = {{ lamp = "matrix:{n // 8},{n % 8}" }}' for n in range(64)),
        *(f'flasher{n} = {{ coil = "c{n}" }}' for n in range(24, 32)),
        'string = { lamp = "chain:3", gi = true }',
        "[sounds]\nding = { track = 1 }",
    ]
)


@cache
def for_the_boards(name):
    if name == "everything":
        return parse_machine(EVERYTHING)
    return load_machine(_FILES.get(name, name))


@cache
def made(name, make):
    """The files of one of its two sets."""
    return make(for_the_boards(name))
