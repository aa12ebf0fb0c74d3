"""Checks a UF2 image before it goes to a board, which ignores a wrong one without a word."""

import struct
from dataclasses import dataclass
from pathlib import Path

from backbox_host.board.flashing.chips import CHIPS, ChipType
from backbox_host.common.errors import InputError, located

# Two magic numbers, flags, address, payload size, block number, block count, family, payload, a last magic number.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_RP2350_RISCV_FAMILY = 0xE48BFF5A
_REMEDY = "Leave out --uf2 to use the official MicroPython."


@dataclass(frozen=True)
class Image:
    """A whole MicroPython image."""

    name: str
    chip: ChipType
    content: bytes


def read_image(file: Path) -> Image:
    try:
        return parse_image(str(file), file.read_bytes())
    except OSError as error:
        raise InputError(located(file, None, f"cannot read it: {error.strerror}. {_REMEDY}")) from error


def parse_image(name: str, content: bytes) -> Image:
    def refusal(problem: str) -> InputError:
        return InputError(located(name, None, f"{problem}. {_REMEDY}"))

    # An RP2350 image also holds a block of another family, so blocks are counted by family.
    payloads: dict[int, list[bytes]] = {}
    counts: dict[int, int] = {}
    whole_blocks = content[: len(content) - len(content) % _BLOCK.size]
    for first, second, _, _, size, _, count, family, payload, last in _BLOCK.iter_unpack(whole_blocks):
        if (first, second, last) != _MAGIC:
            raise refusal("this is not a UF2 file")
        payloads.setdefault(family, []).append(payload[:size])
        counts[family] = count
    if not payloads:
        raise refusal("this is not a UF2 file")

    chip = next((chip for chip in CHIPS.values() if chip.uf2_family in payloads), None)
    if chip is None:
        if _RP2350_RISCV_FAMILY in payloads:
            raise refusal("this image is built for RISC-V, and Backbox needs the ARM build")
        raise refusal("this image is not for a Pico or a Pico 2")
    if len(payloads[chip.uf2_family]) < counts[chip.uf2_family]:
        raise refusal("this image is cut short")
    if b"MicroPython" not in b"".join(payloads[chip.uf2_family]):
        raise refusal("this image is not MicroPython")
    return Image(name, chip, content)
