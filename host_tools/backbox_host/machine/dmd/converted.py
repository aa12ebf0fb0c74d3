"""A builder's pictures and fonts in the display's form. Each is converted once, and then kept in the user's cache."""

import hashlib
import json
import stat
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from backbox_host.common import bundle
from backbox_host.common.errors import InputError
from backbox_host.common.output_file import write_whole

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
    kept = _folder() / hashlib.sha256(_source_of(converter) + repr(options).encode() + data).hexdigest()
    if (made := _read(kept)) is None:
        made = import_module(f"{__package__}.{converter}").convert(data, *options)
        _keep(kept, made)
    if converter == "fonts":
        return Font(**made)
    return Image(**made | {"frames": tuple((bytes.fromhex(runs), ms) for runs, ms in made["frames"])})


@cache
def _source_of(converter: str) -> bytes:
    """So that nothing is used which another version made."""
    return hashlib.sha256(Path(__file__).with_name(f"{converter}.py").read_bytes()).digest()


def _folder() -> Path:
    return bundle.cache_folder() / "art"


def _read(kept: Path) -> Any:
    with suppress(OSError):
        content = kept.read_bytes()
        if content[:32] == hashlib.sha256(content[32:]).digest():
            return json.loads(content[32:])
    return None


def _keep(kept: Path, made: Any) -> None:
    """A cache that cannot be written only costs time."""
    content = json.dumps(made).encode()
    with suppress(OSError, InputError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        _forget_the_oldest(kept.parent)
        write_whole(kept, hashlib.sha256(content).digest() + content)


@cache
def _forget_the_oldest(folder: Path) -> None:
    for old in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_KEPT]:
        old.unlink()
