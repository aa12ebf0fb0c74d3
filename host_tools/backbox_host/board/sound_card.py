"""Lays out a sound board's SD card. Every file is a plain WAV of 16-bit stereo at 44.1 kHz, as a WAV Trigger needs."""

import io
import os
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
_KEPT_BYTES = 300_000_000  # half an hour of sound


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
    paths = {folder / path: name for path, name in card_paths(machine).items()}
    contents = _Contents(machine)
    try:
        _refuse_rivals(paths)
        sources = {_identity(row.file) for row in machine.sounds.values() if row.file and os.path.exists(row.file)}
        changed = [path for path, name in paths.items() if _is_due(path, name, contents.of(name), sources, force)]
        for path in changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents.of(paths[path]))
    except OSError as error:
        raise unwritable(folder, error) from error
    return list(card_paths(machine))


class _Contents:
    """Each sound is decoded once, unless there are too many to keep."""

    def __init__(self, machine: MachineFile) -> None:
        self._sounds, self._room_bytes = machine.sounds, _KEPT_BYTES
        self._kept: dict[str, bytes] = {}

    def of(self, name: str) -> bytes:
        if (file := self._sounds[name].file) in self._kept:
            return self._kept[file]
        content = as_wav(file)
        if len(content) <= self._room_bytes:
            self._kept[file] = content
            self._room_bytes -= len(content)
        return content


def _identity(path: str | Path) -> tuple[int, int]:
    """The same for two names of one file."""
    found = os.stat(path)
    return found.st_dev, found.st_ino


def _refuse_rivals(paths: dict[Path, str]) -> None:
    """A sound board goes by the number that a file's name begins with."""
    tracks = {(path.parent, int(path.stem)): path for path in paths}
    for parent in dict.fromkeys(path.parent for path in paths):
        for other in sorted(parent.iterdir()) if parent.is_dir() else ():
            number = re.match(r"\d+", other.name)
            path = tracks.get((parent, int(number[0]))) if number and other.suffix.lower() in _AUDIO else None
            if path and not (path.exists() and other.samefile(path)):
                what = f"the board might play this in place of '{paths[path]}'. Move it away."
                raise InputError(located(other, None, what))


def _is_due(path: Path, name: str, content: bytes, sources: set[tuple[int, int]], force: bool) -> bool:
    if not path.exists():
        return True
    if _identity(path) in sources:
        raise InputError(located(path, None, "the machine file names this as a source. Choose another folder."))
    differs = path.read_bytes() != content
    if differs and not force:
        raise InputError(located(path, None, f"it holds something other than '{name}'. Add --force to replace it."))
    return differs
