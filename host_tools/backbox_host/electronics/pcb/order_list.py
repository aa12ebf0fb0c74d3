"""What to order for a board, as CSV: two files for the assembler, in JLCPCB's form, and one for the builder."""

from collections import Counter
from collections.abc import Sequence

from backbox_host.common.spreadsheet import spreadsheet
from backbox_host.electronics.pcb.catalogue import Extra, Kind
from backbox_host.electronics.pcb.design import Board, Part
from backbox_host.electronics.pcb.stock import stocked

UNCONFIRMED = "unconfirmed"
_WITH_LEADS = ("_THT", "Connector_", "TerminalBlock", "Fuseholder_Cylinder", "Fuseholder_Clip")
# From KiCad's angle to that of JLCPCB's reels, as KiBot and Fabrication Toolkit both have it.
_TURNS = {"SOT-23": 180, "SOT-89": 180, "SOT-223": 180, "CP_Elec": 180, "SOIC-": 270, "TSSOP-": 270, "R_Array": 90}
_PLAIN = str.maketrans({"Ω": "ohm", "µ": "u"})


def is_by_hand(kind: Kind) -> bool:
    return any(words in kind.footprint for words in _WITH_LEADS)


def _package(kind: Kind) -> str:
    return kind.footprint.partition(":")[2]


def _grouped(parts: Sequence[Part]) -> list[tuple[Kind, list[str]]]:
    """One line for each thing to buy, however many values of the circuit it serves."""
    lines: dict[tuple[str, str], tuple[Kind, list[str]]] = {}
    for part in sorted(parts, key=lambda part: part.kind.prefix):
        kind = stocked(part.kind)
        lines.setdefault((kind.number, kind.footprint), (kind, []))[1].append(part.reference)
    return list(lines.values())


def _for_a_machine(rows: Sequence[Sequence[str | float]]) -> str:
    return spreadsheet(rows, quote_all_text=False).translate(_PLAIN).removeprefix("\ufeff")


def _assembled(board: Board) -> list[Part]:
    return [part for part in board.parts if part.kind.number and not is_by_hand(part.kind)]


def _bill(board: Board) -> str:
    """With no stock number, the assembler searches for the comment, so that is then the maker's number."""
    columns = ("Comment", "Designator", "Footprint", "LCSC Part #", "Maker's number", "Value", "Stock number found in")
    rows = [
        (
            *(kind.value if kind.stock else kind.number, ",".join(names), _package(kind), kind.stock),
            *(kind.number, kind.value, kind.found_in if kind.stock else UNCONFIRMED),
        )
        for kind, names in _grouped(_assembled(board))
    ]
    return _for_a_machine([columns, *rows])


def _placement(board: Board) -> str:
    """From the Gerbers' origin, with y upwards."""
    rows = []
    for part in _assembled(board):
        x, y, angle = part.place
        turn = next((turn for start, turn in _TURNS.items() if _package(part.kind).startswith(start)), 0)
        rows.append((part.reference, round(x, 4), -round(y, 4), "Top", (angle + turn) % 360))
    return _for_a_machine([("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), *rows])


def _by_hand(board: Board) -> str:
    """What is plugged on comes last, with no designator."""
    soldered = [
        (",".join(names), len(names), kind.value, kind.maker, kind.number, kind.found_in or UNCONFIRMED)
        for kind, names in _grouped([part for part in board.parts if is_by_hand(part.kind)])
    ]
    extras = Counter[Extra]()
    for extra in (extra for part in board.parts for extra in part.kind.extras):
        extras[extra._replace(quantity=0)] += extra.quantity
    plugged = [
        ("", quantity, extra.what, extra.maker, extra.number, extra.found_in or UNCONFIRMED)
        for extra, quantity in extras.items()
    ]
    columns = ("Designator", "Quantity", "What", "Maker", "Maker's number", "Number found in")
    return spreadsheet([columns, *soldered, *plugged], quote_all_text=False)


def order_lists(board: Board) -> dict[str, str]:
    return {"bom.csv": _bill(board), "placement.csv": _placement(board), "by-hand.csv": _by_hand(board)}
