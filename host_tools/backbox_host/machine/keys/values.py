"""The kinds of value that a key can take, as metadata for the model's fields.

`parse` returns the value or raises ValueError with the remedy. `refers_to` names the section that it must name a
member of. `table`, `section` and `rows` hold the dataclass of one table, of named tables and of a list of tables.
`schema` is as much of `parse` as JSON Schema can say, for editors. It never refuses what `parse` takes, and a rule
without one takes anything there. `spell` turns a parsed value back into what a file would say.
"""

import difflib
import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from backbox.core.colours import COLOURS

KeyPath = tuple[str, ...]
Mistake = tuple[KeyPath, str]  # a key, and what is wrong with it
Rule = dict[str, Any]
Point = tuple[float, float]

HEADER_GPIOS = (*range(23), 26, 27, 28)
INPUT_CHAIN_BITS = 128
OUTPUT_CHAIN_BITS = 48
LAMP_CHAIN_BITS = 128


class Port(NamedTuple):
    """Where a switch or a coil is wired. In a matrix, `number` is 8 * column + row."""

    bus: str
    number: int

    def __str__(self) -> str:
        return f"matrix:{self.number // 8},{self.number % 8}" if self.bus == "matrix" else f"{self.bus}:{self.number}"

    def in_words(self, role: str = "input") -> str:
        """For a person to read, where `str` is for a machine file or a program. `role` is "input" or "output"."""
        if self.bus == "matrix":
            return f"matrix column {self.number // 8}, row {self.number % 8}"
        return f"GPIO {self.number}" if self.bus == "gpio" else f"{self.bus} {role} {self.number}"


def closest(wrong: str, known: Iterable[str]) -> str | None:
    """The word that `wrong` is a slip for, or else the shortest with all of its parts, as `pulse_ms` has `pulse`."""
    by_lower = {word.lower(): word for word in known}
    parts = set(wrong.lower().split("_"))
    longer = sorted((word for word in by_lower if parts <= set(word.split("_"))), key=len)
    close = difflib.get_close_matches(wrong.lower(), by_lower, 1, 0.65) or longer
    return by_lower[close[0]] if close else None


def suggest(wrong: str, known: Iterable[str]) -> str:
    """The remedy for an unknown word."""
    known = list(known)
    if close := closest(wrong, known):
        return f"Did you mean '{close}'?"
    if not known:
        return "There are none: add it first."
    return f"Use one of: {', '.join(known[:12])}{', ...' if len(known) > 12 else '.'}"


def shown(value: object) -> str:
    spelled = str(value).lower() if isinstance(value, bool) else repr(value)
    return spelled if len(spelled) <= 40 else spelled[:37] + "..."


def _rule(accepts: Callable[[Any], object], wanted: str, why: str = "", **schema: Any) -> Rule:
    def parse(value: Any) -> Any:
        if not accepts(value):
            if isinstance(value, str) and re.fullmatch(r"[0-9.]+", value) and "number" in wanted:
                raise ValueError(f"{shown(value)} is text. Leave the quotes out.")
            raise ValueError(f"{shown(value)} will not do. Use {wanted}{': ' if why else ''}{why}.")
        return tuple(value) if isinstance(value, list) else value

    return {"parse": parse, "schema": {"description": f"Use {wanted}{': ' if why else ''}{why}.", **schema}}


def number(low: float, high: float, why: str = "") -> Rule:
    wanted = f"a number from {low:g} to {high:g}"
    return _rule(
        lambda v: type(v) in (int, float) and low <= v <= high, wanted, why, type="number", minimum=low, maximum=high
    )


def whole(low: int, high: int, why: str = "") -> Rule:
    wanted = f"a whole number from {low} to {high}" if high > low else f"the number {low}"
    return _rule(lambda v: type(v) is int and low <= v <= high, wanted, why, type="integer", minimum=low, maximum=high)


def one_of(*numbers: int) -> Rule:
    wanted = f"the number {', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"
    return _rule(lambda value: type(value) is int and value in numbers, wanted, enum=list(numbers))


def wholes(low: int, high: int, most: int) -> Rule:
    def accepts(value: Any) -> bool:
        is_list = isinstance(value, list) and len(value) <= most
        return is_list and all(type(each) is int and low <= each <= high for each in value)

    wanted = f"a list of up to {most} whole numbers from {low} to {high}"
    return _rule(accepts, wanted, type="array", items=whole(low, high)["schema"], maxItems=most)


def flag() -> Rule:
    return _rule(lambda value: isinstance(value, bool), "true or false, without quotes", type="boolean")


def text(longest: int = 80) -> Rule:
    return _rule(
        lambda value: (
            isinstance(value, str) and len(value) <= longest and not re.search(r"[\x00-\x1f\x7f-\x9f]", value)
        ),
        f"one line of text in quotes, of at most {longest} characters",
        type="string",
        maxLength=longest,
    )


def texts(longest: int = 300) -> Rule:
    each = text(longest)["parse"]
    many = _rule(lambda value: isinstance(value, list) and len(value) <= 200, "a list of up to 200 texts")["parse"]
    schema = {"type": "array", "maxItems": 200, "items": text(longest)["schema"]}
    return {"parse": lambda value: tuple(map(each, many(value))), "schema": schema}


def choice(*words: str) -> Rule:
    def parse(value: Any) -> Any:
        if value not in words:
            raise ValueError(f"{shown(value)} is not known. {suggest(str(value), words)}")
        return value

    return {"parse": parse, "schema": {"enum": list(words)}}


def colour() -> Rule:
    def parse(value: Any) -> int:
        if isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value):
            return int(value[1:], 16)
        if str(value) not in COLOURS:
            raise ValueError(f'{shown(value)} is no colour. Write "#rrggbb", or a name. {suggest(str(value), COLOURS)}')
        return COLOURS[value]

    forms = [{"enum": list(COLOURS)}, {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}]
    return {"parse": parse, "schema": {"anyOf": forms}, "spell": "#{:06x}".format}


def reference(section_name: str) -> Rule:
    return _rule(lambda value: isinstance(value, str), "a name in quotes", type="string") | {"refers_to": section_name}


def names(section_name: str) -> Rule:
    def accepts(value: Any) -> bool:
        is_names = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return is_names and 0 < len(value) == len(set(value))

    wanted = 'a list of different names, such as ["a", "b"]'
    return _rule(accepts, wanted, type="array", items={"type": "string"}, minItems=1, uniqueItems=True) | {
        "refers_to": section_name
    }


def table(model: type) -> Rule:
    return {"table": model}


def section(model: type) -> Rule:
    return {"section": model}


def rows(model: type) -> Rule:
    return {"rows": model}


def _is_point(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(n) in (int, float) and -100 <= n <= 3100 for n in value)
    )


def point() -> Rule:
    wanted, each = (
        "[x, y], in millimetres from the top left corner",
        {"type": "number", "minimum": -100, "maximum": 3100},
    )
    return _rule(_is_point, wanted, type="array", items=each, minItems=2, maxItems=2)


def points(least: int, most: int = 200) -> Rule:
    def accepts(value: Any) -> bool:
        is_points = isinstance(value, list) and least <= len(value) <= most and all(map(_is_point, value))
        return is_points and all(one != other for one, other in pairwise(value))

    count = least if least == most else f"{least} to {most}"
    wanted = f"a list of {count} different points, such as [[0, 10], [40, 60]]"
    rule = _rule(accepts, wanted, type="array", items=point()["schema"], minItems=least, maxItems=most)
    return rule | {"parse": lambda value: tuple(map(tuple, rule["parse"](value)))}


def _port(chain_bits: int, has_matrix: bool, has_gpio: bool = True) -> Rule:
    def parse(value: Any) -> Port:
        if has_matrix and (place := re.fullmatch(r"\s*matrix\s*:\s*([0-7])\s*,\s*([0-7])\s*", str(value).lower())):
            return Port("matrix", 8 * int(place[1]) + int(place[2]))
        match = re.fullmatch(r"\s*(gpio|chain)\s*:\s*([0-9]{1,6})\s*", str(value).lower())
        if not match or (match[1] == "gpio" and not has_gpio):
            matrix = ', or "matrix:COLUMN,ROW" with each from 0 to 7' if has_matrix else ""
            gpio = '"gpio:N" or ' * has_gpio
            raise ValueError(f'{shown(value)} will not do. Use {gpio}"chain:N"{matrix}.')
        port = Port(match[1], int(match[2]))
        if port.bus == "gpio" and port.number not in HEADER_GPIOS:
            raise ValueError(f"the Pico has no pin for {port}. Use GPIO 0 to 22, or 26 to 28.")
        if port.bus == "chain" and port.number >= chain_bits:
            raise ValueError(f"{port} is past the end of the chain. Use chain:0 to chain:{chain_bits - 1}.")
        return port

    buses = "[Gg][Pp][Ii][Oo]|[Cc][Hh][Aa][Ii][Nn]" + "|[Mm][Aa][Tt][Rr][Ii][Xx]" * has_matrix
    examples = [*["gpio:2"] * has_gpio, "chain:0", *["matrix:0,0"] * has_matrix]
    return {
        "parse": parse,
        "schema": {"type": "string", "pattern": rf"^\s*({buses})\s*:\s*[0-9]", "examples": examples},
    }


INPUT = _port(INPUT_CHAIN_BITS, has_matrix=True)
OUTPUT = _port(OUTPUT_CHAIN_BITS, has_matrix=False)
LAMP = _port(LAMP_CHAIN_BITS, has_matrix=True, has_gpio=False)
POINTS = whole(0, 100_000_000)
ANGLE = number(-360, 720)
SPEED = number(100, 8000, "it is in millimetres a second")
