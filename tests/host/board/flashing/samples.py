"""Files for the flashing tests."""

import struct
from pathlib import Path

MAIN = b'"""Backbox: what the board boots."""\nimport backbox\n'
RP2040, ABSOLUTE, RP2350_ARM, RP2350_RISCV = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A


def write_tree(root: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)


def read_tree(root: Path) -> dict[str, bytes]:
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*") if file.is_file()}


def uf2(family: int, payload: bytes = b"MicroPython v1.28.0", blocks: int = 3) -> bytes:
    return b"".join(
        struct.pack("<8I476sI", 0x0A324655, 0x9E5D5157, 0x2000, 256 * n, 256, n, blocks, family, payload, 0x0AB16F30)
        for n in range(blocks)
    )


def bootsel_drive(root: Path, board_id: str) -> Path:
    write_tree(root, {"INFO_UF2.TXT": f"UF2 Bootloader v3.0\nModel: Raspberry Pi\nBoard-ID: {board_id}\n".encode()})
    return root
