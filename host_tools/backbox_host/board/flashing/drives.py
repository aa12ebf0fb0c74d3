"""Finds the USB drive that a board in BOOTSEL mode shows."""

import platform
import re
import string
from dataclasses import dataclass
from pathlib import Path

from backbox_host.board.flashing.chips import CHIPS, ChipType

INFO_FILE = "INFO_UF2.TXT"
_LINUX_MOUNTS = Path("/proc/mounts")
_MACOS_VOLUMES = Path("/Volumes")
_FAT_TYPES = ("vfat", "msdos", "fuseblk")


@dataclass(frozen=True)
class Drive:
    root: Path
    chip: ChipType


def bootsel_drives() -> list[Drive]:
    """Every mounted drive that is a Pico or a Pico 2."""
    drives = []
    for root in mount_points():
        try:
            info = (root / INFO_FILE).read_text(errors="replace")
        except OSError:
            continue
        drives += [Drive(root, chip) for chip in CHIPS.values() if f"Board-ID: {chip.bootsel_id}" in info]
    return drives


def mount_points() -> list[Path]:
    """Where this system may have put a USB drive."""
    system = platform.system()
    if system == "Windows":
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:]]  # A and B are floppy drives
    try:
        if system == "Darwin":
            return sorted(_MACOS_VOLUMES.iterdir())
        mounts = [line.split() for line in _LINUX_MOUNTS.read_text(errors="surrogateescape").splitlines()]
    except OSError:
        return []
    # The kernel writes a space in a path as \040.
    paths = {device: path for device, path, kind, *_ in mounts if kind in _FAT_TYPES}.values()
    return [Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)) for path in paths]
