"""Decides what is heard. A sound board's driver looks at the result when it can, so play never waits for one.

Each sound is a number: its place in `[sounds]`.
"""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.features.listening import is_of_the_playfield, listen
from backbox.loading import boot_only, load
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        """One for all the sounds."""

        names: str  # with a space before and after each
        tracks: list[int]
        ms: list[int]  # 0 for music
        priorities: list[int]
        ducks_db: list[int]
        cues: list[list[Any]]  # a sound, the event that starts it, and the one that stops it
        voices: int  # for effects
        quiet_db: list[int]  # how far each is turned down; empty if none is
        pools: list[list[Any]]  # a sound that is a pool, its members and their order


class Sounds(Device):
    TEST = "SOUND TEST"

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts, self._names, self._tracks, self._ms = parts, row["names"], row["tracks"], row["ms"]
        self._priorities, self._ducks_db = bytes(row["priorities"]), bytes(row["ducks_db"])
        self._voices, self.quiet_db = row["voices"], bytes(row["quiet_db"])
        self._pools: Any = row["pools"] and load("backbox.features.sound_pools").build(parts.bus, row["pools"])
        self._asked_at = -1  # the scan of the last event that a sound may answer between games
        self._tunes: list[tuple[int, object]] = []  # the music that is wanted, and its mode; the latest last
        self.effects: list[tuple[int, int]] = []  # each with the scan at which it ends; the oldest first
        self._timer = Timer(parts.bus, self._mix)
        self.music = -1
        self.listener: Callable[[int], object] = bool  # hears each sound start
        # For the driver:
        self.changed = True
        self.music_track = self.duck_db = 0
        self.orders: list[int] = []  # the tracks of effects to start, and below 0 to stop
        for event in ("started", "ended"):
            parts.bus.on("game", event, self._end_music)
        for event in ("coin", "ended"):
            parts.bus.on("game", event, self._ask)
        play, stop = self.play, self.stop
        for sound, on, until in row["cues"]:
            listen(parts, until, stop, False, sound)
            listen(parts, on, play, is_of_the_playfield(on), sound)
        parts.sounds = self

    def _ask(self) -> None:
        self._asked_at = self._parts.bus.now

    def _is_hushed(self) -> bool:
        """With attract sound off, all that is heard between games is the effect of a coin or of a game's end."""
        game = self._parts.game
        return not (game.play.ball or game.menu or game.settings["attract_sound"])

    def volume(self) -> int:
        return int(self._parts.game.settings["volume"])

    def quiet_db_of(self, track: int) -> int:
        return self.quiet_db[self._tracks.index(track)] if self.quiet_db and track else 0

    def find(self, name: str) -> int:
        at = self._names.find(" %s " % (name,))
        if at < 0 or " " in str(name):
            raise ValueError("there is no sound %r" % (name,))
        return self._names.count(" ", 0, at)

    def play(self, sound: int, mode: object = None) -> None:
        """With every voice taken, an effect ends the oldest of the least important, unless that matters more."""
        if self._parts.reflex.is_shut_down():
            return
        if sound in self._pools:
            pool = self._pools[sound]
            self._tunes = [row for row in self._tunes if row[0] not in list(pool.members)]
            sound = pool.pick()
        if not self._ms[sound]:
            self._tunes = [row for row in self._tunes if row != (sound, mode)] + [(sound, mode)]
        elif self._asked_at == self._parts.bus.now or not self._is_hushed():
            others = [row for row in self.effects if row[0] != sound]
            if len(others) >= self._voices:
                weakest = min(others, key=lambda row: self._priorities[row[0]])
                if self._priorities[weakest[0]] > self._priorities[sound]:
                    return
                others.remove(weakest)
                self._order(-self._tracks[weakest[0]])
            self.effects = others + [(sound, (self._parts.bus.now + self._ms[sound] * SCANS_PER_MS) & CLOCK_MASK)]
            self._order(self._tracks[sound])
            self.listener(sound)
        self._mix()

    def stop(self, sound: int) -> None:
        for member in self._pools[sound].members if sound in self._pools else ():
            self.stop(member)
        self._tunes = [row for row in self._tunes if row[0] != sound]
        for row in self.effects:
            if row[0] == sound:
                self.effects.remove(row)
                self._order(-self._tracks[sound])
        self._mix()

    def let_go(self, owner: object) -> None:
        if owner:
            self._end_music(owner)

    def settings_changed(self) -> None:
        self._mix()

    def _end_music(self, mode: object = None) -> None:
        self._tunes = [row for row in self._tunes if row[1] is not mode]
        self._mix()

    def _order(self, track: int) -> None:
        self.orders = [each for each in self.orders if abs(each) != abs(track)] + [track]

    def _mix(self) -> None:
        now, music = self._parts.bus.now, -1
        self.effects = [row for row in self.effects if row[1] != now]
        self.duck_db = 0
        self._timer.stop()
        for sound, ends_at in self.effects:
            self.duck_db = max(self.duck_db, self._ducks_db[sound])
            if not self._timer.running or (ends_at - now) & CLOCK_MASK < (self._timer.due - now) & CLOCK_MASK:
                self._timer.start(((ends_at - now) & CLOCK_MASK) / SCANS_PER_MS)
        for sound, _ in () if self._is_hushed() else self._tunes:
            if music < 0 or self._priorities[sound] >= self._priorities[music]:
                music = sound
        if music != self.music and music >= 0:
            self.listener(music)
        self.music, self.music_track = music, self._tracks[music] if music >= 0 else 0
        self.changed = True

    def halt(self) -> None:
        if self._parts.reflex.is_shut_down():
            self.test(-1)

    def describe(self, state: "dict[str, Any]") -> None:
        state["sounds"] = [self.music, self.duck_db] + [row[0] for row in self.effects]

    def test_names(self) -> "list[str]":
        return self._names.split()

    def test_state(self, sound: int) -> str:
        return "START: play %s" % (self._tracks[sound] or "one")

    def test(self, sound: int) -> None:
        """Plays it alone. -1 ends the test, and all music but a mode's."""
        self._tunes = [row for row in self._tunes if row[1] and not self._parts.reflex.is_shut_down()]
        for effect, _ in list(self.effects):
            self.stop(effect)
        if sound >= 0:
            self.play(sound)
        self._mix()
