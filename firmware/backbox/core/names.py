"""The names of switches, coils and lights, which a board reads from flash as it needs them.

Each line of the file is one name, padded to the length of the longest. The file stays open, since opening one takes
milliseconds, and a block of 1.1 kB.
"""

from backbox.loading import boot_only, keep_reserve
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO, TypeAlias

    Names: TypeAlias = "list[str] | StoredNames"

FILE_NAME = const("names.txt")
_LINES_A_READ = const(12)


class StoredNames:
    """Stands in for a list: `count` lines from line `first`, each of `width` bytes."""

    @boot_only
    def __init__(self, file: "BinaryIO", first: int, count: int, width: int) -> None:
        self._file, self._first, self._count, self._width = file, first, count, width
        self._found: dict[str, int] = {}  # those that the rules use, since a search takes milliseconds
        self._latest = -1, ""

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> str:
        if not 0 <= index < self._count:
            raise IndexError
        if index != self._latest[0]:  # a fault that repeats asks for one name again and again
            self._latest = index, self._lines(index, 1).strip().decode()
        return self._latest[1]

    def __iter__(self) -> "Iterator[str]":
        for index in range(self._count):
            yield self[index]

    def _lines(self, index: int, count: int) -> bytes:
        keep_reserve()
        self._file.seek((self._first + index) * self._width)
        return self._file.read(count * self._width)

    def __contains__(self, name: str) -> bool:
        if name not in self._found:
            width = self._width
            line = ("%s%s\n" % (name, " " * (width - 1 - len(name)))).encode()
            for first in range(0, self._count, _LINES_A_READ):
                lines = b"\n" + self._lines(first, min(_LINES_A_READ, self._count - first))
                if (at := lines.find(b"\n" + line)) >= 0 and len(line) == width:
                    self._found[name] = first + at // width
                    break
        return name in self._found

    def index(self, name: str) -> int:
        if name not in self:
            raise ValueError(name)
        return self._found[name]


@boot_only
def put_back(table: "Any") -> None:
    """Gives the table the columns of names that the host has left out of it."""
    first, file = 0, open(FILE_NAME, "rb")  # noqa: SIM115
    for section, column in (("switches", "position"), ("coils", "position"), ("lights", "led")):
        table[section]["name"] = StoredNames(file, first, len(table[section][column]), table["name_width"])
        first += len(table[section][column])
