"""Makes `[sounds]`, from MPF's `sounds` and the files in its sounds folder."""

import math
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.kinds.sounds import LONGEST_EFFECT_MS, LONGEST_PATH, MOST_DUCK_DB, Sound
from backbox_host.machine.model import MachineFile
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import plain, some_of
from backbox_host.machine.sound_files import with_sound_files
from backbox_host.mpf.sound_player import Cues, read_cues

_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")


class _Audio(NamedTuple):
    file: str  # as the machine file names it
    ms: int


def add_sounds(job: Job, machine_folder: Path, out_folder: Path | None) -> None:
    """Files are named from `out_folder`, or with none by their whole paths."""
    source, draft = job.source, job.draft
    root = machine_folder / "sounds"
    files = {path.name.lower(): path for path in sorted(root.rglob("*")) if path.suffix.lower() in _SUFFIXES}
    sounds = {entry: _file_of(entry, files) for entry in source.devices("sounds")}
    names, used = {entry.name.lower() for entry in sounds}, set(sounds.values())
    for path in files.values():
        if path not in used and path.stem.lower() not in names:
            names.add(path.stem.lower())
            sounds[Entry(source, f"sounds.{path.stem}", path.stem, None, "")] = path
    kept, extra = list(sounds)[: Sound.LIMIT if draft.game else 0], list(sounds)[Sound.LIMIT if draft.game else 0 :]
    if extra:
        why = f"a machine has at most {Sound.LIMIT} sounds" if draft.game else "sounds need a game"
        source.notes.add("left_out", "sounds", f"{why}: {some_of([entry.name for entry in extra])}.", extra[0].place)
    for entry in extra:
        entry.dropped = True
    if not kept:
        return
    for track, (entry, cues) in enumerate(read_cues(job, kept).items(), 1):
        file = sounds[entry]
        audio = _audio(entry, file, out_folder) if file else None
        folder = file.relative_to(root).parts[0] if file and file.parent != root else "default"
        row = {"file": audio and audio.file, "track": track} | _keys(entry, cues, audio, _usual_track(job, folder))
        name = draft.put("sounds", entry, {key: value for key, value in row.items() if value})
        if not audio:
            draft.comments[name] = f"was {entry.text('file') or entry.name}"
    if lost := [entry for entry in kept if not sounds[entry]]:
        text = (
            f"the sounds folder has no file for {some_of([entry.name for entry in lost])}. Give each its file, or put "
            "it on the card as its track and set its ms."
        )
        source.notes.add("changed", "sounds", text, lost[0].place)
    source.notes.add("changed", "sounds", "they are for a WAV Trigger. [sound_board] can name a DFPlayer Mini.")


def _file_of(entry: Entry, files: dict[str, Path]) -> Path | None:
    """MPF looks for a file by its name, anywhere under the sounds folder."""
    stated = re.split(r"[/\\]", entry.text("file"))[-1]
    wanted = [stated] if stated else [entry.name + suffix for suffix in _SUFFIXES]
    return next((files[name.lower()] for name in wanted if name.lower() in files), None)


def _audio(entry: Entry, path: Path, out_folder: Path | None) -> _Audio | None:
    try:
        file = Path(os.path.relpath(path, out_folder) if out_folder else path).as_posix()
    except ValueError:  # it is on another drive
        file = path.as_posix()
    if file != plain(file, LONGEST_PATH):
        entry.note("changed", "it has only a track: its file's path is too long or odd. Move the file, and name it.")
        return None
    mistakes: list[Mistake] = []
    trial = replace(MachineFile(), sounds={"trial": Sound(file=str(path), music=True)})
    ms = with_sound_files(trial, Path(), mistakes).sounds["trial"].ms
    if not ms:
        entry.note("changed", f"it has only a track: {mistakes[0][1].replace(str(path), path.name)}")
    return _Audio(file, ms) if ms else None


def _usual_track(job: Job, folder: str) -> str:
    """What `assets` gives to the sounds in a folder."""
    folders = job.source.settings("assets").part("sounds")
    return folders.part(folder.lower()).text("track") or folders.part("default").text("track") or folder


def _keys(entry: Entry, cues: Cues, audio: _Audio | None, usual_track: str) -> Row:
    layers = [each for each in (cues.settings, entry) if each]
    track = [*filter(None, (each.text(key) for each in layers for key in ("track", "bus"))), usual_track][0].lower()
    loops = [*filter(None, (each.text("loops") for each in layers)), ""][0]
    ducking = next((each.part("ducking") for each in layers if each.has("ducking")), None)
    is_long = audio is not None and audio.ms >= LONGEST_EFFECT_MS
    music = loops == "-1" or is_long or (track == "music" and not (loops or cues.on or ducking))
    if music and loops != "-1":
        text = "those on the music track, or over 10 minutes long, now loop. Remove `music` from any that plays once."
        entry.source.notes.add("changed", "sounds", text)
    elif music and track != "music":
        entry.note("changed", "it loops, so it is music, and takes the place of any other.")
    elif not music and loops not in ("", "0"):
        entry.note("changed", f"it plays once: Backbox has no loops of {loops}.")
    priority = next((each.whole("priority", 0, 0, 100) for each in layers if each.has("priority")), 0)
    if ducking and music:
        entry.note("left_out", "its ducking: only an effect turns the music down.")
    duck_db = _duck_db(ducking) if ducking else 0
    return {"music": music, "priority": priority, "duck_db": duck_db * (not music), "on": cues.on, "until": cues.until}


def _duck_db(ducking: Entry) -> int:
    """The attenuation is a gain: from 0 to 1, or in decibels."""
    if ducking.text("bus"):
        ducking.note("changed", "its attenuation is taken as the share of the music that is left. Check duck_db.")
    if (target := ducking.text("target") or ducking.text("bus")).lower() not in ("", "music"):
        ducking.note("changed", f"it turns the music down, where MPF turned down {target}.")
    if found := re.fullmatch(r"-(\d{1,3}(?:\.\d*)?) *db", ducking.text("attenuation").lower()):
        return min(round(float(found[1])), MOST_DUCK_DB)
    gain = ducking.number("attenuation")
    if gain is None or gain >= 1:
        return 0
    return min(round(-20 * math.log10(gain)), MOST_DUCK_DB) if gain else MOST_DUCK_DB
