"""Lays out a sound board's SD card. Every file is a plain WAV of 16-bit stereo at 44.1 kHz, as a WAV Trigger needs."""

import io
import re
import wave
from pathlib import Path

import miniaudio

from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import unwritable
from backbox_host.machine.devices import tracks_of
from backbox_host.machine.model import MachineFile

_HZ = 44_100
_AUDIO = (".wav", ".mp3")


def card_paths(machine: MachineFile) -> dict[str, str]:
    """The sound that each path on the card is to hold. A DFPlayer plays an effect over music from ADVERT."""
    paths: dict[str, str] = {}
    for name, track in tracks_of(machine).items():
        sound = machine.sounds[name]
        if sound.file and machine.sound_board.kind == "dfplayer":
            paths |= {f"{folder}/{track:04}.wav": name for folder in ("MP3", *["ADVERT"] * (not sound.music))}
        elif sound.file:
            paths[f"{track:03}.wav"] = name
    return paths


def as_wav(file: str) -> bytes:
    try:
        decoded = miniaudio.decode_file(file, miniaudio.SampleFormat.SIGNED16, 2, _HZ)
    except (miniaudio.MiniaudioError, OSError):
        raise InputError(located(file, None, "it cannot be read as sound. Save it again.")) from None
    with wave.open(content := io.BytesIO(), "wb") as out:
        out.setparams((2, 2, _HZ, 0, "NONE", ""))
        out.writeframes(decoded.samples)
    return content.getvalue()


def write_card(machine: MachineFile, folder: Path, force: bool) -> list[str]:
    """If a file is in the way, or cannot be read, nothing is written."""
    paths = card_paths(machine)
    try:
        changed = [path for path, name in paths.items() if _is_due(machine, name, folder / path, force)]
        for path in changed:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(as_wav(machine.sounds[paths[path]].file))
    except OSError as error:
        raise unwritable(folder, error) from error
    return list(paths)


def _is_due(machine: MachineFile, name: str, path: Path, force: bool) -> bool:
    for other in path.parent.iterdir() if path.parent.is_dir() else ():
        number = re.match(r"\d+", other.name)
        is_rival = number and int(number[0]) == int(path.stem) and other.suffix.lower() in _AUDIO
        if is_rival and not (path.exists() and other.samefile(path)):
            raise InputError(located(other, None, f"the board might play this in place of '{name}'. Move it away."))
    content = as_wav(machine.sounds[name].file)
    if not path.exists():
        return True
    if any(row.file and path.samefile(row.file) for row in machine.sounds.values()):
        raise InputError(located(path, None, "the machine file names this as a source. Choose another folder."))
    differs = path.read_bytes() != content
    if differs and not force:
        raise InputError(located(path, None, f"it holds something other than '{name}'. Add --force to replace it."))
    return differs
