"""The dot-matrix display's frames, packed for `dmd.js`."""

import base64
import zlib
from array import array
from collections.abc import Sequence
from functools import lru_cache

_ROW_BYTES = 2 * 128


def packed(dots: Sequence[int]) -> str:
    """Base64 of the deflated dots. A frame that is packed so takes about a tenth of the room."""
    return _packed(array("H", dots).tobytes())


@lru_cache(maxsize=256)  # most frames of a run are repeats, which then share one string
def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


class RowTable:
    """Every different row of a run's frames, kept once. So an animation costs little after its first showing."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._latest: tuple[str, list[int]] = ("", [])

    def numbers(self, frame: str) -> list[int]:
        """The number of each row of a packed frame."""
        if frame != self._latest[0]:
            dots = zlib.decompress(base64.b64decode(frame))
            rows = (dots[at : at + _ROW_BYTES] for at in range(0, len(dots), _ROW_BYTES))
            self._latest = frame, [self._numbers.setdefault(row, len(self._numbers)) for row in rows]
        return self._latest[1]

    def packed(self) -> str:
        return base64.b64encode(zlib.compress(b"".join(self._numbers))).decode()
