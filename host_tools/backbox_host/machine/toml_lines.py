"""Finds the line of a key in TOML text, which `tomllib` does not tell."""

import re
import tomllib

from backbox_host.machine.keys.values import KeyPath

_KEY = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_DOTTED = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*"
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\n]*)
    | (?P<long>"{{3}}(?:[^\\]|\\.)*?"{{3,5}} | '{{3}}.*?'{{3,5}})
    | (?P<key>{_DOTTED})(?P<assign>[ \t]*=)?
    | (?P<mark>[][{{}}\n])""",
    re.VERBOSE | re.DOTALL,
)


def _split(dotted: str) -> KeyPath:
    if re.fullmatch(r"[\w-]+", dotted):
        return (dotted,)
    path: list[str] = []
    nested = tomllib.loads(f"{dotted} = 0")
    while nested:
        ((key, nested),) = nested.items()
        path.append(key)
    return tuple(path)


class Places:
    """The lines of a valid TOML document's keys. The items of an array are keyed "1", "2" and so on."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        table: KeyPath = ()
        key: KeyPath = ()
        opened: list[KeyPath] = []  # the inline tables and arrays around this point
        items: dict[KeyPath, int] = {}
        line, header_brackets, in_value = 1, 0, False
        for token in _TOKEN.finditer(text):
            mark = token["mark"]
            if token["assign"]:
                key, in_value = (opened[-1] if opened else table) + _split(token["key"]), True
                self._note(key, line)
            elif token["key"] and header_brackets:
                table = _split(token["key"])
                if header_brackets == 2:
                    items[table] = items.get(table, 0) + 1
                    table += (str(items[table]),)
                self._note(table, line)
                header_brackets = 0
            elif mark == "[" and not in_value:
                header_brackets += 1
            elif mark in ("[", "{"):
                if opened and opened[-1] in items:
                    items[opened[-1]] += 1
                    key = (*opened[-1], str(items[opened[-1]]))
                    self._note(key, line)
                opened.append(key)
                if mark == "[":
                    items[key] = 0
            elif mark in ("]", "}") and opened:
                opened.pop()
            elif mark == "\n" and not opened:
                in_value = False
            line += token[0].count("\n")

    def _note(self, path: KeyPath, line: int) -> None:
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], line)

    def line(self, path: KeyPath) -> int:
        """The line of the key, or of the nearest table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)
