"""Committed boards, plugged together as `backbox wiring` says. Pins go by their names in KiCad's symbols."""

import math
import re
from collections import defaultdict
from functools import cached_property

from backbox_host.electronics.sheets.connector_pins import board_names
from support.kicad_files import footprints, silkscreen

_SUPPLY = re.compile(r"(.*_)?(A?GND|3V3|5V|48V|RETURN|SOURCES|FUSED)(_.*)?")  # no signal goes by way of one
_GATES = (1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11)  # a 74AHCT125's /OE, in and out: its symbol names none


class Part:
    def __init__(self, board, footprint, nets):
        self.board, self.value, self.pins, self.nets = board, footprint.value, footprint.pins, nets
        self.symbol = footprint.symbol.partition(":")[2]

    def __getitem__(self, name):
        return next(self.nets[number] for number, pin in self.pins.items() if pin.name.partition("_ADC")[0] == name)

    def __repr__(self):
        return f"{self.value} on {self.board}"


class Wiring:
    def __init__(self, fitting, swap=None):
        """`swap` is a board, a part's value or name, and two pads whose nets change places on each such part."""
        self.parts, self._sides = [], fitting.jumpers
        for board in board_names(fitting.counts):
            kind = board.partition(" ")[0]
            for footprint in footprints(kind).values():
                nets = {pad: net and (board, net) for pad, net in footprint.nets.items()}
                if swap and swap[:2] == (kind, footprint.value):
                    nets |= {swap[2]: nets[swap[3]], swap[3]: nets[swap[2]]}
                self.parts.append(Part(board, footprint, nets))
        for cable in fitting.cables:
            if len(cable.places) == 2:
                self._plug(*(self.named(*place.split(", ")) for place in cable.places))
        self.pico = self.every("RaspberryPi_Pico")[0]

    def _plug(self, near, far):
        assert near.nets.keys() == far.nets.keys(), (near, far)
        joined = {far.nets[pad]: net for pad, net in near.nets.items() if net and far.nets[pad]}
        for part in self.parts:
            part.nets = {pad: joined.get(net, net) for pad, net in part.nets.items()}

    def named(self, board, name):
        return next(part for part in self.parts if (part.board, part.value) == (board, name))

    def every(self, symbol):
        return [part for part in self.parts if re.fullmatch(symbol, part.symbol)]

    def of(self, item):
        """Every part that is this one of the circuit's values."""
        return [part for part in self.parts if part.value == str(item)]

    def between(self, symbol, one, other):
        return [part for part in self.every(symbol) if set(part.nets.values()) == {one, other}]

    def _passes(self):
        """Each way that a signal can take through a part."""
        for part in self.every("R|Polyfuse"):
            yield from ((part.nets[1], part.nets[2]), (part.nets[2], part.nets[1]))
        for part in self.every("R_Pack04"):
            yield from ((part[f"R{n}.{a}"], part[f"R{n}.{3 - a}"]) for n in range(1, 5) for a in (1, 2))
        for part in self.every("74HCT541"):
            if part["G1"] == part["G2"] == part["GND"]:
                yield from ((part[f"A{n}"], part[f"Y{n}"]) for n in range(8))
        for part in self.every("74AHCT125"):
            for enable, source, out in _GATES:
                assert part.pins[out].kind == "tri_state"
                if part.nets[enable] in (part["GND"], *(each["RESET"] for each in self.every("TCM810"))):
                    yield part.nets[source], part.nets[out]
        for part in self.every("BSS138"):
            if part["G"] == self.pico["3V3"]:
                yield part["S"], part["D"]
            elif self.between("R", part["G"], self.named("main", "DOT MATRIX").nets[3]):  # that display's own 3.3 V
                yield part["D"], part["S"]
        for part in self.every("ISO7761.*"):
            yield from ((part[f"IN{channel}"], part[f"OUT{channel}"]) for channel in "ABCDEF")
        for part in self.every("LM339"):
            for unit in range(1, 5):
                pins = {pin.name.strip("~"): part.nets[pad] for pad, pin in part.pins.items() if pin.unit == unit}
                yield pins["+"], pins[""]
        for part in self.every("SolderJumper_3.*"):
            if side := self._sides[part.value]:
                end = part[side_of(part.value, side)]
                yield from ((part["C"], end), (end, part["C"]))

    @cached_property
    def _next(self):
        found = defaultdict(set)
        for start, end in self._passes():
            if start and end and not _SUPPLY.fullmatch(start[1]) and not _SUPPLY.fullmatch(end[1]):
                found[start].add(end)
        return found

    def reach(self, net):
        found, waiting = set(), {net}
        while waiting:
            found |= waiting
            waiting = set().union(*(self._next[each] for each in waiting)) - found
        return found

    def enabled_by(self, number):
        """The nets that are low while that GPIO is: a gate passes 3.3 V as ENABLE, and a MOSFET inverts that."""
        high = set()
        for part in self.every("74AHCT125"):
            for enable, source, out in _GATES:
                if (part.nets[enable], part.nets[source]) == (self.gpio(number), self.pico["3V3"]):
                    high |= self.reach(part.nets[out])
        pulled = (part["D"] for part in self.every("BSS138") if part["G"] in high and part["S"] == self.pico["GND"])
        return set().union(*map(self.reach, pulled))

    def gpio(self, number):
        return self.pico[f"GPIO{number}"]


def side_of(jumper, word):
    """The end of a jumper beside which the board has that word printed."""
    pads = next(each.pads for each in footprints("main").values() if each.value == jumper)
    labels = [text.split() for text, x, y in silkscreen("main") if math.dist((x, y), pads[2]) < 2.5]
    (left_to_right,) = [words for words in labels if word in words]
    return "A" if (word == left_to_right[0]) == (pads[1][0] < pads[3][0]) else "B"
