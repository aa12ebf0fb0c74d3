"""Connectors with their marks, and resistor arrays."""

from collections.abc import Mapping, Sequence

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.design import Board, Place

SIGNAL_PITCH, POWER_PITCH = 2.5, 3.96
ROW_PITCH = 1.5  # of the lines of a table


def by_pin(count: int, nets: Mapping[int, str]) -> list[str]:
    return [nets.get(pin, "") for pin in range(1, count + 1)]


def array(board: Board, value: v.Passive, at: Place, first: Sequence[str], second: Sequence[str]) -> None:
    """Up to four resistors, each from a net of `first`, on the left, to one of `second`."""
    spare = [""] * (4 - len(first))
    board.add(catalogue.array_of(value), at, *first, *spare, *spare, *reversed(second))


def signal_connector(board: Board, name: str, at: Place, pins: Sequence[tuple[str, str]], side: int = -1) -> None:
    """Each pin has a net and a mark. The marks go above it, or below for a `side` of 1, and its name opposite."""
    nets, marks = zip(*pins, strict=True)
    board.add(catalogue.signal_header(len(pins)), at, *nets, name=name, marks=marks)
    for pin, mark in enumerate(marks):
        board.write(mark, at.moved(SIGNAL_PITCH * pin, 0.5 + 3.8 * side, 90), align=side)
    board.write(name, at.moved(SIGNAL_PITCH * (len(pins) - 1) / 2, 0.5 - 4.6 * side))


def power_connector(board: Board, name: str, at: Place, pins: Sequence[tuple[str, str]], amps: float) -> None:
    """Its name goes above it, and its marks below."""
    nets, marks = zip(*pins, strict=True)
    board.add(
        catalogue.power_header(len(pins)), at, *nets, amps=[amps * bool(net) for net in nets], name=name, marks=marks
    )
    for pin, mark in enumerate(marks):
        if mark.startswith("gpio"):
            board.write(mark, at.moved(POWER_PITCH * pin, 6, 90), align=1)
        elif not mark.startswith("output"):  # a table gives those
            board.write(mark, at.moved(POWER_PITCH * pin, 6.6))
    board.write(name, at.moved(POWER_PITCH * (len(pins) - 1) / 2, -6))
