"""What the tools need to know of a sound's file."""

import math
from pathlib import Path

from backbox_host.common import disk_cache

LONGEST_EFFECT_MS = 600_000
LONGEST_PATH = 200
SILENT_DB = 70
LARGEST_POOL = 100
_HEAD_BYTES = 4096


def length_ms(path: Path, is_music: bool) -> int:
    """No more than the longest effect. Raises ValueError, with the remedy, for a file that will not do."""
    if not path.is_file():
        raise ValueError(f"there is no file {path}. Name it from the machine file's folder.")
    try:
        ms = math.ceil(1000 * disk_cache.cached_value(("seconds", _identity(path)), lambda: _seconds(path)))
    except OSError:
        raise ValueError(f"{path} cannot be read as sound. Save it as WAV, FLAC, MP3 or Ogg Vorbis.") from None
    if not ms:
        raise ValueError(f"{path} has no sound in it. Save it again.")
    if not is_music and ms > LONGEST_EFFECT_MS:
        raise ValueError(f"an effect lasts at most {LONGEST_EFFECT_MS // 1000} s. Shorten it, or add music = true.")
    return min(ms, LONGEST_EFFECT_MS)


def _identity(path: Path) -> tuple[object, ...]:
    """It changes when the file does. Music is too long to read whole for each command."""
    with path.open("rb") as file:
        found = path.stat()
        return path.suffix, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, file.read(_HEAD_BYTES)


def _seconds(path: Path) -> float:
    import miniaudio  # which takes as long to import as all the rest

    try:
        return float(miniaudio.get_file_info(str(path)).duration)
    except miniaudio.MiniaudioError as error:
        raise OSError from error
