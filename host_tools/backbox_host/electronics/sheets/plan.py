"""What is wired where. It is read back from the firmware's table, so a sheet shows the pins that the board uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from backbox.reflex.header import SCANS_PER_MS
from backbox_host.electronics.circuit.matrix_pinouts import SELECTS_164
from backbox_host.electronics.circuit.pinouts import (
    FIRST_LAMP_CHIP_NUMBER,
    INPUTS_165,
    OUTPUTS_238,
    OUTPUTS_595,
    pico_pin,
)
from backbox_host.electronics.circuit.values import COLUMN_REGISTER, SOUND_BOARDS
from backbox_host.electronics.sheets.coil_jobs import coil_jobs
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.devices import as_wired, wiring_of
from backbox_host.machine.fuses import banks, flipper_fuses
from backbox_host.machine.keys.dmd import Dmd
from backbox_host.machine.keys.values import LAMP_CHAIN_BITS, Port
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import MachineFile
from backbox_host.machine.pins import PIN_KEYS
from backbox_host.machine.wiring import PinSignal, SegmentModule, SoundTrack

PICO_CHIP = "Pico"
FIRST_INPUT_CHIP = "U1 74HCS165"  # numbered as in the schematics; with a matrix, this one reads its rows
FIRST_OUTPUT_CHIP = "U21 74HCT595"
COLUMN_CHIP = "74HC238"
FIRST_LAMP_CHIP = f"U{FIRST_LAMP_CHIP_NUMBER} 74HCT595"  # with a matrix, this one picks its column

_FIRST_LAMP_PLACE = 16


class Terminal(NamedTuple):
    """A leg of a chip."""

    chip: str
    signal: str
    pin: int


class Lead(NamedTuple):
    """A switch, a coil or a lamp. In a matrix, `terminal` is its row. An output's terminal goes to its driver."""

    name: str
    port: Port
    terminal: Terminal
    wire: str
    note: str


@dataclass(frozen=True)
class Plan:
    name: str
    switches: list[Lead]  # in the order of their ports, as are the coils
    coils: list[Lead]
    board: dict[str, int]  # the `[board]` keys in use, with their GPIO numbers
    signals: dict[str, PinSignal]  # to servos, and to other devices with a pin of their own
    lights: list[tuple[str, range]]  # those on the strip
    lamps: list[Lead]
    segment_displays: dict[str, SegmentModule]
    has_lcd: bool
    dmd: Dmd | None
    sound_board: str  # its name, if there is one
    fuses: dict[str, list[Lead]]  # the coils that each one feeds


def wiring_plan(machine: MachineFile) -> Plan:
    table = compile_machine(machine)
    board = {key: pin for key, pin in table["board"].items() if key in PIN_KEYS}
    switches = [_switch(table, at, row.wire) for at, row in enumerate(machine.switches.values())]
    jobs = coil_jobs(machine)
    coils = [
        _coil(table["coils"], at, row.wire, jobs.get(name)) for at, (name, row) in enumerate(machine.coils.items())
    ]
    strip = zip(table["lights"]["led"], table["lights"]["count"], table["lights"]["name"], strict=True)
    lights = [(name, range(led, led + count)) for led, count, name in sorted(strip) if led < table["lights"]["strip"]]
    wired = as_wired(machine)
    return Plan(
        name=table["name"],
        switches=_in_order(switches),
        coils=_in_order(coils),
        board=board,
        signals=wiring_of(wired, PinSignal),
        lights=lights,
        lamps=_in_order(_lamps(machine, table["lights"]["lamps"])),
        segment_displays=wiring_of(wired, SegmentModule),
        has_lcd=wired.display is not None,
        dmd=wired.dmd,
        sound_board=str(SOUND_BOARDS[machine.sound_board.kind]) if wiring_of(wired, SoundTrack) else "",
        fuses=_fuses(machine, coils),
    )


def by_chip(leads: Iterable[Lead]) -> dict[str, list[Lead]]:
    groups: dict[str, list[Lead]] = {}
    for lead in leads:
        groups.setdefault(lead.terminal.chip, []).append(lead)
    return groups


def on_gpio(leads: Iterable[Lead]) -> dict[int, str]:
    return {lead.port.number: lead.name for lead in leads if lead.port.bus == "gpio"}


def in_a_matrix(leads: Iterable[Lead]) -> list[Lead]:
    return [lead for lead in leads if lead.port.bus == "matrix"]


def row_terminal(row: int) -> Terminal:
    return Terminal(FIRST_INPUT_CHIP, f"D{row}", INPUTS_165[row])


def column_terminal(plan: Plan, column: int) -> Terminal:
    """A decoder picks the column where the Pico addresses it, and a shift register otherwise."""
    if "matrix_a0" not in plan.board:
        return Terminal(str(COLUMN_REGISTER), f"Q{'HGFEDCBA'[column]}", SELECTS_164[column])
    return Terminal(COLUMN_CHIP, f"Y{column}", OUTPUTS_238[column])


def lamp_terminal(chip: int, bit: int) -> Terminal:
    """`chip` is counted from the Pico. With a matrix, 0 has its columns and 1 its rows."""
    return Terminal(f"U{FIRST_LAMP_CHIP_NUMBER + chip} 74HCT595", f"Q{'ABCDEFGH'[bit]}", OUTPUTS_595[bit])


def _lamps(machine: MachineFile, places: list[int]) -> list[Lead]:
    """Undoes `compile_lights`."""
    numbers = [divmod(place - _FIRST_LAMP_PLACE, LAMP_CHAIN_BITS) for place in places]
    skipped = 2 * any(in_matrix for in_matrix, _ in numbers)
    lamps = {name: light for name, light in machine.lights.items() if light.lamp}
    return [
        Lead(
            name,
            Port("matrix" if in_matrix else "chain", number),
            lamp_terminal(1 if in_matrix else skipped + number // 8, number % 8),
            "",
            "general illumination" * light.gi,
        )
        for (name, light), (in_matrix, number) in zip(lamps.items(), numbers, strict=True)
    ]


def _in_order(leads: list[Lead]) -> list[Lead]:
    return sorted(leads, key=lambda lead: (lead.port.bus != "gpio", lead.port))


def _fuses(machine: MachineFile, coils: list[Lead]) -> dict[str, list[Lead]]:
    fed = {f"flipper {name}": windings for name, windings in flipper_fuses(machine).items()}
    fed |= {str(bank): bank.coils for bank in banks(machine)}
    return {fuse: _in_order([coil for coil in coils if coil.name in names]) for fuse, names in fed.items()}


def _gpio(number: int) -> tuple[Port, Terminal]:
    return Port("gpio", number), Terminal(PICO_CHIP, f"GP{number}", pico_pin(number))


def _input(board: Compiled, position: int) -> tuple[Port, Terminal]:
    """Undoes the compiler's `input_position`."""
    if position < 32:
        return _gpio((position + board.get("in_data", 0)) % 32)
    has_matrix = "matrix_a0" in board or "matrix_board" in board
    if has_matrix and position < 96:
        number = (position - 32) ^ 63
        return Port("matrix", number), row_terminal(number % 8)
    number = (position - 32 - 64 * has_matrix) ^ 7
    chip, bit = divmod(number, 8)
    return Port("chain", number), Terminal(f"U{1 + has_matrix + chip} 74HCS165", f"D{bit}", INPUTS_165[bit])


def _output(position: int) -> tuple[Port, Terminal]:
    """Undoes the compiler's `output_position`."""
    word, place = divmod(position, 32)
    if word == 0:
        return _gpio(place)
    number = 24 * (word - 1) + place
    chip, bit = divmod(number, 8)
    return Port("chain", number), Terminal(f"U{21 + chip} 74HCT595", f"Q{'ABCDEFGH'[bit]}", OUTPUTS_595[bit])


def _switch(table: Compiled, at: int, wire: str) -> Lead:
    switches = table["switches"]
    note = "" if switches["active_low"][at] else "normally closed"
    return Lead(switches["name"][at], *_input(table["board"], switches["position"][at]), wire, note)


def _coil(coils: Compiled, at: int, wire: str, job: str | None) -> Lead:
    high, low = coils["high"][at], coils["low"][at]
    note = f"{coils['pulse'][at] / SCANS_PER_MS:g} ms" + (f", hold {100 * high / (high + low):.3g}%" if high else "")
    return Lead(coils["name"][at], *_output(coils["position"][at]), wire, f"{job}; {note}" if job else note)
