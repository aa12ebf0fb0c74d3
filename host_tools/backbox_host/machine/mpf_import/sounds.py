"""Makes the rows of [sounds] from MPF's sounds and pools, and from the files in its sounds folders."""

import math
import os
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from backbox_host.machine.keys.audio import LARGEST_POOL, LONGEST_EFFECT_MS, LONGEST_PATH, SILENT_DB, length_ms
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.draft import Draft, Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import plain, some_of
from backbox_host.machine.mpf_import.sound_player import plain_cues

_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")
_ORDERS = {"sequence": "in_turn", "random": "random", "random_force_next": "no_repeats", "random_force_all": "shuffled"}
_USUAL_VOLUME = 0.5  # of a sound, and of a track, under the media controller that has tracks
_OF_THE_PLAYER = ("max_queue_time", "streaming", "preload", "load", "simultaneous_limit", "stealing_method", "key")
_SHAPING = ("fade_in", "fade_out", "pan", "start_at", "loop_start_at", "loop_end_at")


class _Audio(NamedTuple):
    file: str  # as the machine file names it
    ms: int


class _Catalogue:
    """What is known of one import's sounds. Each is by MPF's name, in lower case."""

    def __init__(self, folder: Path) -> None:
        roots = [folder / "sounds", *sorted((folder / "modes").glob("**/sounds"))]
        self.roots = {
            path: root for root in roots for path in sorted(root.rglob("*")) if path.suffix.lower() in _SUFFIXES
        }
        self.files = {path.name.lower(): path for path in reversed(self.roots)}
        self.defined: dict[str, Entry] = {}
        self.pools: set[str] = set()
        self.names: dict[str, str] = {}  # of those that have a row
        self.unplayed: list[str] = []  # those that give way if the machine runs out of room
        self.played_with: dict[str, Entry] = {}  # the settings of the first entry that plays each
        self.audio: dict[Path, _Audio | None] = {}
        self.music: set[str] = set()  # those that loop, whatever their own keys say
        self.filling: set[str] = set()


_CATALOGUES: WeakKeyDictionary[Draft, _Catalogue] = WeakKeyDictionary()


def _catalogue(job: Job) -> _Catalogue:
    if job.draft not in _CATALOGUES:
        known = _CATALOGUES[job.draft] = _Catalogue(job.folder)
        known.pools = {entry.name.lower() for entry in job.source.devices("sound_pools")}
        for section in ("sounds", "sound_pools"):
            known.defined |= {entry.name.lower(): entry for entry in job.source.devices(section)}
    return _CATALOGUES[job.draft]


def import_sounds(job: Job) -> None:
    """Those of the machine-wide config. The modes' come later, through `define_sound` and `sound_named`."""
    source, known = job.source, _catalogue(job)
    entries = list(source.devices("sounds"))
    used = {_file_of(entry, known.files) for entry in entries}
    for path, root in known.roots.items():
        if root.parent == job.folder and path not in used and path.stem.lower() not in known.defined:
            entries.append(Entry(source, f"sounds.{path.stem}", path.stem, None, ""))
            known.defined[path.stem.lower()] = entries[-1]
    left_out: dict[str, list[Entry]] = {}
    for entry in entries + source.devices("sound_pools"):
        try:
            define_sound(job, entry, entry.name.lower() in known.pools)
        except UnfitError as error:
            entry.dropped = True
            left_out.setdefault(str(error).rstrip("."), []).append(entry)
    for why, alike in left_out.items():
        source.notes.add("left_out", "sounds", f"{why}: {some_of([each.name for each in alike])}.", alike[0].place)
    if lost := [entry for entry in entries if not (entry.dropped or _file_of(entry, known.files))]:
        text = (
            f"the sounds folder has no file for {some_of([entry.name for entry in lost])}. Give each its file, or put "
            "it on the card as its track and set its ms."
        )
        source.notes.add("changed", "sounds", text, lost[0].place)
    for sound, key, event, settings in plain_cues(job):
        if sound.lower() in known.names:
            row = job.draft.sections["sounds"][sound_named(job, sound, settings)]
            if key not in row and event not in (row.get("on"), row.get("until")):
                row[key] = event
                if key == "on":
                    play_with(job, sound, settings)


def define_sound(job: Job, entry: Entry, is_pool: bool = False) -> None:
    """Takes an entry of `sounds` or `sound_pools`. It fills in the row of one that has been named already."""
    known, key = _catalogue(job), entry.name.lower()
    known.defined[key] = entry
    (known.pools.add if is_pool else known.pools.discard)(key)
    if key in known.names:
        _fill(job, key)
    else:
        if is_pool or entry.source is not job.source:
            _make_room(job)
        _add(job, key)
        known.unplayed.append(key)


def sound_named(job: Job, mpf_name: str, user: Entry) -> str:
    """The row of a sound or pool that `user` plays. One with no file, or that nothing defines, still gets a track."""
    known, key = _catalogue(job), mpf_name.lower()
    if not key or re.search(r"[({]", key):
        raise UnfitError(f"the sound {shown(mpf_name)} is only known in play.")
    if key not in known.names:
        known.defined.setdefault(key, Entry(job.source, f"sounds.{mpf_name}", mpf_name, None, user.place))
        _make_room(job)
        _add(job, key)
    elif key in known.unplayed:
        known.unplayed.remove(key)
    return known.names[key]


def play_with(job: Job, mpf_name: str, settings: Entry) -> bool:
    """A sound has one volume and priority, so the first entry that plays it sets them. False for the later ones."""
    known, key = _catalogue(job), mpf_name.lower()
    if key not in known.played_with:
        known.played_with[key] = settings
        _fill(job, key)
    return known.played_with[key] is settings


def make_music(job: Job, mpf_name: str, user: Entry) -> str:
    """As `sound_named`, for one that is to loop."""
    name = sound_named(job, mpf_name, user)
    _catalogue(job).music.add(mpf_name.lower())
    user.get("volume")
    play_with(job, mpf_name, user)
    _fill(job, mpf_name.lower())
    return name


def first_played_with(job: Job, mpf_name: str) -> Entry:
    return _catalogue(job).played_with[mpf_name.lower()]


def definition_of(job: Job, mpf_name: str) -> Entry:
    return _catalogue(job).defined[mpf_name.lower()]


def length_of(job: Job, mpf_name: str) -> int | None:
    """In ms, if it is one sound whose file could be read."""
    known = _catalogue(job)
    path = _file_of(definition_of(job, mpf_name), known.files)
    return audio.ms if path and (audio := known.audio.get(path)) else None


def _make_room(job: Job) -> None:
    known = _catalogue(job)
    try:
        job.draft.require_room("sounds")
    except UnfitError:
        if known.unplayed:
            name = known.names.pop(known.unplayed.pop())
            del job.draft.sections["sounds"][name]
            job.draft.comments.pop(name, None)
            job.draft.origins.pop(name).note("left_out", "it gave its place to a sound that the game plays.")


def _add(job: Job, key: str) -> None:
    known, rows = _catalogue(job), job.draft.sections["sounds"]
    if not job.draft.game:
        raise UnfitError("sounds need a game.")
    known.names[key] = name = job.draft.put("sounds", known.defined[key], {})
    try:
        _fill(job, key)
    except UnfitError:
        del rows[name], job.draft.origins[name], known.names[key]
        raise
    job.source.notes.add("changed", "sounds", "they are for a WAV Trigger. [sound_board] can name a DFPlayer Mini.")


def _fill(job: Job, key: str) -> None:
    known, rows = _catalogue(job), job.draft.sections["sounds"]
    entry, name = known.defined[key], known.names[key]
    row = rows[name]
    keys = _pool_keys(job, key) if key in known.pools else _sound_keys(job, key)
    keys |= {cue: row.get(cue) for cue in ("on", "until")}
    row.clear()
    row |= {each: value for each, value in keys.items() if value or each == "volume"}
    for other in rows.values() if "pool" in row else ():  # which took it for a sound, before it was defined
        if name in other.get("pool", ()):
            members = [each for member in other["pool"] for each in (row["pool"] if member == name else [member])]
            other["pool"] = members[:LARGEST_POOL]
    job.draft.comments.pop(name, None)
    if not (row.get("file") or row.get("pool")):
        job.draft.comments[name] = f"was {entry.text('file') or entry.name}"


def _pool_keys(job: Job, key: str) -> Row:
    """A weight repeats a member. Settings that the pool is played with go to its members."""
    known = _catalogue(job)
    entry = known.defined[key]
    if key in known.filling:
        raise UnfitError(f"the pool {entry.name} is a member of itself.")
    if (order := _ORDERS.get(entry.text("type").lower() or "sequence")) is None:
        raise UnfitError(f"a pool has no type {shown(entry.text('type'))}.")
    for unused in ("track", "bus", *_OF_THE_PLAYER):
        entry.get(unused)
    members: list[str] = []
    known.filling.add(key)
    try:
        for word in entry.words("sounds"):
            if not (found := re.fullmatch(r"([^|{]+?) *(?:\| *([0-9]{1,3}))?", word)):
                raise UnfitError(f"a pool cannot choose {shown(word)} by a condition.")
            member = sound_named(job, found[1], entry)
            if settings := known.played_with.get(key):
                play_with(job, found[1], settings)
            members += job.draft.sections["sounds"][member].get("pool", [member]) * int(found[2] or 1)
    finally:
        known.filling.discard(key)
    if known.names[key] in members:
        raise UnfitError(f"the pool {entry.name} is a member of itself.")
    if len(members) > LARGEST_POOL:
        entry.note("changed", f"its weights add up to over {LARGEST_POOL}, so each sound is now as likely as the next.")
        members = list(dict.fromkeys(members))[:LARGEST_POOL]
    if not members:
        raise UnfitError("the pool has no sounds.")
    return {"pool": members, "order": order if order != "random" else None}


def _sound_keys(job: Job, key: str) -> Row:
    known, rows = _catalogue(job), job.draft.sections["sounds"]
    entry, row = known.defined[key], rows[known.names[key]]
    path = _file_of(entry, known.files)
    if path and path not in known.audio:
        known.audio[path] = _audio(entry, path, job.out_folder)
    audio = known.audio[path] if path else None
    taken = {each.get("track") for each in rows.values()}
    keys = {"file": audio and audio.file, "track": row.get("track") or next(n for n in count(1) if n not in taken)}
    layers = [each for each in (known.played_with.get(key), entry) if each]
    track = track_of(job, key, *layers)
    for each in layers:
        note_the_unheard(each)
    if entry.text("mode_end_action").lower() == "stop":
        entry.source.notes.add("changed", "sounds", "an effect plays to its end when its mode stops. Music stops.")
    keys |= _keys(entry, layers, audio, track, "on" in row) | _volume(job, layers, track)
    return keys | ({"music": True, "duck_db": 0} if key in known.music else {})


def note_the_unheard(settings: Entry) -> None:
    """Reads the keys that make no difference here, and lists those that make a small one."""
    for key in _OF_THE_PLAYER:
        settings.get(key)
    if [key for key in _SHAPING if settings.get(key)]:
        text = "each plays whole and as it is, with no fade, pan or loop points. Edit those into its file."
        settings.source.notes.add("changed", "sounds", text)


def track_of(job: Job, mpf_name: str, *layers: Entry) -> str:
    """MPF's track, or bus: the first that is stated, or else the one for the file's folder."""
    known, entry = _catalogue(job), definition_of(job, mpf_name)
    path = _file_of(entry, known.files)
    folder = path.relative_to(known.roots[path]).parts[0] if path and path.parent != known.roots[path] else "default"
    stated = [each.text(key) for each in (*layers, entry) for key in ("track", "bus")]
    return next(filter(None, stated), "").lower() or _usual_track(job, folder).lower()


def _gain(entry: Entry, usual: float) -> float:
    """From 0 to 1, or in decibels."""
    text = entry.text("volume").lower()
    if text.startswith("-inf"):
        return 0
    if found := re.fullmatch(r"([-+]?\d{1,3}(?:\.\d*)?) *db", text):
        return min(1, math.pow(10, float(found[1]) / 20))
    gain = entry.number("volume")
    return usual if gain is None else min(1, gain)


def _volume(job: Job, layers: list[Entry], track: str) -> Row:
    """The sound's own, times its track's."""
    system = job.source.settings("sound_system")
    usual = _USUAL_VOLUME if system.has("tracks") else 1
    gains = [_gain(each, usual) for each in layers if each.has("volume")]
    of_the_track = _gain(system.part("tracks" if system.has("tracks") else "buses").part(track), usual)
    volume = round([*gains, usual][0] * of_the_track, 4)
    return {"volume": volume} if volume < 1 else {}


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
    try:
        return _Audio(file, length_ms(path, is_music=True))
    except ValueError as error:
        entry.note("changed", f"it has only a track: {str(error).replace(str(path), path.name)}")
        return None


def _usual_track(job: Job, folder: str) -> str:
    """What `assets` gives to the sounds in a folder."""
    folders = job.source.settings("assets").part("sounds")
    return folders.part(folder.lower()).text("track") or folders.part("default").text("track") or folder


def _keys(entry: Entry, layers: list[Entry], audio: _Audio | None, track: str, has_cue: bool) -> Row:
    loops = [*filter(None, (each.text("loops") for each in layers)), ""][0]
    ducking = next((each.part("ducking") for each in layers if each.has("ducking")), None)
    is_long = audio is not None and audio.ms >= LONGEST_EFFECT_MS
    music = loops == "-1" or is_long or (track == "music" and not (loops or has_cue or ducking))
    if music and loops != "-1":
        text = "those on the music track, or over 10 minutes long, now loop. Remove `music` from any that plays once."
        entry.source.notes.add("changed", "sounds", text)
    elif music and track != "music":
        entry.note("changed", "it loops, so it is music, and takes the place of any other.")
    elif not music and loops not in ("", "0"):
        entry.note("changed", f"it plays once: Backbox has no loops of {loops}.")
    priority = [*(each.whole("priority", 0, 0, 100) for each in layers if each.has("priority")), 0][0]
    if ducking and music:
        entry.note("left_out", "its ducking: only an effect turns the music down.")
    duck_db = _duck_db(ducking) if ducking else 0
    return {"music": music, "priority": priority, "duck_db": duck_db * (not music)}


def _duck_db(ducking: Entry) -> int:
    """The attenuation is a gain: from 0 to 1, or in decibels."""
    if [key for key in ("delay", "attack", "release_point", "release") if ducking.get(key)]:
        text = "the music is turned down for the whole of an effect, whatever the times of its ducking."
        ducking.source.notes.add("changed", "sounds", text)
    if ducking.text("bus"):
        ducking.note("changed", "its attenuation is taken as the share of the music that is left. Check duck_db.")
    if (target := ducking.text("target") or ducking.text("bus")).lower() not in ("", "music"):
        ducking.note("changed", f"it turns the music down, where MPF turned down {target}.")
    if found := re.fullmatch(r"-(\d{1,3}(?:\.\d*)?) *db", ducking.text("attenuation").lower()):
        return min(round(float(found[1])), SILENT_DB)
    gain = ducking.number("attenuation")
    if gain is None or gain >= 1:
        return 0
    return min(round(-20 * math.log10(gain)), SILENT_DB) if gain else SILENT_DB
