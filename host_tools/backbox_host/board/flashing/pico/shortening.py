"""Gives the firmware's private names short ones, which unrelated modules share. Each distinct name costs heap."""

import itertools
import re
import string
from functools import cache

from backbox_host.board.flashing import build_cache
from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import Firmware, digest_of, read_firmware
from backbox_host.board.flashing.outline import outline_of

_TEXTS = [rf"{q * 3}[^\\{q}]*(?:(?:\\.|{q}(?!{q * 2}))[^\\{q}]*)*{q * 3}|{q}(?:\\.|[^\\{q}])*{q}" for q in "\"'"]
_TEXT_COMMENT_OR_PRIVATE = "|".join([*_TEXTS, r"#[^\n]*", r"_(?<!\w_)[A-Za-z]\w*"])

_MICROPYTHONS = {"_machine"}  # of sys.implementation


@cache
def _pieces(source: bytes) -> list[str]:
    """Every second one is a text, a comment or a private name."""
    return re.split(f"(?s)({_TEXT_COMMENT_OR_PRIVATE})", source.decode())


def _private_names(source: bytes) -> set[str]:
    return {piece for piece in _pieces(source)[1::2] if piece[0] == "_"} - _MICROPYTHONS


def _base_modules(source: bytes) -> set[str]:
    outline = outline_of(source)
    return {module for _, _, module, names, _, _ in outline.imports if outline.bases & {alias for _, alias in names}}


def _families(firmware: Firmware) -> list[frozenset[str]]:
    """Each module's private names, with those of the modules that its classes inherit from."""
    sources = dict(firmware)

    @cache
    def family(module: str) -> frozenset[str]:
        own = frozenset(_private_names(inlined(sources[module], firmware)))
        return own.union(*(family(base) for base in _base_modules(sources[module]) if base in sources))

    return [family(module) for module in sources]


@cache
def short_names(firmware: Firmware) -> dict[str, str]:
    """No two names of one family get the same."""
    return build_cache.cached_value(("short names", digest_of(firmware)), lambda: _chosen(_families(firmware)))


def _chosen(families: list[frozenset[str]]) -> dict[str, str]:
    letters = string.ascii_letters
    spellings = ["_" + "".join(each) for size in (1, 2) for each in itertools.product(letters, repeat=size)]
    taken_near: dict[str, list[set[str]]] = {}  # for each name, what each of its families has taken
    for family in families:
        taken: set[str] = set()
        for name in family:
            taken_near.setdefault(name, []).append(taken)
    short = {}
    for name, near in sorted(taken_near.items()):
        short[name] = next(itertools.filterfalse(set().union(*near).__contains__, spellings))
        for taken in near:
            taken.add(short[name])
    return short


def shortened(source: bytes, firmware: Firmware | None = None) -> bytes:
    """`source` has been through `inlined`. It is a firmware module, or a probe that reaches into them."""
    short = short_names(firmware or read_firmware())
    return "".join([short.get(piece, piece) for piece in _pieces(source)]).encode()
