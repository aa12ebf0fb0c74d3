"""Reads the value changes of a VCD file as switch edges."""

from collections.abc import Iterator

from backbox_host.common.text_files import TextFile
from backbox_host.traces.edges import MAX_TIME_US, PAST_THE_LIMIT, Edge, Warn, quoted
from backbox_host.traces.vcd_header import Header, Tokens, read_header, read_section, tokenize

# A switch closes to ground against a pull-up, so a low pin is closed and a floating one is open.
_CLOSED = {"0": True, "1": False, "z": False, "Z": False, "x": None, "X": None}
_VALUE_BLOCKS = ("$dumpvars", "$dumpall", "$dumpon", "$dumpoff", "$end")
_MAX_TICK_DIGITS = 30


def read_edges(file: TextFile, lines: Iterator[str], warn: Warn) -> Iterator[Edge]:
    """An edge for each channel's first known level, and for every change after it."""
    tokens = tokenize(lines)
    header = read_header(file, tokens, warn)
    levels: dict[str, bool] = {}
    for time_us, identifier, closed, at_rest, line in _values(file, tokens, header):
        names = header.switches.get(identifier)
        if names is None:
            raise file.error(line, f"no $var declares the identifier {quoted(identifier)}. Export the capture again.")
        if closed is None:
            if names and identifier in levels:
                warn(line, f"{names[0]} has an unknown level, and keeps its last state.")
        elif levels.get(identifier) != closed:
            levels[identifier] = closed
            if not at_rest:
                for name in names:
                    yield time_us, name, closed, False, line


def _values(file: TextFile, tokens: Tokens, header: Header) -> Iterator[tuple[int, str, bool | None, bool, int]]:
    """(time_us, identifier, closed or unknown, whether it only states the rest level, line) for each value."""
    numerator, denominator = header.tick_us.as_integer_ratio()
    ticks = time_us = 0
    at_rest = False
    for line, word in tokens:
        first, rest = word[0], word[1:]
        if first in _CLOSED:
            yield time_us, rest, _CLOSED[first], at_rest, line
        elif first == "#":
            if not rest.isdecimal() or len(rest) > _MAX_TICK_DIGITS:
                raise file.error(line, f"{quoted(word)} is not a time. Export the capture with times that start at 0.")
            previous, ticks = ticks, int(rest)
            if ticks < previous:
                raise file.error(line, f"the time {word} is earlier than the one before it. Export one capture a file.")
            time_us = (ticks * numerator + denominator // 2) // denominator
            if time_us > MAX_TIME_US:
                raise file.error(line, f"the time {word} {PAST_THE_LIMIT}. Check $timescale.")
        elif first in "bBrRsS":  # a vector, a real or a string, whose identifier is the next word
            _, identifier = next(tokens, (line, ""))
            yield time_us, identifier, _CLOSED.get(word[-1]) if first in "bB" else None, at_rest, line
        elif word in _VALUE_BLOCKS:
            at_rest = header.written_by_backbox and word == "$dumpvars"
        elif first == "$":
            read_section(file, tokens, line, word)
        else:
            raise file.error(line, f"{quoted(word)} is neither a time nor a value. Export the capture again.")
