"""The pins of the boards' connectors, found by the names and marks that are printed beside them."""

from functools import cache
from typing import NamedTuple

from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import Board, Part

MAIN, SUPPLY, MATRIX = "main", "supply", "matrix"
CHAINED = DRIVER, INPUT, LAMP = "driver", "input", "lamp"  # a machine may have several, so they are numbered


class Pin(NamedTuple):
    board: str  # such as "main" or "driver 2", counted from the main board
    connector: str
    number: int
    mark: str

    @property
    def place(self) -> str:
        return f"{self.board}, {self.connector}"


def design_of(board: str) -> Board:
    return boards()[board.partition(" ")[0]]


def header(place: str) -> Part:
    """`place` is such as "driver 2, COILS"."""
    board, _, name = place.partition(", ")
    return design_of(board).named(name)


def pins_of(place: str) -> list[Pin]:
    """Those that are connected."""
    board, _, name = place.partition(", ")
    part = header(place)
    marks = part.marks or part.nets
    return [Pin(board, name, at + 1, marks[at]) for at, net in enumerate(part.nets) if net]


def pins_on(board: str) -> list[Pin]:
    names = [part.name for part in design_of(board).parts if part.kind.prefix == "J"]
    return [pin for name in names for pin in pins_of(f"{board}, {name}")]


@cache
def count_marked(board: str, word: str) -> int:
    """How many of `word` 0, `word` 1 and so on the board has."""
    return sum(pin.mark.partition(" ")[0] == word and pin.mark[-1].isdigit() for pin in pins_on(board))


def board_names(counts: dict[str, int]) -> list[str]:
    return [f"{kind} {n + 1}" if kind in CHAINED else kind for kind, count in counts.items() for n in range(count)]


def is_ribbon(place: str) -> bool:
    return header(place).kind.value.startswith("ribbon")
