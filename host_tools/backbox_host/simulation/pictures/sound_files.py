"""A machine's sounds, as a page needs them."""

import base64
import io
import wave
from collections.abc import Collection
from pathlib import Path
from typing import Any

from backbox_host.common.errors import BackboxError
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.chimes import RINGS_MS, chimes_of

MOST_EMBEDDED_MB = 16
_SMALL_RATE = 22_050


def sound_facts(machine: MachineFile) -> dict[str, Any]:
    """What `voices.js` needs to follow the sound board and the chimes."""
    sounds = [{"name": name, "music": sound.music, "ms": sound.ms} for name, sound in machine.sounds.items()]
    chimes = [{"name": name, "hz": hz, "ms": RINGS_MS} for name, hz in chimes_of(machine).items()]
    return {"sounds": sounds, "chimes": chimes, "one_voice": machine.sound_board.kind == "dfplayer"}


def read_audio(file: str, most_bytes: float = float("inf")) -> bytes:
    """The file as it is, if it is audio. One over `most_bytes` becomes 22 kHz mono, if that is smaller."""
    import miniaudio  # only a machine with sounds waits for it to load

    try:
        seconds = miniaudio.get_file_info(file).duration
        size = Path(file).stat().st_size
        if size <= most_bytes or size <= 2 * _SMALL_RATE * seconds:
            return Path(file).read_bytes()
        samples = miniaudio.decode_file(file, nchannels=1, sample_rate=_SMALL_RATE).samples
    except (miniaudio.MiniaudioError, OSError):
        raise BackboxError("its file cannot be read") from None
    with wave.open(small := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, _SMALL_RATE, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return small.getvalue()


def embedded_audio(machine: MachineFile, heard: Collection[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each sound that was heard and fits, in base64, and why each other was left out. The smallest go in first."""
    room = MOST_EMBEDDED_MB * 1_000_000
    sounds = {name: sound for name, sound in machine.sounds.items() if name in heard}
    audio, left_out = {}, {}
    for name in sorted(sounds, key=lambda name: _size(sounds[name].file)):
        try:
            if not sounds[name].file:
                raise BackboxError("it has no file")
            if len(data := read_audio(sounds[name].file, room)) > room:
                raise BackboxError(f"a page holds at most {MOST_EMBEDDED_MB} MB of audio")
        except BackboxError as why:
            left_out[name] = str(why)
        else:
            audio[name] = base64.b64encode(data).decode()
            room -= len(data)
    return audio, left_out


def _size(file: str) -> int:
    return Path(file).stat().st_size if Path(file).is_file() else 0
