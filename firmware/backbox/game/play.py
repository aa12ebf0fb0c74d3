"""One game, from its first ball to its last: players, turns, multiball, tilt and bonus."""

from backbox.devices.bus import Timer
from backbox.devices.lights import OFF
from backbox.devices.screen import centred, grouped, short, spread
from backbox.game.ball_save import BallSave
from backbox.game.player import Player
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.ball_device import BallDevice
    from backbox.devices.balls import Balls
    from backbox.devices.bus import Handler
    from backbox.devices.parts import Parts
    from backbox.devices.screen import Lines
    from backbox.game.settings import Settings
    from backbox.tables import GameRow

_BONUS_MS = const(2000)
_TILT_SETTLE_MS = const(5000)
_TILT_ECHO_MS = const(300)  # the bob swings, so hits this close are one
_SWING_MS = const(1500)  # a bob that has been quiet for this long has stopped
_LONGEST_SWING_MS = const(15_000)
_WRITING_MS = const(600)  # a write to flash, and the supply's coming back
_LOOK_MS = const(250)
_QUIET_MS = const(2000)
_LANE_QUIET_MS = const(5000)
_MOST_LOOKS = const(40)


class Play:
    """It posts its events under `game`. What must follow an event's handlers waits for them, through `later`."""

    @boot_only
    def __init__(self, parts: "Parts", balls: "Balls", row: "GameRow", settings: "Settings") -> None:
        self._parts = parts
        self._balls = balls
        self._settings = settings
        self.players = [Player(1)]
        self.player = self.players[0]
        self.ball = 0  # 0 between games
        self.match: int | None = None  # the number that the last game drew
        self.tilted = self.in_ball = self._turn_taken = self._ending = self.was_cut_short = self.owes_bonus = False
        self.ball_save = BallSave(parts, row["shoot_again_light"])
        self._warnings = self._looks = self._replaced = 0
        self.held_up = 0  # by this many of the rules' sequences
        self._next_steps: list[Handler] = []
        bus = parts.bus
        self._tilt_echo = Timer(bus, bool)
        self._swinging, self._new_ball = Timer(bus, bool), Timer(bus, bool)
        self._between_balls = Timer(bus, self._when_playfield_is_clear)
        bus.on("machine", "drained", self._drained)
        bus.on("machine", "lost", self._lost)
        bus.on("machine", "stalled", self._stalled)
        for switch in row["tilt_switches"]:
            parts.switches.on(switch, True, self._tilt_bob)
        for device in parts.devices:
            if "spin" in device.EVENTS:
                self._count_spins(device.name)

    def _post(self, event: str) -> None:
        self._parts.screen.changed = True
        self._parts.bus.post("game", event)

    @boot_only
    def _count_spins(self, name: str) -> None:
        def spun() -> None:
            if self._parts.scoring:
                self.player.spins[name] = self.player.spins.get(name, 0) + 1

        self._parts.bus.on(name, "spin", spun)

    def then(self, step: "Handler | None") -> None:
        """Takes the step once the events so far have been heard, and no rule holds the game up."""
        if step:
            self._next_steps.append(step)
        self._parts.bus.later(self._go_on)

    def _go_on(self) -> None:
        if self._next_steps and not self.held_up:
            self._next_steps.pop(0)()
            self.then(None)

    def is_between_balls(self) -> bool:
        return self._between_balls.left_ms > _WRITING_MS

    def scores(self) -> "list[int]":
        return [player.points for player in self.players]

    def begin(self) -> None:
        self._parts.tally = self.player = Player(1)
        self.players = [self.player]
        self.ball, self.match = 1, None
        self.tilted = self._turn_taken = False
        self._replaced = self._looks = 0
        self._balls.keep_locks = True
        self._parts.lights.set_all(OFF)
        self._parts.screen.show(self._page, layers=True)
        self._post("started")
        self.then(self._when_playfield_is_clear)

    def add_player(self) -> None:
        self.players.append(Player(len(self.players) + 1))
        self._post("player_added")

    def end(self, cut_short: bool = False) -> None:
        """A game that is cut short sets no high score."""
        if self.ball and not self._ending:
            self._ending, self.was_cut_short = True, cut_short
            self._next_steps = []
            self._stop_ball(None)
            self._parts.bus.later(self._finish)

    def _finish(self) -> None:
        self._between_balls.stop()
        self.ball = 0
        self._ending = self._balls.keep_locks = False
        self._balls.release_locks()
        self._balls.pump()
        self._post("ended")

    def multiball(self, balls: int, locks: "list[BallDevice] | None", save_s: int) -> None:
        if self.in_ball and not self.tilted and min(balls, self._balls.usable) > self._balls.wanted:
            was_on = self._balls.wanted > 1
            self._balls.auto_launch = True
            self._balls.release_locks(locks)
            self._balls.want(max(balls, self._balls.live))
            self.ball_save.launched()
            self.ball_save.start(save_s)
            if not was_on:
                self._post("multiball_started")

    def extra_ball(self) -> None:
        self.player.extra_balls += 1
        self.ball_save.show_extra_ball(True)
        self._post("extra_ball")

    def _when_playfield_is_clear(self) -> None:
        """A ball that is missing, or seems to be in the lane, may be loose, and its drain is not the next ball's."""
        balls = self._balls
        self._looks = self._looks + 1 if balls.playfield_clear else 0
        quiet_ms = _LANE_QUIET_MS if balls.live and self._turn_taken else _QUIET_MS * (balls.known < balls.installed)
        if not self._looks or (balls.searcher.quiet_ms() < quiet_ms and self._looks < _MOST_LOOKS):
            self._between_balls.start(_LOOK_MS)
        elif self._turn_taken:
            self._next_turn()
        else:
            self._start_ball()

    def _start_ball(self) -> None:
        parts, player = self._parts, self.player
        parts.tally = player
        player.bonus, player.multiplier = 0, 1
        self.tilted = self.owes_bonus = self._balls.auto_launch = False
        self._warnings = 0
        self._new_ball.start(_LONGEST_SWING_MS)
        self.in_ball = self._turn_taken = True
        parts.set_live(True)
        for device in parts.devices:
            device.ball_started(player.lit)
        self.ball_save.arm(self._settings["ball_save_s"])
        self.ball_save.show_extra_ball(player.extra_balls > 0)
        self._post("ball_started")
        self.then(lambda: self._balls.want(max(self.in_ball, self._balls.wanted)))

    def _stop_ball(self, then: "Handler | None") -> None:
        if self.in_ball:
            self.in_ball = False
            was_multiball = self._balls.wanted > 1
            self._balls.wanted = 0
            self._looks = 0
            if was_multiball:
                self._post("multiball_ended")
            self._parts.bus.later(lambda: self._post("ball_ended"))
            self._parts.bus.later(self._turn_the_playfield_off)
        self._parts.bus.later(lambda: self.then(then))

    def _turn_the_playfield_off(self) -> None:
        self._parts.set_live(False)
        self.ball_save.cancel()
        for device in self._parts.devices:
            device.ball_ended(self.player.lit)

    def _drained(self) -> None:
        if not self.in_ball:
            return
        if self.ball_save.use():
            self._balls.auto_launch = True
            self._parts.screen.message("BALL SAVED")
            self._post("ball_saved")
        else:
            self._one_less()

    def _lost(self) -> None:
        """A lost ball is replaced once a game. After that it counts as drained, or an unseen drain would never end."""
        self._replaced += 1
        if self.in_ball and self._replaced > 1:
            self._one_less()

    def _one_less(self) -> None:
        if self._balls.wanted > 1:
            self._balls.wanted -= 1
            if self._balls.wanted == 1:
                self._post("multiball_ended")
            return
        self.owes_bonus = True
        self._stop_ball(self._pay_bonus)

    def _pay_bonus(self) -> None:
        parts, player = self._parts, self.player
        player.points += player.bonus * player.multiplier
        self.owes_bonus = False
        if player.bonus:
            parts.screen.message("BONUS %s X%d" % (grouped(player.bonus), player.multiplier), _BONUS_MS)
        self._between_balls.start(_BONUS_MS)

    def _stalled(self) -> None:
        if self.ball:
            self._parts.bus.fault("no_ball", self._balls.trough.name)
            self.end()

    def _next_turn(self) -> None:
        if self.player.extra_balls:
            self.player.extra_balls -= 1
            self._parts.screen.message("SHOOT AGAIN")
        elif self.player is not self.players[-1]:
            self.player = self.players[self.player.number]
        elif self.ball < self._settings["balls_per_game"]:
            self.player = self.players[0]
            self.ball += 1
        else:
            self._post("ending")
            self._parts.bus.later(lambda: self.then(self.end))  # after the steps that its handlers ask for
            return
        self._start_ball()

    def _tilt_bob(self, _: int) -> None:
        parts = self._parts
        echo = self._tilt_echo.running
        self._tilt_echo.start(_TILT_ECHO_MS)
        if not self.in_ball or (self._swinging.running and self._new_ball.running):
            self._swinging.start(_SWING_MS)  # the last player's shove is not this one's
            return
        if echo:
            return
        self._warnings += 1
        if self._warnings <= self._settings["tilt_warnings"]:
            parts.screen.message("DANGER")
            self._post("tilt_warning")
            return
        self.tilted = True
        parts.scoring = False
        parts.screen.clear_message()
        self._post("tilt")
        self._stop_ball(lambda: self._between_balls.start(_TILT_SETTLE_MS))

    def _page(self) -> "Lines":
        scores = self.scores()
        others = [short(score) for score in scores] if len(scores) > 1 else []
        return (
            spread("PLAYER %d" % self.player.number, "BALL %d" % self.ball),
            centred(grouped(self.player.points)),
            centred("TILT" if self.tilted else ""),
            centred(" ".join(others)),
        )
