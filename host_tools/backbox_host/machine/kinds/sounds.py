"""Effects and music, which a sound board plays from its own SD card."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.values import Mistake, flag, text, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine, OutputTest
from backbox_host.machine.wiring import SoundTrack

LONGEST_EFFECT_MS = 600_000
LONGEST_PATH = 200
MOST_DUCK_DB = 70
_USUAL_MS = 1000
_EFFECT_VOICES = {"wav_trigger": 13, "dfplayer": 1}  # the WAV Trigger's 14th is the music's


@dataclass(frozen=True, kw_only=True)
class Sound(Device):
    """Once the machine file has been read, `file` is a whole path, and `ms` is known if there is one."""

    file: str = field(default="", metadata=text(LONGEST_PATH))
    track: int | None = field(default=None, metadata=whole(1, 999))
    music: bool = field(default=False, metadata=flag())
    ms: int | None = field(default=None, metadata=whole(1, LONGEST_EFFECT_MS))
    priority: int = field(default=0, metadata=whole(0, 100))
    duck_db: int = field(default=0, metadata=whole(0, MOST_DUCK_DB))
    on: str | None = field(default=None, metadata=EVENT)
    until: str | None = field(default=None, metadata=EVENT)

    LIMIT = 256
    WIRED_IN_LISY = False
    needs_a_game = True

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
                "tracks": list(tracks_of(machine).values()),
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
        for (name, track), row in zip(tracks_of(machine).items(), machine.devices(cls).values(), strict=True):
            yield name, SoundTrack(track, row.file, row.music)

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterator[OutputTest]:
        for name, sound in cls.wiring(machine):
            yield OutputTest("sound", name, f"track {sound.track}{', music' * sound.music}")

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        names = list(machine.devices(cls))
        music, duck_db, *effects = state.get("sounds") or (-1, 0)
        return {
            "sounds": [names[at] for at in effects],
            "music": names[music] if music >= 0 else "",
            "duck_db": duck_db,
        }


def tracks_of(machine: Machine) -> dict[str, int]:
    """A sound that states no track gets the lowest that is free."""
    sounds = machine.devices(Sound)
    free = iter(sorted(set(range(1, len(sounds) + 1)) - {row.track for row in sounds.values()}))
    return {name: row.track or next(free) for name, row in sounds.items()}
