"""Reads the declarations at the top of a VCD file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from backbox_host.common.text_files import TextFile
from backbox_host.traces.edges import Warn, quoted
from backbox_host.traces.switch_names import SwitchNames

Tokens = Iterator[tuple[int, str]]  # (line number, word)

WRITER_NAME = "Backbox"
SWITCH_SCOPE = "switches"
COIL_SCOPE = "coils"

_FIRST_KEYWORD = re.compile(r"\s*\$(?:date|version|comment|timescale|scope|var)\b")
_TIMESCALE = re.compile(r"(\d{1,12}(?:\.\d{1,12})?)([munpf]?)s")
_UNIT_EXPONENTS = {"": 6, "m": 3, "u": 0, "n": -3, "p": -6, "f": -9}  # powers of ten, in microseconds
_NOT_PINS = ("event", "real", "realtime", "shortreal", "string", "parameter")
_MAX_SECTION_WORDS = 10_000
_END = re.compile(r"(?<!\S)\\*\$end(?!\S)")


@dataclass(frozen=True)
class Header:
    tick_us: Fraction
    switches: dict[str, list[str]]  # by identifier; none for a coil or a bus
    written_by_backbox: bool


def escaped(name: str) -> str:
    """The word `$end` would end its declaration, so it gets a backslash, as in Verilog."""
    return _END.sub(r"\\\g<0>", name)


def is_vcd(head: list[str]) -> bool:
    first = next((line for line in head if line.strip() and not _is_meta(line)), "")
    return _FIRST_KEYWORD.match(first) is not None


def tokenize(lines: Iterator[str]) -> Tokens:
    for number, line in enumerate(lines, 1):
        if not _is_meta(line):
            for word in line.split():
                yield number, word


def read_section(file: TextFile, tokens: Tokens, line: int, keyword: str) -> list[str]:
    """The words from here to the next `$end`."""
    words: list[str] = []
    for _, word in tokens:
        if word == "$end":
            return words
        if len(words) == _MAX_SECTION_WORDS:
            break
        words.append(word)
    raise file.error(line, f"{quoted(keyword)} has no $end. Export the capture again.")


def read_header(file: TextFile, tokens: Tokens, warn: Warn) -> Header:
    """Takes the tokens up to the end of `$enddefinitions`."""
    wires = _Wires(file, warn)
    scopes: list[str] = []
    tick_us = None
    ours = False
    for line, keyword in tokens:
        if not keyword.startswith("$"):
            raise file.error(line, f"{quoted(keyword)} comes before $enddefinitions. Export the capture again.")
        words = read_section(file, tokens, line, keyword)
        if keyword == "$timescale":
            tick_us = _tick_us(file, line, "".join(words))
        elif keyword == "$version":
            ours = words[:1] == [WRITER_NAME]
        elif keyword == "$scope":
            scopes.append(" ".join(words[1:]))
        elif keyword == "$upscope":
            del scopes[-1:]
        elif keyword == "$var":
            wires.declare(line, words, is_coil=scopes[-1:] == [COIL_SCOPE])
        elif keyword == "$enddefinitions":
            if tick_us is None:
                raise file.error(line, "the VCD has no unit of time. Add a line such as `$timescale 1 us $end`.")
            if not ours and not any(wires.switches.values()):
                raise file.error(line, "the VCD has no one-bit channels. Export each switch as a digital channel.")
            return Header(tick_us, wires.switches, ours)
    raise file.error(None, "the VCD ends before $enddefinitions. Export the capture again.")


class _Wires:
    def __init__(self, file: TextFile, warn: Warn) -> None:
        self.switches: dict[str, list[str]] = {}
        self._file = file
        self._warn = warn
        self._names = SwitchNames(file, warn)
        self._identifiers: dict[str, str] = {}

    def declare(self, line: int, words: list[str], is_coil: bool) -> None:
        if len(words) < 4:
            raise self._file.error(line, "$var needs a type, a width, an identifier and a name. Name the channel.")
        kind, width, identifier, *name_words = words
        name = _END.sub(lambda word: word[0][1:], " ".join(name_words)).replace(" [", "[")
        names = self.switches.setdefault(identifier, [])
        if is_coil or name in names:
            return
        if width != "1" or kind in _NOT_PINS:
            self._warn(line, f"{quoted(name)} is not a one-bit channel, and is skipped.")
            return
        self._names.check(name, line)
        if self._identifiers.setdefault(name, identifier) != identifier:
            raise self._file.error(line, f"two channels are called {name!r}. Rename one of them.")
        names.append(name)


def _tick_us(file: TextFile, line: int, text: str) -> Fraction:
    match = _TIMESCALE.fullmatch(text.casefold().replace("\u03bc", "u"))
    if not match or not Fraction(match[1]):
        raise file.error(line, f"{quoted(text)} is not a timescale. Write one such as `1 us` or `10 ns`.")
    return Fraction(match[1]) * Fraction(10) ** _UNIT_EXPONENTS[match[2]]


def _is_meta(line: str) -> bool:
    """sigrok prints its sample rate into the file, outside VCD's grammar."""
    return line.startswith("META ")
