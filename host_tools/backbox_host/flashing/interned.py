"""MicroPython keeps every name in the code in a pool, and takes each new pool whole, at twice the size of the last."""

import io
from collections.abc import Iterable, Iterator

_USUAL_ROOM = 1260  # in the pools that every machine fills
_FIRST_FURTHER_POOL = 1280
_BYTES_EACH = 6
_IN_THE_IMAGE = 100  # of the firmware's names, less those that booting adds. Fitted, and on the low side.


def _names_in(compiled: bytes) -> Iterator[bytes]:
    """From the table at the start of an .mpy file. An odd length marks one that every MicroPython has."""
    file = io.BytesIO(compiled[4:])

    def number() -> int:
        value = 0
        while (byte := file.read(1)[0]) & 0x80:
            value = (value | byte & 0x7F) << 7
        return value | byte

    count, _ = number(), number()
    for _ in range(count):
        if not (length := number()) & 1:
            yield file.read(length // 2 + 1)


def names_interned(modules: Iterable[bytes]) -> int:
    return len({name for module in modules for name in _names_in(module)}) - _IN_THE_IMAGE


def further_pool_bytes(modules: Iterable[bytes]) -> int:
    names, room, pool = names_interned(modules), _USUAL_ROOM, _FIRST_FURTHER_POOL
    while names > room:
        room, pool = room + pool, 2 * pool
    return _BYTES_EACH * (room - _USUAL_ROOM)
