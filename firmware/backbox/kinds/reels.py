"""Score reels. Each has a coil that steps it on by one, and a switch that is active while it shows 0.

A reel's place is counted from its steps, and put right whenever its switch disagrees. The same mends a lost step and
finds zero at the start of a game, when nothing is known.
"""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex.gate import GRANTED, HOT
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        """The lists start at the right, with the reel of the least value."""

        name: str
        player: int
        coils: list[int]
        switches: list[int]
        chimes: list[int | None]
        unit: int
        step_ms: int


_MOST_MISSES = const(13)  # a whole turn that does not find zero, and three steps more
_STAGGER_MS = const(30)  # so that the players' reels do not all pull at once


class Reels(Device):
    """One player's. They hold up the first ball until they are at zero, and the game's end until they are right."""

    TEST = "REEL TEST"
    EVENTS = ("stepped",)

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts, self.name, self._player = parts, row["name"], row["player"]
        self._coils, self._switches, self._chimes = bytes(row["coils"]), bytes(row["switches"]), row["chimes"]
        self._unit, self._step_ms = row["unit"], row["step_ms"]
        self._at, self._misses = bytearray(len(self._coils)), bytearray(len(self._coils))
        self._shown = 0  # in units: what they show, or are being stepped to
        self._is_reset = self._holds_up = False
        self._timer = Timer(parts.bus, self._step)
        parts.bus.on("game", "started", self._reset)
        parts.bus.on("game", "ending", lambda: self._hold_up(True))

    def _reset(self) -> None:
        self._shown, self._is_reset, self._misses = 0, False, bytearray(len(self._coils))
        self._hold_up(True)
        self._timer.start(self._step_ms + _STAGGER_MS * (self._player - 1))

    def _hold_up(self, on: bool) -> None:
        if on != self._holds_up:
            self._holds_up, play = on, self._parts.game.play
            play.held_up += 1 if on else -1
            play.then(None)

    def _step(self) -> None:
        play = self._parts.game.play
        self._timer.start(self._step_ms)
        if not self._parts.supply.has_power():
            return
        for reel in range(len(self._coils)):
            self._believe_the_switch(reel)
        if self._catch_up():
            return
        self._is_reset = True
        points = play.players[self._player - 1].points if self._player <= len(play.players) else 0
        owed = (max(0, points) // self._unit - self._shown) % 10 ** len(self._coils)
        if owed:
            self._add(len(str(owed)) - 1)
        else:
            self._hold_up(False)
            if not play.ball:
                self._timer.stop()

    def _add(self, reel: int) -> None:
        """A reel that goes from 9 to 0 takes the next one with it, in the same stroke."""
        self._shown = (self._shown + 10**reel) % 10 ** len(self._coils)
        self._catch_up()
        if (chime := self._chimes[reel]) is not None:
            self._pulse(chime)
        self._parts.bus.post(self.name, "stepped")

    def _catch_up(self) -> bool:
        """Steps each reel that is not at its digit, and says whether there was one."""
        behind = False
        for reel in range(len(self._coils)):
            if self._at[reel] != self._shown // 10**reel % 10 and self._misses[reel] < _MOST_MISSES:
                behind = True
                self._at[reel] = (self._at[reel] + self._pulse(self._coils[reel])) % 10
        return behind

    def _pulse(self, coil: int) -> bool:
        """Says whether the gate takes it."""
        parts = self._parts
        answer = parts.reflex.answer_to(coil, parts.coils.checked_ms(coil, None))
        if answer == GRANTED:
            parts.coils.pulse(coil)
        elif answer == HOT:
            parts.bus.fault("overheated", parts.coils.names[coil])
        return answer == GRANTED

    def _believe_the_switch(self, reel: int) -> None:
        at_zero = self._parts.switches.active[self._switches[reel]]
        if self._misses[reel] >= _MOST_MISSES:
            return
        if bool(at_zero) != (self._at[reel] == 0):
            self._at[reel] = 0 if at_zero else 9
            self._misses[reel] += 1
            if self._is_reset or self._misses[reel] == _MOST_MISSES:
                self._parts.bus.fault("reel_stuck", self._parts.coils.names[self._coils[reel]])
        elif at_zero:
            self._misses[reel] = 0

    def test_names(self) -> "list[str]":
        return [self._parts.coils.names[coil] for coil in self._coils]

    def test_state(self, reel: int) -> str:
        return "AT ZERO" if self._parts.switches.active[self._switches[reel]] else "not at zero"

    def test(self, reel: int) -> None:
        if reel >= 0 and not self._timer.running:
            self._pulse(self._coils[reel])


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Reels]":
    return [Reels(parts, row) for row in rows]
