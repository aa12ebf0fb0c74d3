"""Effects and music, which a sound board plays from its own SD card."""

import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.values import Mistake, flag, text, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine, OutputTest
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import AFTER_THE_CHECKS, Job
from backbox_host.machine.mpf_import.notes import plain, some_of
from backbox_host.machine.mpf_import.sound_player import Cues, read_cues
from backbox_host.machine.wiring import SoundTrack

_LONGEST_EFFECT_MS = 600_000
_LONGEST_PATH = 200
_MOST_DUCK_DB = 70
_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")
_USUAL_MS = 1000
_EFFECT_VOICES = {"wav_trigger": 13, "dfplayer": 1}  # the WAV Trigger's 14th is the music's


@dataclass(frozen=True, kw_only=True)
class Sound(Device):
    """Once the machine file has been read, `file` is a whole path, and `ms` is known if there is one."""

    file: str = field(default="", metadata=text(_LONGEST_PATH))
    track: int | None = field(default=None, metadata=whole(1, 999))
    music: bool = field(default=False, metadata=flag())
    ms: int | None = field(default=None, metadata=whole(1, _LONGEST_EFFECT_MS))
    priority: int = field(default=0, metadata=whole(0, 100))
    duck_db: int = field(default=0, metadata=whole(0, _MOST_DUCK_DB))
    on: str | None = field(default=None, metadata=EVENT)
    until: str | None = field(default=None, metadata=EVENT)

    LIMIT = 256
    BOARD_PINS = ("sound",)
    IMPORT_ORDER = AFTER_THE_CHECKS
    AFTER = "lights"
    WIRED_IN_LISY = False
    needs_a_game = True

    def files(self) -> list[str]:
        return [self.file] if self.file else []

    def with_files(self, folder: Path) -> tuple[Self, list[Mistake]]:
        if not self.file:
            return self, []
        path = folder / self.file.replace("\\", "/")
        try:
            ms = _length_ms(path, self.music)
        except ValueError as error:
            return self, [(("file",), str(error))]
        return replace(self, file=str(path), ms=self.ms or ms), []

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        users: dict[int, str] = {}
        for name, row in machine.devices(cls).items():
            path = ("sounds", name)
            if not machine.game:
                yield path, "sounds need a game. Add a [game] table."
            yield from check_event(machine, (*path, "on"), row.on)
            yield from check_event(machine, (*path, "until"), row.until)
            if row.on and row.on == row.until:
                yield (*path, "until"), "this event starts the sound. Name another."
            if not (row.file or row.track):
                yield path, "nothing says what to play. Add its file, or its track on a card that you lay out yourself."
            if row.track and (first := users.setdefault(row.track, name)) != name:
                yield (*path, "track"), f"'{first}' has this track too. Give each its own."
            if row.music and row.duck_db:
                yield (*path, "duck_db"), "only an effect turns the music down. Remove this."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """One row holds them all, which takes less heap."""
        sounds = machine.devices(cls)
        if not sounds:
            return
        cues = [
            [at, compile_event(machine, row["on"]), compile_event(machine, row["until"])] for at, row in enumerate(rows)
        ]
        rows[:] = [
            {
                "names": f" {' '.join(sounds)} ",
                "tracks": list(_tracks_of(machine).values()),
                "ms": [0 if row.music else row.ms or _USUAL_MS for row in sounds.values()],
                "priorities": [row.priority for row in sounds.values()],
                "ducks_db": [row.duck_db for row in sounds.values()],
                "cues": [cue for cue in cues if cue[1] or cue[2]],
                "voices": _EFFECT_VOICES[machine.sound_board.kind],
            }
        ]
        table["board"]["drivers"].insert(0, machine.sound_board.kind)

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, SoundTrack]]:
        for (name, track), row in zip(_tracks_of(machine).items(), machine.devices(cls).values(), strict=True):
            yield name, SoundTrack(track, row.file, row.music)

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterator[OutputTest]:
        for name, sound in cls.wiring(machine):
            yield OutputTest("sound", name, f"track {sound.track}{', music' * sound.music}")

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        names = list(machine.devices(cls))
        music, duck_db, *effects = state["sounds"] or (-1, 0)
        return {
            "sounds": [names[at] for at in effects],
            "music": names[music] if music >= 0 else "",
            "duck_db": duck_db,
        }

    @classmethod
    def trim_board_copy(cls, machine: Machine, document: dict[str, Any]) -> None:
        for name, track in _tracks_of(machine).items():
            document["sounds"][name] |= {"track": track}
            document["sounds"][name].pop("file", None)  # a path on this computer

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        _import_sounds(job)


def _tracks_of(machine: Machine) -> dict[str, int]:
    """A sound that states no track gets the lowest that is free."""
    sounds = machine.devices(Sound)
    free = iter(sorted(set(range(1, len(sounds) + 1)) - {row.track for row in sounds.values()}))
    return {name: row.track or next(free) for name, row in sounds.items()}


def _length_ms(path: Path, is_music: bool) -> int:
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
    if not is_music and ms > _LONGEST_EFFECT_MS:
        raise ValueError(f"an effect lasts at most {_LONGEST_EFFECT_MS // 1000} s. Shorten it, or add music = true.")
    return min(ms, _LONGEST_EFFECT_MS)


class _Audio(NamedTuple):
    file: str  # as the machine file names it
    ms: int


def _import_sounds(job: Job) -> None:
    """From MPF's `sounds`, and the files in its sounds folder."""
    source, draft = job.source, job.draft
    root = job.folder / "sounds"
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
        audio = _audio(entry, file, job.out_folder) if file else None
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
    if file != plain(file, _LONGEST_PATH):
        entry.note("changed", "it has only a track: its file's path is too long or odd. Move the file, and name it.")
        return None
    try:
        return _Audio(file, _length_ms(path, is_music=True))
    except ValueError as error:
        entry.note("changed", f"it has only a track: {str(error).replace(str(path), path.name)}")
        return None


def _usual_track(job: Job, folder: str) -> str:
    """What `assets` gives to the sounds in a folder."""
    folders = job.source.settings("assets").part("sounds")
    return folders.part(folder.lower()).text("track") or folders.part("default").text("track") or folder


def _keys(entry: Entry, cues: Cues, audio: _Audio | None, usual_track: str) -> Row:
    layers = [each for each in (cues.settings, entry) if each]
    track = [*filter(None, (each.text(key) for each in layers for key in ("track", "bus"))), usual_track][0].lower()
    loops = [*filter(None, (each.text("loops") for each in layers)), ""][0]
    ducking = next((each.part("ducking") for each in layers if each.has("ducking")), None)
    is_long = audio is not None and audio.ms >= _LONGEST_EFFECT_MS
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
        return min(round(float(found[1])), _MOST_DUCK_DB)
    gain = ducking.number("attenuation")
    if gain is None or gain >= 1:
        return 0
    return min(round(-20 * math.log10(gain)), _MOST_DUCK_DB) if gain else _MOST_DUCK_DB
