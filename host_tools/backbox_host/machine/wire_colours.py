"""Reads the colours out of a `wire`, such as "white-brown" or "WHT/BRN"."""

import re
from typing import NamedTuple


class Colour(NamedTuple):
    code: str  # IEC 60757, as WireViz wants it
    paint: str


_SPELLINGS = {
    Colour("BK", "#111111"): "black blk",
    Colour("BN", "#86502a"): "brown brn",
    Colour("RD", "#dd2222"): "red",
    Colour("OG", "#ff8c1a"): "orange org orn",
    Colour("YE", "#ffdd22"): "yellow yel",
    Colour("GN", "#1e9e46"): "green grn",
    Colour("BU", "#2260dd"): "blue blu",
    Colour("VT", "#9440cc"): "violet purple vio pur",
    Colour("GY", "#999999"): "grey gray gry",
    Colour("WH", "#ffffff"): "white wht",
    Colour("PK", "#ff94c2"): "pink pnk",
    Colour("TQ", "#2cc9c2"): "turquoise cyan",
}
_COLOURS = {word: colour for colour, words in _SPELLINGS.items() for word in (*words.split(), colour.code.lower())}


def wire_colours(wire: str) -> list[Colour]:
    """The base colour and up to two stripes. There are none unless every word is a colour: a guess could mislead."""
    words = re.findall(r"[^\s/,_-]+", wire.lower())
    return [_COLOURS[word] for word in words] if len(words) <= 3 and set(words) <= set(_COLOURS) else []
