"""What rules that were imported from MPF stand on: its modes, and its events for a game, a turn and a ball."""

import gc
import sys

from backbox.core.bus import Timer
from backbox.core.lights import OFF
from backbox.core.play_timer import PlayTimer
from backbox.logic.events import Events
from backbox.logic.listeners import EVERY_RANK
from backbox.logic.staged_mode import BELOW, StagedMode
from backbox.logic.variables import MachineVariables, of_players
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.game.api import Rules
    from backbox.logic.staged_mode import OneOrMore

    Stages = Iterator[tuple[str, dict[str, Any]]]

_LOOK_MS = const(250)
LAST = const(-1_000_000)  # a priority. One beyond 20 bits would take heap.
_POWER_ON = ("init_done", "machine_reset_phase_1", "machine_reset_phase_2", "machine_reset_phase_3", "reset_complete")


class Flow(Events):
    """Make it first in `setup`. The game waits at each of its steps until the events for that step are over."""

    def __init__(self, game: "Rules") -> None:
        Events.__init__(self, game)
        game.parts.lights.idle = OFF  # MPF has no chase between games
        self.modes: dict[str, StagedMode] = {}
        self.parts: dict[str, Any] = {}  # whatever one file of the rules makes and another needs
        self.in_game = self.in_turn = self.ending = self.slam_tilted = False
        self._will_look = self._is_over = False
        self._delays: list[PlayTimer] = []
        self.starts = 0  # of modes
        self._under_way = 0  # so many series of events
        self._restart: dict[int, list[StagedMode]] = {}  # by player
        self._look_timer = Timer(self._bus, self._look)
        self.player, self.machine = of_players(game), MachineVariables(game)
        self.player.is_in_game = lambda: self.in_game
        self.player.changed = self.machine.changed = self.heard
        self.always = always = self._mode("machine_wide", 0)
        always.hears, always.active = EVERY_RANK, True
        always.control("ball_starting", self._restart_modes)
        always.control("ball_ending", self._end_the_ball_s_modes)
        always.control("mode_game_stopping", self._stop_game_modes, 1)
        game.on("game.started", lambda: self._hold_for(self._game_start()))
        game.on("game.player_added", lambda: self._hold_for(self._new_player(len(game.play.players))))
        game.on("game.ball_started", lambda: self._hold_for(self._ball_start()))
        game.on("game.ball_ended", lambda: self._hold_for(self._ball_end()))
        game.on("game.ending", lambda: game.play.then(lambda: self._hold_for(self._game_end())))  # after the match
        game.on("game.ended", self._ended)
        Timer(self._bus, self._power_on).start(0)

    def _mode(self, title: str, priority: int) -> StagedMode:
        name = title
        while self.game._events_of(name) or name in ("machine", "rules", "flow", "player", "vars"):
            name += "_mode"
        mode = StagedMode(self, title, name, priority)
        self.game.modes.append(mode)
        return mode

    def mode(self, name: str, priority: int = 100, **settings: "Any") -> StagedMode:
        """`settings` are `game_mode`, `restart_on_next_ball`, `use_wait_queue` and `events_when_started/stopped`."""
        if self.game.in_setup and sys.implementation.name == "micropython":
            gc.collect()  # or what is kept would lie scattered among the garbage, and leave no large block free
        mode = self.modes[name] = self._mode(name, priority)
        for key, value in settings.items():
            getattr(mode, key)  # a misspelt one fails here
            setattr(mode, key, value)
        return mode

    def on(self, event: "OneOrMore", handler: "Handler" = BELOW, priority: int = 0) -> "Any":
        """It is heard at all times, in order of priority with the modes' handlers."""
        return self.always.control(event, handler, priority)

    def after(self, ms: int, action: "Handler") -> None:
        """Calls `action` once, whatever stops meanwhile. The pause between two balls is not counted."""
        timer = PlayTimer(self._bus, lambda: self.game.run(action, action))
        self._delays = [each for each in self._delays if each.running or each.paused] + [timer]
        timer.start(ms)

    def relay(self, event: str, *names: str) -> None:
        """Posts these events when the handlers of `event` have run. One of a switch or a device is pretended."""

        self.on(event, lambda me=self, names=names: me._relay(names), LAST)  # type: ignore[misc]

    def _relay(self, names: "tuple[str, ...]") -> None:
        for name in () if "" in self.game.event else names:  # not for one that is only pretended
            (self.pretend if "." in name else self.game.post)(name)

    def relay_held(self, switch: str, active: bool, ms: int, name: str) -> None:
        """Posts an event when a switch has stayed as it is for `ms`."""
        timer = Timer(self._bus, lambda: self.game.post(name))
        self.on(switch + (".hit" if active else ".released"), lambda: timer.start(ms))
        self.on(switch + (".released" if active else ".hit"), timer.stop)

    def heard(self) -> None:
        if self._look_timer.running and not self._will_look:
            self._will_look = True
            self.soon(self._look)

    def _look(self) -> None:
        self._will_look = False
        for mode in [self.always] + list(self.modes.values()):
            if mode.running:
                self.look_at(mode)

    def look_at(self, mode: StagedMode) -> None:
        """At the values that it watches."""
        for watch in mode.watches:
            self._look_timer.extend(_LOOK_MS)
            self.game.run(lambda watch=watch: self._compare(mode, watch), mode)  # type: ignore[misc]

    def _compare(self, mode: StagedMode, watch: "list[Any]") -> None:
        value = watch[0]()
        if value != watch[2]:
            watch[2] = value
            self.in_order(lambda: self.game.run(watch[1], mode, mode.priority), {"value": value})

    def _power_on(self) -> None:
        self.always._set(True)
        self.look_at(self.always)
        self._hold_for(iter([(event, {}) for event in _POWER_ON]))

    def _hold_for(self, stages: "Stages") -> None:
        for timer in self._delays:
            timer.resume()
        self.game.play.held_up += 1
        self._under_way += 1
        self._next(stages)

    def _next(self, stages: "Stages") -> None:
        """Those of the events that end in "ing" are queue events."""
        for event, values in stages:
            post = self.post_queue if event.endswith("ing") else self.post_then
            post(event, lambda: self.soon(lambda: self._next(stages)), **values)
            return
        self._under_way -= 1
        self.game.play.held_up -= 1
        if self._is_over and not self._under_way:
            self._ended()
        self.game.play.then(None)

    def _game_start(self) -> "Stages":
        if self._is_over:  # a slam tilt, and a new game before the last one's modes had finished
            self._is_over = self.in_turn = False
        self.ending = self.slam_tilted = False
        self._restart = {}
        yield "game_start", {}
        self.in_game = True
        yield "game_will_start", {}
        yield "game_starting", {}
        yield from self._new_player(1)
        yield "game_started", {}

    def _new_player(self, number: int) -> "Stages":
        player = self.game.play.players[number - 1]
        yield "player_add_request", {}
        self.game.post("player_will_add", number=number)
        yield "player_adding", {"number": number}
        yield "player_added", {"num": number}
        if number == 2:
            self.game.post("multiplayer_game")
        for name, value in [("number", number)] + sorted(player.vars.items()) + [("score", player.points)]:
            if isinstance(value, (int, bool, str, float)):
                self.game.post("player_" + name, value=value, prev_value=value, change=0, player_num=number)

    def _ball_start(self) -> "Stages":
        game, is_extra_ball = self.game, self.in_turn
        number = game.play.player.number
        if not is_extra_ball:
            yield "player_turn_will_start", {"number": number}
            yield "player_turn_starting", {"number": number}
            self.player.set("ball", game.ball)
            self.in_turn = True
            yield "player_turn_started", {"number": number}
        left = self.balls_per_game - game.ball
        values = {"player": number, "ball": game.ball, "balls_remaining": left, "is_extra_ball": is_extra_ball}
        yield "ball_will_start", values
        yield "ball_starting", values
        game.post("balls_in_play", balls=1)
        yield "ball_started", values
        if len(game.play.players) == 1:
            yield "single_player_ball_started", {}
        else:
            yield "multi_player_ball_started", {}
            yield "player_%d_ball_started" % number, {}

    @property
    def balls_per_game(self) -> int:
        return int(self.game._game.settings["balls_per_game"])

    def _ball_end(self) -> "Stages":
        for event in "ball_will_end", "ball_ending", "ball_ended":
            yield event, {}
        if not self.game.play.player.extra_balls:
            yield from self._turn_end()
        for timer in self._delays:
            timer.pause()

    def _turn_end(self) -> "Stages":
        if self.in_turn:
            values = {"number": self.game.play.player.number}
            yield "player_turn_will_end", values
            yield "player_turn_ending", values
            self.in_turn = False
            yield "player_turn_ended", values

    def _game_end(self) -> "Stages":
        yield from self._turn_end()
        if not self.ending:
            self.ending = True
            yield "game_will_end", {}
            yield "game_ending", {}

    def _ended(self) -> None:
        self._is_over = bool(self._under_way)
        if not self._is_over:
            self._hold_for(self._game_over())

    def _game_over(self) -> "Stages":
        yield from self._game_end()
        for player in self.game.play.players:
            self.machine.set("player%d_score" % player.number, player.points)
        yield "game_ended", {}
        self.in_game = False

    def _active_game_modes(self) -> "list[StagedMode]":
        modes = [mode for mode in self.modes.values() if mode.active and mode.game_mode]
        return sorted(modes, key=lambda mode: (mode.priority, mode.title), reverse=True)

    def _restart_modes(self) -> None:
        for mode in self._restart.pop(self.game.play.player.number, ()):
            mode.start()

    def _end_the_ball_s_modes(self) -> None:
        self._restart[self.game.play.player.number] = [m for m in self._active_game_modes() if m.restart_on_next_ball]
        self._stop_game_modes()

    def _stop_game_modes(self) -> None:
        left = self._active_game_modes()
        if left:
            release = self.wait()
            for mode in left[:]:
                mode.stop(lambda: left.pop() and not left and release())

    def during_a_game(self, value: "Any") -> "Any":
        """For `attempt`: it fails between games."""
        if not self.in_game:
            raise KeyError("there is no game")
        return value
