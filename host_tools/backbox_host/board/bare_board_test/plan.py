"""The machine that the test runs: one flipper, on pins that no default gives to a coil or to the heartbeat."""

import json
from collections.abc import Mapping
from pathlib import Path

from backbox import tables
from backbox_host.board.flashing import board_files, board_paths, prepared
from backbox_host.board.flashing.chips import ChipType
from backbox_host.board.flashing.in_flash import block_offsets
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import parse_machine

BUTTON, COIL, HEARTBEAT = PINS = (26, 27, 28)
PULSE_MS = 8
LONGEST_PULSE_MS = 10
HOLD_HIGH_MS = 0.5

HANG_MARK = 0x7B0000  # in the scratch register, above the milliseconds of the hang

_ON_BOARD = Path(__file__).parent / "on_board"
_DRIVER = "stages"
_MACHINE = f"""
[board]
heartbeat = {HEARTBEAT}
[switches]
button = {{ input = "gpio:{BUTTON}", kind = "button" }}
[coils.coil]
output = "gpio:{COIL}"
pulse_ms = {PULSE_MS}
max_pulse_ms = {LONGEST_PULSE_MS}
hold_duty = 0.1
rest_ms = 1
heat_ms = 10000
cool_duty = 0.25
[flippers]
flipper = {{ button = "button", coil = "coil" }}
"""


def files(chip: ChipType) -> dict[str, bytes]:
    """What `flash` would put on the board for that machine, and the test's own modules."""
    own = machine_files(parse_machine(_MACHINE))
    own[tables.FILE_NAME] = _with_driver(own[tables.FILE_NAME])
    for module in (_DRIVER, "instruments", "flash_chip"):
        own[f"{module}.py"] = prepared((_ON_BOARD / f"{module}.py").read_bytes(), chip.name)
    built = board_files(own, chip.name)
    built[f"backbox/board/drivers/{_DRIVER}.mpy"] = built.pop(f"{_DRIVER}.mpy")
    return built


def _with_driver(table_file: bytes) -> bytes:
    table = json.loads(table_file.partition(b"\n")[2])
    table["board"]["drivers"].append(_DRIVER)
    table["saved_in"] = None  # its filesystem is the host's, and cannot be written
    return tables.encode(table)


def _scratch_register(chip: ChipType, word: int) -> int:
    return chip.watchdog_ctrl + 0x0C + 4 * word


def hang_register(chip: ChipType) -> int:
    """The firmware keeps its reasons for shutting down in the two before it."""
    return _scratch_register(chip, 2)


def program(chip: ChipType, rounds: int, served: Mapping[str, bytes]) -> str:
    """The code that runs the test. Each round has a stall, two long presses, and ten taps under each load."""
    plan = {
        "button": BUTTON,
        "coil": COIL,
        "heartbeat": HEARTBEAT,
        "pulse_ms": PULSE_MS,
        "too_long_ms": 2 * LONGEST_PULSE_MS,
        "rounds": rounds,
        "taps": 10,
        "longest_hang_ms": 2000,
        "shutdown_register": _scratch_register(chip, 0),
        "hang_register": hang_register(chip),
        "hang_mark": HANG_MARK,
        "code_blocks": block_offsets(served[board_paths.CODE]),
    }
    return f"{(_ON_BOARD / 'loader.py').read_text()}\nhost = Host({plan})\nmain(host)"
