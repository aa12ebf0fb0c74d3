"""Reads the committed boards, with no KiCad and nothing of the code that made them."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import sexpdata

FOLDER = Path(__file__).parents[2] / "wiring" / "boards"


class Pin(NamedTuple):
    name: str
    kind: str
    unit: int


class Footprint(NamedTuple):
    value: str
    symbol: str
    library_name: str
    place: tuple[float, ...]
    nets: dict[int, str]  # by pad. One that is not connected has "".
    pins: dict[int, Pin]  # its symbol's
    pads: dict[int, tuple[float, float]]  # where each is on the board
    leads: int  # that go through the board


def children(node, name):
    return [each[1:] for each in node if isinstance(each, list) and str(each[0]) == name]


def child(node, name):
    return children(node, name)[0]


def _properties(node):
    return {key: value for key, value, *_ in children(node, "property")}


@cache
def read(board, suffix):
    return sexpdata.loads((FOLDER / board / f"{board}.kicad_{suffix}").read_text("utf-8"), nil=None, true=None)


def _pins(symbol):
    return {
        int(child(pin, "number")[0]): Pin(child(pin, "name")[0], str(pin[0]), int(unit[0].split("_")[-2]))
        for unit in children(symbol, "symbol")
        for pin in children(unit, "pin")
    }


@cache
def footprints(board):
    sheet, found = read(board, "sch"), {}
    library = {symbol[0]: _pins(symbol) for symbol in children(child(sheet, "lib_symbols"), "symbol")}
    symbols = {_properties(each)["Reference"]: child(each, "lib_id")[0] for each in children(sheet, "symbol")}
    for node in children(read(board, "pcb"), "footprint"):
        nets = {int(pad[0]): child(pad, "net")[1] for pad in children(node, "pad") if pad[0]}
        nets = {pad: "" if net.startswith("unconnected-") else net for pad, net in nets.items()}
        reference, value = _properties(node)["Reference"], _properties(node)["Value"]
        symbol = symbols[reference]
        place = (*child(node, "at"), 0)[:3]
        pads = {int(pad[0]): _moved(place, *child(pad, "at")[:2]) for pad in children(node, "pad") if pad[0]}
        leads = sum(str(pad[1]) == "thru_hole" for pad in children(node, "pad"))
        found[reference] = Footprint(value, symbol, node[0], place, nets, library[symbol], pads, leads)
    return found


def _moved(place, x, y):
    cos, sin = math.cos(math.radians(place[2])), math.sin(math.radians(place[2]))
    return place[0] + x * cos + y * sin, place[1] - x * sin + y * cos


def pours(board):
    """Each has its net, its layer and its corners."""
    return [
        (
            child(each, "net_name")[0],
            child(each, "layer")[0],
            tuple(map(tuple, children(child(child(each, "polygon"), "pts"), "xy"))),
        )
        for each in children(read(board, "pcb"), "zone")
    ]


def outer_pour_corners(board):
    """Each corner of the copper that fills the pours of the front and the back."""
    return [
        point
        for zone in children(read(board, "pcb"), "zone")
        if child(zone, "layer")[0] in ("F.Cu", "B.Cu")
        for filled in children(zone, "filled_polygon")
        for point in children(child(filled, "pts"), "xy")
    ]


def silkscreen(board):
    """Each text, with its x and y."""
    return [(each[0], *child(each, "at")[:2]) for each in children(read(board, "pcb"), "gr_text")]
