"""Handlers that are `async def`. Each waits on the game's own clock, so a replay runs it just as the board did."""

from backbox.core.play_timer import PlayTimer
from backbox.game.player import whole
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.game.api import Rules

_MOST_SEQUENCES = const(24)
_MORE_FOR_EACH_MODE = const(4)
_LONGEST_HOLD_UP_MS = const(120_000)
_GRACE_MS = const(10_000)


class Wait:
    def __init__(self, ms: "int | None", event: str) -> None:
        self.ms, self.event = ms, event

    def __await__(self) -> "Generator[Wait, bool, bool]":
        return (yield self)

    __iter__ = __await__  # which is what MicroPython awaits


class Sequence:
    """It belongs to the player who was up when it began, and pays them unless that ball was tilted."""

    def __init__(self, sequences: "Sequences", coroutine: "Any", owner: object) -> None:
        self._sequences, self._coroutine, self.owner = sequences, coroutine, owner
        play, bus = sequences.rules.play, sequences.rules.parts.bus
        self.player, self.in_game = play.player, play.ball > 0
        self.pays, self.in_ball, self.turn = self.in_game and not play.tilted, play.in_ball, play.turn
        self.event = ""  # that it is waiting for
        self.is_due = False  # whether that has begun since it started to wait
        self.priority = sequences.rules.parts.bus.priority
        self._timer = PlayTimer(bus, lambda: self.resume(False))
        self._deadline = PlayTimer(bus, self._overdue)
        self._is_running = self._is_over = self._holds_up = self._has_asked = False
        self._began = bus.now

    @property
    def is_void(self) -> bool:
        """Whether a tilt has cancelled what it was to give."""
        return self.in_ball and not self.pays

    def resume(self, answer: "bool | None") -> None:
        rules = self._sequences.rules
        self._timer.stop()
        self.event, self.is_due = "", False
        outer, rules.sequence, self._is_running = rules.sequence, self, True
        self._answer = answer
        rules.run(self._step, self.owner, self.priority)
        rules.sequence, self._is_running = outer, False
        if self._is_over or not (self.event or self._timer.running):
            self.end()

    def _step(self) -> None:
        try:
            wait = self._coroutine.send(self._answer)
        except StopIteration:
            return
        if not isinstance(wait, Wait):
            self._coroutine.throw(TypeError("rules can await only game.wait and game.wait_for"))
        self.event = wait.event
        if wait.ms is not None:
            self._timer.start(wait.ms)

    def hold_up(self, most_ms: int) -> None:
        if not 0 < whole(most_ms) <= _LONGEST_HOLD_UP_MS:
            raise ValueError("the game can be held up for 1 to %d ms, not %d" % (_LONGEST_HOLD_UP_MS, most_ms))
        if not self._has_asked:  # asking again gives it no more time
            self._has_asked = True
            self._hold(most_ms, self._overdue)

    def _hold(self, ms: int, then: "Handler") -> None:
        self._sequences.rules.play.held_up += not self._holds_up
        self._holds_up, self._deadline.action = True, then
        self._deadline.start(ms)

    def keep_the_game_from_ending(self) -> None:
        """It may yet give an award. An old one may be an endless loop, and gets only its present wait."""
        age_ms = ((self._sequences.rules.parts.bus.now - self._began) & CLOCK_MASK) // SCANS_PER_MS
        if self.pays and age_ms and not self._holds_up and self._timer.running and self._timer.left_ms <= _GRACE_MS:
            self._hold(max(_GRACE_MS - age_ms, self._timer.left_ms + 1), self._let_the_game_go_on)

    def _let_the_game_go_on(self) -> None:
        if self._holds_up:
            self._holds_up = False
            self._sequences.rules.play.held_up -= 1
            self._sequences.rules.play.then(None)

    def _overdue(self) -> None:
        def interrupt() -> None:
            self._coroutine.throw(RuntimeError("it held the game up for longer than it asked to"))

        self._sequences.rules.run(interrupt, self.owner)
        self.end()

    def end(self) -> None:
        """One that ends itself, as by stopping its own mode, runs on to its next wait."""
        sequences, self._is_over = self._sequences, True
        if self._is_running or self not in sequences.live:
            return
        sequences.live.remove(self)
        self._timer.stop()
        self._deadline.stop()
        self.event = ""
        sequences.rules.run(self._coroutine.close, self.owner)
        self._let_the_game_go_on()


class Sequences:
    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.live: list[Sequence] = []
        rules.parts.bus.on("game", "tilt", self._tilted)
        rules.parts.bus.on("game", "ending", self._ending)
        for event in ("started", "ended"):
            rules.parts.bus.on("game", event, self._game_changed)

    def start(self, coroutine: "Any", owner: object) -> None:
        if len(self.live) >= _MOST_SEQUENCES + _MORE_FOR_EACH_MODE * len(self.rules.modes):
            coroutine.close()
            raise RuntimeError(
                "over %d async handlers are waiting: give them to a mode, which ends them" % len(self.live)
            )
        self.live.append(sequence := Sequence(self, coroutine, owner))
        sequence.resume(None)

    def wait(self, ms: "int | None", event: str = "") -> Wait:
        if not self.rules.sequence:
            raise RuntimeError("only a handler that is `async def` can wait")
        if event:
            self.rules.priorities.wake_at(event, self.live)
        return Wait(None if ms is None and event else whole(ms), event)  # type: ignore[arg-type]

    def _tilted(self) -> None:
        for sequence in list(self.live):
            if sequence.pays and sequence.player is self.rules.play.player and sequence.owner not in self.rules.modes:
                sequence.end()
            sequence.pays = sequence.pays and sequence.player is not self.rules.play.player

    def _ending(self) -> None:
        for sequence in self.live:
            sequence.keep_the_game_from_ending()

    def _game_changed(self) -> None:
        """One with no mode lasts as long as the game, or the wait between games, in which it began."""
        for sequence in list(self.live):
            if sequence.in_game != (self.rules.play.ball > 0) and sequence.owner not in self.rules.modes:
                sequence.end()

    def let_go(self, owner: object) -> None:
        for sequence in list(self.live):
            if sequence.owner is owner and owner in self.rules.modes:
                sequence.end()


build = Sequences
