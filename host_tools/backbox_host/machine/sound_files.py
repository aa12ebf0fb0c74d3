"""Finds the audio files that a machine file names, and how long each is."""

import math
from dataclasses import replace
from pathlib import Path

from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.kinds.sounds import LONGEST_EFFECT_MS, Sound
from backbox_host.machine.model import MachineFile


def with_sound_files(machine: MachineFile, folder: Path, mistakes: list[Mistake]) -> MachineFile:
    sounds = dict(machine.sounds)
    for name, sound in machine.sounds.items():
        try:
            sounds[name] = _measured(sound, folder / sound.file.replace("\\", "/")) if sound.file else sound
        except ValueError as error:
            mistakes.append((("sounds", name, "file"), str(error)))
    return replace(machine, sounds=sounds)


def _measured(sound: Sound, path: Path) -> Sound:
    import miniaudio  # only a machine with sounds waits for it to load

    if not path.is_file():
        raise ValueError(f"there is no file {path}. Name it from the machine file's folder.")
    try:
        ms = math.ceil(1000 * miniaudio.get_file_info(str(path)).duration)
    except (miniaudio.MiniaudioError, OSError):
        raise ValueError(f"{path} cannot be read as sound. Save it as WAV, FLAC, MP3 or Ogg Vorbis.") from None
    if not ms:
        raise ValueError(f"{path} has no sound in it. Save it again.")
    if not sound.music and ms > LONGEST_EFFECT_MS:
        raise ValueError(f"an effect lasts at most {LONGEST_EFFECT_MS // 1000} s. Shorten it, or add music = true.")
    return replace(sound, file=str(path), ms=sound.ms or min(ms, LONGEST_EFFECT_MS))
