"""A builder's pictures and fonts in the display's form. Each is converted once, and then kept in the user's cache."""

import hashlib
import stat
import struct
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from backbox.dmd.art import FRAME
from backbox_host.common import disk_cache
from backbox_host.common.errors import InputError

MOST_BYTES = 50_000_000
_MOST_KEPT = 4000


class UnusableError(InputError):
    """A file cannot be converted. The text follows the file's name in a sentence, and has the remedy."""


class Image(NamedTuple):
    width: int
    height: int
    frames: tuple[tuple[bytes, int], ...]  # each one's runs, and its milliseconds
    has_more_frames: bool  # that a picture leaves out
    is_blank: bool


class Font(NamedTuple):
    height: int
    glyphs: dict[str, list[int]]  # the columns of each, with the top dot in bit 0


def image(file: str, width: int | None, height: int | None, moves: bool, frame_ms: int | None) -> Image:
    made: Image = _converted("pictures", file, _stamp(file), width, height, moves, frame_ms)
    return made


def stored_bytes(picture: bytes, moves: bool) -> int:
    """What the display's flash holds of a picture's file, shown as it is."""
    frames = _from_bytes("pictures", picture, None, None, moves, None).frames
    return sum(map(len, {runs for runs, _ in frames})) + struct.calcsize(FRAME) * len(frames)


def font(file: str, size: int | None, letters: str) -> Font:
    """It has ASCII, and those of `letters` that the file has."""
    made: Font = _converted("fonts", file, _stamp(file), size, letters)
    return made


def _stamp(file: str) -> tuple[int, ...]:
    try:
        found = Path(file).stat()
    except OSError:
        raise UnusableError("is not there. Name it from the machine file's folder.") from None
    if not stat.S_ISREG(found.st_mode):
        raise UnusableError("is not a file. Name one.")
    if found.st_size > MOST_BYTES:
        raise UnusableError(f"is over {MOST_BYTES // 1_000_000} MB. Save it smaller: the display has 128 by 32 dots.")
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


@lru_cache(maxsize=_MOST_KEPT)
def _converted(converter: str, file: str, _stamp: tuple[int, ...], *options: Any) -> Any:
    """The converter's module, and so Pillow, is imported only for a file that is not in the cache."""
    try:
        data = Path(file).read_bytes()
    except OSError as error:
        raise UnusableError(f"cannot be read ({error.strerror}). Check its permissions.") from None
    return _from_bytes(converter, data, *options)


def _from_bytes(converter: str, data: bytes, *options: Any) -> Any:
    made = disk_cache.cached_value(
        (_source_of(converter), options, data),
        lambda: import_module(f"{__package__}.{converter}").convert(data, *options),
    )
    if converter == "fonts":
        return Font(**made)
    return Image(**made | {"frames": tuple((bytes.fromhex(runs), ms) for runs, ms in made["frames"])})


@cache
def _source_of(converter: str) -> bytes:
    """So that nothing is used which another version made."""
    return hashlib.sha256(Path(__file__).with_name(f"{converter}.py").read_bytes()).digest()
