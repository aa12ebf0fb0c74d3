"""Gives the firmware's private names short ones, which unrelated modules share. Each distinct name costs heap."""

import ast
import io
import itertools
import re
import string
import tokenize
from collections.abc import Iterator
from functools import cache

from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import Firmware, read_firmware

_PRIVATE = re.compile(r"_[A-Za-z]\w*")
_MICROPYTHONS = {"_machine"}  # of sys.implementation


def _private_names(source: bytes) -> Iterator[tokenize.TokenInfo]:
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.NAME and _PRIVATE.fullmatch(token.string) and token.string not in _MICROPYTHONS:
            yield token


def _base_modules(source: bytes) -> set[str]:
    nodes = list(ast.walk(ast.parse(source)))
    bases = {ast.unparse(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases}
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    return {str(node.module) for node in imports if bases & {each.asname or each.name for each in node.names}}


def _families(firmware: Firmware) -> dict[str, set[str]]:
    """Each module's private names, with those of the modules that its classes inherit from."""
    sources = dict(firmware)

    @cache
    def family(module: str) -> frozenset[str]:
        own = frozenset(token.string for token in _private_names(inlined(sources[module], firmware)))
        return own.union(*(family(base) for base in _base_modules(sources[module]) if base in sources))

    return {module: set(family(module)) for module in sources}


@cache
def short_names(firmware: Firmware) -> dict[str, str]:
    """No two names of one family get the same."""
    families, short = _families(firmware).values(), dict[str, str]()
    for name in sorted(set().union(*families)):
        taken = {short.get(other) for family in families if name in family for other in family}
        spellings = (letters for size in (1, 2) for letters in itertools.product(string.ascii_letters, repeat=size))
        short[name] = next(each for letters in spellings if (each := "_" + "".join(letters)) not in taken)
    return short


def shortened(source: bytes, firmware: Firmware | None = None) -> bytes:
    """`source` has been through `inlined`. It is a firmware module, or a probe that reaches into them."""
    return _shortened(source, firmware or read_firmware())


@cache
def _shortened(source: bytes, firmware: Firmware) -> bytes:
    short, lines = short_names(firmware), source.decode().split("\n")
    for token in reversed(list(_private_names(source))):
        (row, start), (_, end) = token.start, token.end
        lines[row - 1] = lines[row - 1][:start] + short.get(token.string, token.string) + lines[row - 1][end:]
    return "\n".join(lines).encode()


def with_words_interned(source: bytes) -> bytes:
    """MicroPython makes an object of each long text in each module, unless it has already met the text as a name."""
    texts = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    words = sorted(text for text in texts if isinstance(text, str) and re.fullmatch(r"[A-Za-z]\w{10,}", text, re.ASCII))
    return f"if 0: {', '.join(words)}\n".encode() + source if words else source
