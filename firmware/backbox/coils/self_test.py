"""Measures coils in turn, each with pulses that are too short to move it. A rough reading is averaged with more."""

from backbox.coils.ohms import FIT_SAMPLES, WEAK, in_ohms
from backbox.core.bus import Timer
from backbox.core.screen import COLUMNS, spread
from backbox.reflex import gate, requests
from backbox.reflex.header import SCANS_PER_MS
from backbox.reflex.meter import FEWEST_SAMPLES, LOAD, ROW_WORDS, ROWS, UNMEASURED, USUAL, WINDING
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from backbox.tables import Measurement

_APART_MS = const(60)
_MOST_WAITS = const(17)  # for coil power, for another pulse to end, or for a coil's rest
_MOST_TRIES = const(10)  # for a pulse that nothing overlaps
_MOST_PULSES = const(24)  # that are averaged
_MOST_MOTOR_PULSES = const(10)
_CLOSE = 1.25  # a range that is this narrow needs no more
FAULTY = ("open", "shorted", "too low", "too high", "barred")


class SelfTest:
    def __init__(self, sensing: "Any") -> None:
        self._sensing, self._parts = sensing, sensing.parts
        self.results: dict[int, tuple[int, int, str]] = {}  # each coil's least and most milliohms or 0s, and verdict
        self.waiting: list[int] = []
        self._is_allowed: Callable[[], object] = bool
        self._coil, self._waits = -1, 0
        self._tries: dict[int, int] = {}
        self._pulses = self._scans = 0  # how many of this coil's are in the sums, and how long the next is
        self._sums: tuple[list[float], list[float]] = [], []
        self._wants_more = False
        self.timer = Timer(self._parts.bus, self._next)
        sensing.listeners += (self._measured,)

    def begin(self, coils: "Iterable[int]", is_allowed: "Callable[[], object]") -> str:
        """It stops as soon as it is not allowed. Returns why it cannot begin, or ""."""
        if self._sensing.is_off:
            return "the current sensor is faulty"
        if self._parts.reflex.is_blocked():
            return "coils are off"
        self.waiting, self._is_allowed, self._waits = list(coils), is_allowed, 0
        self._tries, self._wants_more = {}, False
        for coil in self.waiting:
            self.results.pop(coil, None)
        if not self.timer.running:
            self._next()
        return ""

    def _next(self) -> None:
        parts, coil, self._coil = self._parts, self._coil, -1
        again, self._wants_more = self._wants_more, False
        if coil in self._tries and self.results[coil][2] == "not measured" and self._tries[coil] < _MOST_TRIES:
            self.waiting.append(coil)
        parts.screen.changed = True
        if not self._is_allowed() or parts.door_is_open() or (parts.game and parts.game.play.ball):
            self.waiting, again = [], False
        is_ready = parts.supply.idle and parts.supply.has_power()
        if again and (not is_ready or self._answer(coil) == gate.RESTING) and self._waits < _MOST_WAITS:
            self._coil, self._wants_more, self._waits = coil, True, self._waits + 1
        elif again and is_ready:
            self._waits = 0
            self._pulse(coil)  # if that is refused, the reading so far stands
        if self.waiting or self._coil >= 0:
            self.timer.start(_APART_MS)
        if self._coil >= 0 or not self.waiting:
            return
        self._waits = 0 if is_ready else self._waits + 1
        if is_ready or self._waits > _MOST_WAITS:
            coil = self.waiting.pop(0)
            self._pulses, self._scans = 0, FEWEST_SAMPLES
            self._tries[coil] = self._tries.get(coil, 0) + 1
            self.results[coil] = 0, 0, self._pulse(coil) if is_ready else "coils off"

    def _pulse(self, coil: int) -> str:
        """Returns the verdict that stands if no measurement comes."""
        parts = self._parts
        if self._word(coil, LOAD) == UNMEASURED:
            return "out of range"
        if parts.reflex.is_driven(coil):
            return "in use"
        if parts.coils.pulse_scans[coil] <= FEWEST_SAMPLES:
            return "would move"
        if self._answer(coil) != gate.GRANTED:
            return "barred" if coil in parts.coils.held_back else "too hot"
        self._coil = coil
        requests.send(parts.reflex.memory, requests.PULSE, coil, self._scans)
        return "not measured"

    def _measured(self, measurement: "Measurement", verdict: str) -> None:
        if measurement[0] != "pulse":
            return
        coil, sensing = measurement[1][0], self._sensing
        least, most = (0, 0) if verdict.startswith("no ") else measurement[6:]
        if verdict == "good" and sensing.misfit(coil, most, least):  # with the ends swapped, either may misfit
            verdict = "unsure"
        self._parts.screen.changed = True
        if coil != self._coil:  # an ordinary pulse is longer, and may tell more of a coil that was left in doubt
            low, high, before = self.results.get(coil, (0, 0, ""))
            if before == "faint" or (before == "unsure" and most * low <= high * least):
                self.results[coil] = least, most, verdict
            return
        self.results[coil] = least, most, verdict
        is_rough = verdict == "unsure" or (verdict == "good" and most > _CLOSE * least)
        is_rough = is_rough and self._word(coil, LOAD) == WINDING  # a bulb's or a motor's ohms say little
        if coil in sensing.motors:  # only to tell whether it is shorted
            is_rough = is_rough and measurement[3] > 1.2 * self._word(coil, USUAL) * sensing.count_ma
        self._wants_more = is_rough and self._may_repeat(coil)
        # The longer pulse pushes a weak winding far less than the shorter one does a power winding.
        is_weak = measurement[3] < WEAK * sensing.count_ma and coil not in sensing.motors
        if is_weak and self._parts.coils.pulse_scans[coil] > FIT_SAMPLES > self._scans:
            self._pulses, self._scans = 0, FIT_SAMPLES

    def _answer(self, coil: int) -> int:
        return int(self._parts.reflex.answer_to(coil, self._scans / SCANS_PER_MS))

    def _word(self, coil: int, word: int) -> int:
        return int(self._sensing.m[self._sensing.at + ROWS + coil * ROW_WORDS + word])

    def _may_repeat(self, coil: int) -> bool:
        """A motor whose relay does close would creep, with no regard for its limit switches."""
        may_creep = coil in self._sensing.motors and self.results[coil][1]
        return self._pulses < (_MOST_MOTOR_PULSES if may_creep else _MOST_PULSES)

    def pooled(self, coil: int, amps: "list[float]", rails: "list[float]") -> "tuple[list[float], list[float], int]":
        """The mean samples of the coil that is being tested, and of how many pulses."""
        if coil != self._coil or len(amps) != self._scans or coil not in self.results:
            return amps, rails, 1
        if self._pulses:
            amps, rails = ([a + b for a, b in zip(new, old)] for new, old in zip((amps, rails), self._sums))
        self._sums = amps, rails
        self._pulses += 1
        # These stand if the pulses so far are too faint to give a measurement.
        if not self.results[coil][1]:
            self.results[coil] = 0, 0, "faint"
        self._wants_more = self._may_repeat(coil)
        return [each / self._pulses for each in amps], [each / self._pulses for each in rails], self._pulses

    def from_the_menu(self, at: int) -> None:
        """0 is every coil, and -1 stops."""
        self.waiting, self._tries, self._coil, self._wants_more = [], {}, -1, False
        if at >= 0:
            coils = [at - 1] if at else range(len(self._parts.coils.names))
            if why := self.begin(coils, lambda: self._parts.game.menu):
                self._parts.screen.message("BAD SENSOR" if "sensor" in why else "COILS ARE OFF", 1000)

    def line(self, coil: int) -> str:
        """For the service menu. Coil -1 is all of them."""
        if coil < 0 and self.timer.running:
            return "%d to go" % len(self.waiting)
        if coil < 0 and self.results:
            faulty = [each for each in sorted(self.results) if self.results[each][2] in FAULTY]
            if faulty:
                more = "+%d bad" % (len(faulty) - 1) if faulty[1:] else "bad"
                return spread(self._parts.coils.names[faulty[0]], more)
            good = sum(row[2] == "good" for row in self.results.values())
            rest = len(self.results) - good
            return "%d good, %d unsure" % (good, rest) if rest else "%d of %d good" % (good, good)
        if coil not in self.results:
            return "START: measure"
        least, most, verdict = self.results[coil]
        if not most:
            return verdict
        ohms = in_ohms(least, most)
        return spread(ohms + " ohm" * (len(ohms + verdict) + 5 <= COLUMNS), verdict)
