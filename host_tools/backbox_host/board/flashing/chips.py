"""What differs between the two boards."""

from dataclasses import dataclass

from backbox_host.common.errors import InputError


@dataclass(frozen=True)
class ChipType:
    name: str  # as in --chip
    title: str
    mcu: str  # how `os.uname().machine` ends
    arch: str  # mpy-cross's -march
    arch_number: int  # the same, as `sys.implementation._mpy` holds it
    watchdog_ctrl: int  # register address
    bootsel_id: str  # Board-ID in INFO_UF2.TXT
    uf2_family: int
    official_board: str  # MicroPython's name for the board


PICO = ChipType(
    name="pico",
    title="Pico",
    mcu="RP2040",
    arch="armv6m",
    arch_number=4,
    watchdog_ctrl=0x40058000,
    bootsel_id="RPI-RP2",
    uf2_family=0xE48BFF56,
    official_board="RPI_PICO",
)
PICO2 = ChipType(
    name="pico2",
    title="Pico 2",
    mcu="RP2350",
    arch="armv7emsp",
    arch_number=7,
    watchdog_ctrl=0x400D8000,
    bootsel_id="RP2350",
    uf2_family=0xE48BFF59,
    official_board="RPI_PICO2",
)
CHIPS = {chip.name: chip for chip in (PICO, PICO2)}


def chip_named(name: str) -> ChipType:
    """The chip that `--chip name` means."""
    if name not in CHIPS:
        raise InputError(f"unknown chip {name!r}. Choose {' or '.join(CHIPS)}.")
    return CHIPS[name]
