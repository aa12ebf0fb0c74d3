"""The shapes of characters on segment displays, wired to an HT16K33 as on Adafruit's backpacks.

 aaaaa
f\\ j /b        On seven segments g and G are one bar, and there is no h to n.
f h|k b
 gg GG
e l|n c
e/ m \\c
 ddddd  p
"""

_BITS = {7: "abcdefgp", 14: "abcdefgGhjklmnp"}
_BOTH = {" ": "", ".": "p", "_": "d", "C": "adef", "L": "def", "U": "bcdef", "J": "bcde", "[": "adef", "]": "abcd"}
_BOTH |= {"0": "abcdef", "1": "bc", "7": "abc", "O": "abcdef", "'": "f", '"': "bf"}
_SHAPES = {
    7: _BOTH
    | {"2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg", "6": "acdefg", "8": "abcdefg", "9": "abcdfg"}
    | {"A": "abcefg", "B": "cdefg", "D": "bcdeg", "E": "adefg", "F": "aefg", "G": "acdef", "H": "cefg", "I": "ef"}
    | {"K": "acefg", "M": "abcef", "N": "ceg", "P": "abefg", "Q": "abcfg", "R": "eg", "S": "acdfg", "T": "defg"}
    | {"V": "cde", "W": "bdf", "X": "bcefg", "Y": "bcdfg", "Z": "abde", "#": "abcdefgp"}
    | {"-": "g", "=": "dg", "/": "beg", "?": "abeg", ":": "", "!": "bp", "*": "abfg"},
    14: _BOTH
    | {"2": "abdegG", "3": "abcdG", "4": "bcfgG", "5": "acdfgG", "6": "acdefgG", "8": "abcdefgG", "9": "abcdfgG"}
    | {"A": "abcefgG", "B": "abcdGjm", "D": "abcdjm", "E": "adefg", "F": "aefg", "G": "acdefG", "H": "bcefgG"}
    | {"I": "adjm", "K": "efgkn", "M": "bcefhk", "N": "bcefhn", "P": "abefgG", "Q": "abcdefn", "R": "abefgGn"}
    | {"S": "acdhG", "T": "ajm", "V": "efkl", "W": "bcefln", "X": "hkln", "Y": "hkm", "Z": "adkl"}
    | {"#": _BITS[14], "-": "gG", "=": "dgG", "/": "kl", "?": "abGm", ":": "jm", "!": "bp", "*": "gGhjklmn"}
    | {"+": "gGjm", "<": "kn", ">": "hl", "(": "kn", ")": "hl", "$": "acdfgGjm", "%": "cfkl"}
    | {"[": "kn", "]": "hl"},
}


def lit_segments(character: str, segments: int) -> str:
    """Their letters. A character with no shape shows as a question mark."""
    return _SHAPES[segments].get(character, _SHAPES[segments]["?"])


def font(segments: int) -> bytes:
    """Two bytes for each character from the space to `_`, as the HT16K33's memory takes them."""
    shapes = (lit_segments(chr(code), segments) for code in range(0x20, 0x60))
    return b"".join(sum(1 << _BITS[segments].index(each) for each in shape).to_bytes(2, "little") for shape in shapes)
