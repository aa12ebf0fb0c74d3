"""`machine.tab`: the machine file as the host compiles it for the board.

Names are already indices, and times are already scans.
"""

from backbox.sealed import seal, unseal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Compiled = dict[str, Any]

FILE_NAME = "machine.tab"
_VERSION = 1


def encode(table: "Compiled") -> bytes:
    return seal("table", _VERSION, table)


def load(path: str) -> "Compiled":
    """Raises OSError if the file is missing, and ValueError if it is damaged or of another version."""
    with open(path, "rb") as file:
        return unseal("table", _VERSION, file.readline(), file.read())
