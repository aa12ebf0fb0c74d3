"""What the tools need to know of a sound's file."""

import math
from pathlib import Path

LONGEST_EFFECT_MS = 600_000
LONGEST_PATH = 200
SILENT_DB = 70
LARGEST_POOL = 100


def length_ms(path: Path, is_music: bool) -> int:
    """No more than the longest effect. Raises ValueError, with the remedy, for a file that will not do."""
    import miniaudio  # only a machine with sounds waits for it to load

    if not path.is_file():
        raise ValueError(f"there is no file {path}. Name it from the machine file's folder.")
    try:
        ms = math.ceil(1000 * miniaudio.get_file_info(str(path)).duration)
    except (miniaudio.MiniaudioError, OSError):
        raise ValueError(f"{path} cannot be read as sound. Save it as WAV, FLAC, MP3 or Ogg Vorbis.") from None
    if not ms:
        raise ValueError(f"{path} has no sound in it. Save it again.")
    if not is_music and ms > LONGEST_EFFECT_MS:
        raise ValueError(f"an effect lasts at most {LONGEST_EFFECT_MS // 1000} s. Shorten it, or add music = true.")
    return min(ms, LONGEST_EFFECT_MS)
