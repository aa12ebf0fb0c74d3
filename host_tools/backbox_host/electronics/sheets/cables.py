"""The cables between the boards, and those from their supplies."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from backbox_host.electronics.pcb.cells import FROM_MAIN, TO_NEXT
from backbox_host.electronics.sheets.connector_pins import (
    DRIVER,
    INPUT,
    LAMP,
    MAIN,
    MATRIX,
    SUPPLY,
    board_names,
    header,
    is_ribbon,
    pins_of,
)
from backbox_host.electronics.sheets.plan import Plan, in_a_matrix


class Cable(NamedTuple):
    start: str  # a board and its connector, as in "driver 1, POWER OUT", or something that is no board
    end: str
    kind: str

    @property
    def places(self) -> list[str]:
        return [end for end in self[:2] if ", " in end]


def cables(plan: Plan, counts: dict[str, int], apart: dict[int, float]) -> Iterator[Cable]:
    """`apart` has the volts of each driver board that is not on the main supply."""

    def each(kind: str) -> list[str]:
        return board_names({kind: counts[kind]})

    yield _from_outside("The 5 V supply", f"{MAIN}, 5 V IN")
    if counts[SUPPLY]:
        yield _from_outside("The coil supply", f"{SUPPLY}, COIL SUPPLY")
        yield _from_outside("The door's switch", f"{SUPPLY}, DOOR SWITCH")
        yield _between(f"{SUPPLY}, TO MAIN BOARD", f"{MAIN}, FROM SUPPLY BOARD")
    on_the_rail = [board for number, board in enumerate(each(DRIVER), 1) if number not in apart]
    rail = [f"{MAIN}, TO DRIVER BOARDS", *(f"{board}, POWER OUT" for board in on_the_rail)]
    yield from _chain(rail[0], on_the_rail, "POWER IN", "POWER OUT")
    if apart:
        yield _from_outside("The second supply", f"{SUPPLY}, SECOND SUPPLY")
        yield _between(rail[-1], f"{SUPPLY}, RAIL IN")
        yield from _chain(f"{SUPPLY}, SECOND OUT", (f"{DRIVER} {number}" for number in apart), "POWER IN", "POWER OUT")
    yield from _chain(f"{MAIN}, DRIVER BOARDS", each(DRIVER))
    if in_a_matrix(plan.switches):
        yield _between(f"{MAIN}, MATRIX", f"{MATRIX}, FROM MAIN BOARD")
    yield from _chain(f"{MAIN}, INPUT BOARDS", each(INPUT))
    lamp_matrix = [MATRIX] * bool(in_a_matrix(plan.lamps))
    yield from _chain(f"{MAIN}, LAMP BOARDS", lamp_matrix + each(LAMP))
    yield from (_from_outside("The lamp matrix's supply", f"{board}, LAMP SUPPLY") for board in lamp_matrix)
    yield from (_from_outside("The lamps' supply", f"{board}, LAMP SUPPLY") for board in each(LAMP))


def _chain(start: str, boards: Iterable[str], inlet: str = FROM_MAIN, outlet: str = TO_NEXT) -> Iterator[Cable]:
    for board in boards:
        yield _between(start, f"{board}, {inlet}")
        start = f"{board}, {outlet}"


def _between(start: str, end: str) -> Cable:
    if is_ribbon(end):
        return Cable(start, end, f"{len(header(end).nets)}-way ribbon: its stripe to pin 1 at both ends")
    return Cable(start, end, _way(end, (f"pin {pin.number} to {pin.number}" for pin in pins_of(end))))


def _from_outside(source: str, end: str) -> Cable:
    return Cable(source, end, _way(end, (f"{pin.mark} on pin {pin.number}" for pin in pins_of(end))))


def _way(end: str, wires: Iterable[str]) -> str:
    return f"{header(end).kind.value}: {', '.join(wires)}"
