"""The names of switches, coils and lights, which a board reads from flash as it needs them.

Each line of the file is one name, padded to the length of the longest.
"""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypeAlias

    Names: TypeAlias = "list[str] | StoredNames"

FILE_NAME = "names.txt"


class StoredNames:
    """Stands in for a list: `count` lines from line `first`, each of `width` bytes."""

    @boot_only
    def __init__(self, first: int, count: int, width: int) -> None:
        self._first, self._count, self._width = first, count, width
        self._found: dict[str, int] = {}  # those that the rules use, since a search takes milliseconds

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> str:
        if not 0 <= index < self._count:
            raise IndexError
        with open(FILE_NAME) as file:
            file.seek((self._first + index) * self._width)
            return str(file.read(self._width)).strip()

    def __iter__(self) -> "Iterator[str]":
        with open(FILE_NAME) as file:
            file.seek(self._first * self._width)
            for _ in range(self._count):
                yield file.read(self._width).strip()

    def index(self, name: str) -> int:
        if name not in self._found:
            line = ("%s%s\n" % (name, " " * (self._width - 1 - len(name)))).encode()
            with open(FILE_NAME, "rb") as file:  # as bytes, since each new text is looked up among the interned
                file.seek(self._first * self._width)
                for index in range(self._count):
                    if file.read(self._width) == line:
                        self._found[name] = index
                        return index
            raise ValueError(name)
        return self._found[name]
