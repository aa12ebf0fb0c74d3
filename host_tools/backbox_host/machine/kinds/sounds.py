"""Effects and music, which a sound board plays from its own SD card."""

import math
from collections.abc import Iterator
from dataclasses import field, replace
from pathlib import Path
from typing import Any, Self

from backbox_host.machine.keys.audio import LARGEST_POOL, LONGEST_EFFECT_MS, LONGEST_PATH, SILENT_DB, length_ms
from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, choice, flag, number, shown, suggest, text, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine, MpfSections, OutputTest
from backbox_host.machine.mpf_import.job import AFTER_THE_CHECKS, Job
from backbox_host.machine.mpf_import.sounds import import_sounds
from backbox_host.machine.wiring import SoundTrack

_USUAL_MS = 1000
_EFFECT_VOICES = {"wav_trigger": 13, "dfplayer": 1}  # the WAV Trigger's 14th is the music's
_FORMS = {"with": 1, "without": 2, "both": 3}  # as the DFPlayer's driver has them
_OF_ONE_SOUND = ("file", "track", "music", "ms", "priority", "duck_db", "volume")


def _members(value: Any) -> tuple[str, ...]:
    """A name may come more than once."""
    if not (isinstance(value, list) and 0 < len(value) <= LARGEST_POOL and all(isinstance(x, str) for x in value)):
        raise ValueError(f'{shown(value)} will not do. List 1 to {LARGEST_POOL} sounds, as in ["ding", "dong"].')
    return tuple(value)


@record
class Sound(Device):
    """Once the machine file has been read, `file` is a whole path, and `ms` is known if there is one."""

    file: str = field(default="", metadata=text(LONGEST_PATH))
    track: int | None = field(default=None, metadata=whole(1, 999))
    music: bool = field(default=False, metadata=flag())
    ms: int | None = field(default=None, metadata=whole(1, LONGEST_EFFECT_MS))
    priority: int = field(default=0, metadata=whole(0, 100))
    duck_db: int = field(default=0, metadata=whole(0, SILENT_DB))
    volume: float = field(default=1, metadata=number(0, 1, "it is a fraction, so half is 0.5"))
    pool: tuple[str, ...] = field(default=(), metadata={"parse": _members})
    order: str = field(default="random", metadata=choice("random", "no_repeats", "shuffled", "in_turn"))
    on: str | None = field(default=None, metadata=EVENT)
    until: str | None = field(default=None, metadata=EVENT)

    LIMIT = 256
    BOARD_PINS = ("sound",)
    IMPORT_ORDER = AFTER_THE_CHECKS
    AFTER = "lights"
    IN_LISY = True
    needs_a_game = True

    def files(self) -> list[str]:
        return [self.file] if self.file else []

    def with_files(self, folder: Path) -> tuple[Self, list[Mistake]]:
        if not self.file:
            return self, []
        path = folder / self.file.replace("\\", "/")
        try:
            ms = length_ms(path, self.music)
        except ValueError as error:
            return self, [(("file",), str(error))]
        return replace(self, file=str(path), ms=self.ms or ms), []

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        users: dict[int, str] = {}
        if machine.sound_board.checksum != "both" and machine.sound_board.kind != "dfplayer":
            yield ("sound_board", "checksum"), 'only a DFPlayer has one. Add kind = "dfplayer", or remove this.'
        for name, row in machine.devices(cls).items():
            path = ("sounds", name)
            if not machine.game and machine.mode != "lisy":
                yield path, "sounds need a game. Add a [game] table."
            yield from check_event(machine, (*path, "on"), row.on)
            yield from check_event(machine, (*path, "until"), row.until)
            if row.on and row.on == row.until:
                yield (*path, "until"), "this event starts the sound. Name another."
            yield from (((*path, key), what) for key, what in row._pool_mistakes(machine.devices(cls)))
            if not (row.file or row.track or row.pool):
                yield path, "nothing says what to play. Add its file, or its track on a card that you lay out yourself."
            if row.track and (first := users.setdefault(row.track, name)) != name:
                yield (*path, "track"), f"'{first}' has this track too. Give each its own."
            if row.music and row.duck_db:
                yield (*path, "duck_db"), "only an effect turns the music down. Remove this."

    def _pool_mistakes(self, sounds: dict[str, Self]) -> Iterator[tuple[str, str]]:
        if self.order != "random" and not self.pool:
            yield "order", "only a pool has an order. Add a pool, or remove this."
        for key in _OF_ONE_SOUND if self.pool else ():
            if getattr(self, key) != getattr(Sound(), key):
                yield key, "a pool plays other sounds. Give this key to each of them."
        for name in dict.fromkeys(self.pool):
            if name not in sounds:
                yield "pool", f"there is no sound {shown(name)}. {suggest(name, sounds)}"
            elif sounds[name].pool:
                yield "pool", f"'{name}' is a pool too. List its sounds here."

    @property
    def quiet_db(self) -> int:
        return min(SILENT_DB, round(-20 * math.log10(self.volume))) if self.volume else SILENT_DB

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """One row holds them all, which takes less heap."""
        sounds = machine.devices(cls)
        if not sounds:
            return
        cues = [
            [at, compile_event(machine, row["on"]), compile_event(machine, row["until"])]
            for at, row in enumerate(rows)
            if machine.mode != "lisy"
        ]
        tracks, quiet_db = _tracks_of(machine), [row.quiet_db for row in sounds.values()]
        index = list(sounds).index
        rows[:] = [
            {
                "names": f" {' '.join(sounds)} ",
                "tracks": [tracks.get(name, 0) for name in sounds],
                "ms": [0 if row.music else row.ms or _USUAL_MS for row in sounds.values()],
                "priorities": [row.priority for row in sounds.values()],
                "ducks_db": [row.duck_db for row in sounds.values()],
                "cues": [cue for cue in cues if cue[1] or cue[2]],
                "voices": _EFFECT_VOICES[machine.sound_board.kind],
                "quiet_db": quiet_db if any(quiet_db) else [],
                "pools": [[index(n), [*map(index, row.pool)], row.order] for n, row in sounds.items() if row.pool],
            }
        ]
        table["board"]["drivers"].insert(0, machine.sound_board.kind)
        if machine.sound_board.kind == "dfplayer":
            table["board"]["sound_forms"] = _FORMS[machine.sound_board.checksum]
        if machine.mode == "lisy":
            table["mpf_sounds"] = [rows.pop() | {"volume": machine.sound_board.volume}]

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        """MPF plays a sound by its number, so each gets an event with its name."""
        player = {f"play_sound_{name}": {at: {"action": "play"}} for at, name in enumerate(machine.devices(cls))}
        if not player:
            return {}
        return {
            "hardware_sound_systems": {"default": {"label": machine.sound_board.kind}},
            "hardware_sound_player": {**player, "stop_sounds": {"all": {"action": "stop"}}},
        }

    @classmethod
    def not_in_mpf(cls, machine: Machine) -> Iterator[tuple[list[str], str]]:
        if cued := [f"when {name} plays" for name, row in machine.devices(cls).items() if row.on or row.until]:
            yield cued, "Have MPF post play_sound_NAME and stop_sounds."

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, SoundTrack]]:
        sounds = machine.devices(cls)
        for name, track in _tracks_of(machine).items():
            yield name, SoundTrack(track, sounds[name].file, sounds[name].music)

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterator[OutputTest]:
        tracks = _tracks_of(machine)
        for name, row in machine.devices(cls).items():
            yield OutputTest("sound", name, "pool" if row.pool else f"track {tracks[name]}{', music' * row.music}")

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
        import_sounds(job)


def _tracks_of(machine: Machine) -> dict[str, int]:
    """A sound that states no track gets the lowest that is free. A pool has none."""
    sounds = {name: row for name, row in machine.devices(Sound).items() if not row.pool}
    free = iter(sorted(set(range(1, len(sounds) + 1)) - {row.track for row in sounds.values()}))
    return {name: row.track or next(free) for name, row in sounds.items()}
