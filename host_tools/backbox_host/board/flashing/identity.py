"""Asks a board what it is, and refuses one that cannot run the firmware."""

import ast
from dataclasses import dataclass

from backbox_host.board.flashing.chips import CHIPS, ChipType
from backbox_host.board.flashing.compiling import MPY_ABI
from backbox_host.board.flashing.repl import Repl
from backbox_host.common.errors import BackboxError

OLDEST_MICROPYTHON = (1, 28)

_ASK = """import os,sys
i=sys.implementation
print((os.uname().machine if hasattr(os,'uname') else sys.platform,tuple(i.version)[:3],getattr(i,'_mpy',0)))"""
_REINSTALL = "Hold BOOTSEL while you plug the board in, then flash again, without --uf2, to install the right one."


@dataclass(frozen=True)
class Identity:
    chip: ChipType
    micropython: str


def identify(repl: Repl) -> Identity:
    """The board's chip and MicroPython version, if they can load what mpy-cross writes."""
    machine, version, mpy = _ask(repl)
    board = f"the board on {repl.port}"
    chip = next((chip for chip in CHIPS.values() if chip.mcu in machine), None)
    if chip is None:
        raise BackboxError(f"{board} is not a Pico or a Pico 2: it says {machine!r}. Choose another with --port.")
    release = _dotted(version)
    runs = f"{board} runs MicroPython {release}"
    if version < OLDEST_MICROPYTHON:
        raise BackboxError(f"{runs}, and Backbox needs {_dotted(OLDEST_MICROPYTHON)} or later. {_REINSTALL}")
    # `_mpy` holds the version in bits 0-7, the sub-version in bits 8-9 and the architecture in bits 10-13.
    abi, arch_number = (mpy & 0xFF, mpy >> 8 & 0x3), mpy >> 10 & 0xF
    if abi != MPY_ABI:
        raise BackboxError(
            f"{runs}, which loads .mpy version {_dotted(abi)}, and Backbox compiles to {_dotted(MPY_ABI)}. {_REINSTALL}"
        )
    if arch_number != chip.arch_number:
        build = "RISC-V" if "RISCV" in machine else "another architecture"
        raise BackboxError(f"{runs} built for {build}, and Backbox needs the ARM build ({chip.arch}). {_REINSTALL}")
    return Identity(chip, release)


def _ask(repl: Repl) -> tuple[str, tuple[int, ...], int]:
    answer = repl.exec(_ASK).strip()
    try:
        machine, version, mpy = ast.literal_eval(answer)
    except (SyntaxError, TypeError, ValueError):
        raise BackboxError(
            f"the board on {repl.port} answered {answer!r} when asked for its version. "
            "Remove any boot.py that prints in the background."
        ) from None
    return machine, version, mpy


def _dotted(numbers: tuple[int, ...]) -> str:
    return ".".join(map(str, numbers))
