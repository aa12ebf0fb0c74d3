"""One game, from its first ball to its last: players, turns, multiball and bonus."""

from backbox.core.lights import OFF
from backbox.core.play_timer import PlayTimer
from backbox.core.screen import centred, grouped, short, spread
from backbox.game.ball_save import BallSave
from backbox.game.flow import ATTRACT, BETWEEN, END_GAME, ENDING, EXTRA_BALL, IN_A_BALL, PLAYING, STARTING, TILTED
from backbox.game.player import Player
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.balls.ball_device import BallDevice
    from backbox.balls.balls import Balls
    from backbox.core.bus import Handler
    from backbox.core.screen import Lines
    from backbox.game.settings import Settings
    from backbox.parts import Parts
    from backbox.tables import GameRow

_BONUS_MS = const(2000)
_TILT_SETTLE_MS = const(5000)
_WRITING_MS = const(600)  # a write to flash, and the supply's coming back
_LOOK_MS = const(250)
_QUIET_MS = const(2000)
_LANE_QUIET_MS = const(5000)
_MOST_LOOKS = const(40)


class Play:
    """It posts its events under `game`. What must follow an event's handlers waits for them, through `later`."""

    pause_ms = _BONUS_MS  # after a ball

    @boot_only
    def __init__(self, parts: "Parts", balls: "Balls", row: "GameRow", settings: "Settings") -> None:
        self._parts = parts
        self._balls = balls
        self._settings = settings
        self.new_player: Callable[[int], Player] = Player  # which `variables` replaces
        self.players = [Player(1)]
        self.player = self.players[0]
        self.ball = 0  # 0 between games
        self.match: int | None = None  # the number that the last game drew
        self.state = ATTRACT
        self.tilted = self.in_ball = self._is_overtime = self._is_finishing = self.was_cut_short = False
        self.owes_bonus = False
        self.ball_save = BallSave(parts, row["shoot_again_light"])
        self._looks = self._replaced = self._last_ball = 0
        self.turn = 0  # counts every ball
        self.held_up = 0  # by this many of the rules' sequences
        self._next_steps: list[Handler] = []
        bus = parts.bus
        self._between_balls = PlayTimer(bus, self._when_playfield_is_clear)
        self.resuming = PlayTimer(bus, bool)  # for a moment after a wait, while what a hand has moved settles
        bus.on("machine", "launched", self._played)
        bus.on("machine", "drained", self._drained)
        bus.on("machine", "lost", self._lost)
        bus.on("machine", "stalled", self._stalled)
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

    def final_scores(self) -> "list[int]":
        """Of the players who have had their last ball, with any bonus that is still to be counted."""
        player = self.player
        scores = self.scores()
        scores[player.number - 1] += player.bonus * player.multiplier * self.owes_bonus
        has_finished = self.ball >= self._last_ball and not (player.extra_balls or self._is_finishing)
        return scores[: len(scores) if self._is_overtime else player.number] if has_finished else []

    def _go_to(self, state: int) -> None:
        self.state, self.in_ball = state, state == PLAYING

    def show(self) -> None:
        self._parts.screen.show(self._page, layers=True)

    def begin(self, has_paid: bool) -> None:
        self._parts.tally = self.player = self.new_player(1)
        self.players, self.player.is_owed_a_ball = [self.player], has_paid
        self.ball, self.match, self._last_ball = 1, None, self._settings["balls_per_game"]
        self.tilted = self._is_overtime = self.owes_bonus = False
        self._go_to(STARTING)
        self._replaced = self._looks = 0
        self._balls.keep_locks = True
        self._parts.lights.set_all(OFF)
        self.show()
        self._post("started")
        self.then(self._when_playfield_is_clear)

    def may_add_player(self) -> bool:
        return self.ball == 1 and not self._is_overtime

    def add_player(self, has_paid: bool) -> None:
        self.players.append(self.new_player(len(self.players) + 1))
        self.players[-1].is_owed_a_ball = has_paid
        self._post("player_added")

    def _played(self) -> None:
        if self.in_ball:
            self.player.is_owed_a_ball = False

    def end_ball(self) -> None:
        """With its bonus. Any balls that are still in play drain with the flippers off."""
        if IN_A_BALL[self.state] == "x":
            self._played()
            self.owes_bonus = True
            self._stop_ball(BETWEEN, self._pay_bonus)

    def tilt(self) -> None:
        if IN_A_BALL[self.state] == "x":
            self._played()
            self.tilted, self._parts.scoring = True, False
            self._parts.screen.clear_message()
            self._post("tilt")
            self._stop_ball(TILTED, lambda: self._between_balls.start(_TILT_SETTLE_MS))

    def end_game(self) -> None:
        """As after the last ball: with the bonus, the match and the high scores."""
        if END_GAME[self.state] == "x":
            self._is_overtime, self._last_ball = True, 0
            for player in self.players:
                player.extra_balls = 0
            self.end_ball()

    def end(self, cut_short: bool = False) -> None:
        """At once. A game that is cut short sets no high score."""
        if self.ball and not self._is_finishing:
            self._is_finishing, self.was_cut_short = True, cut_short
            self._next_steps = []
            self._stop_ball(ENDING, None)
            self._parts.bus.later(self._finish)

    def _finish(self) -> None:
        self._between_balls.stop()
        self.ball = 0
        self._go_to(ATTRACT)
        self._is_finishing = self._balls.keep_locks = False
        self._balls.release_locks()
        self._balls.pump()
        self._post("ended")

    def multiball(self, balls: int, locks: "list[BallDevice] | None", save_s: int) -> None:
        if IN_A_BALL[self.state] == "x" and not self.tilted and min(balls, self._balls.usable) > self._balls.wanted:
            was_on = self._balls.wanted > 1
            self._balls.auto_launch = True
            self._balls.release_locks(locks)
            self._balls.want(max(balls, self._balls.live))
            self.ball_save.launched()
            self.ball_save.start(save_s)
            if not was_on:
                self._post("multiball_started")

    def may_have_extra_ball(self, player: Player) -> bool:
        has_room = player.extra_balls_won < self._settings["most_extra_balls"]
        goes_on = self._last_ball and player in self.players and not self._is_finishing
        return bool(has_room and goes_on and EXTRA_BALL[self.state] == "x")

    def extra_ball(self, player: Player) -> None:
        """For one who may have it. If they are not up, it follows their next ball, or else everyone's last."""
        player.extra_balls += 1
        player.extra_balls_won += 1
        self.ball_save.show_extra_ball(self.player.extra_balls > 0)
        self._post("extra_ball")

    def _when_playfield_is_clear(self) -> None:
        """A ball that is missing, or seems to be in the lane, may be loose, and its drain is not the next ball's."""
        balls = self._balls
        self._looks = self._looks + 1 if balls.playfield_clear else 0
        is_first = self.state == STARTING
        quiet_ms = _LANE_QUIET_MS if balls.live and not is_first else _QUIET_MS * (balls.known < balls.installed)
        if not self._looks or (balls.searcher.quiet_ms() < quiet_ms and self._looks < _MOST_LOOKS):
            self._between_balls.start(_LOOK_MS)
        elif is_first and not self._is_overtime:
            self._start_ball()
        else:
            self._next_turn()

    def _start_ball(self) -> None:
        parts, player = self._parts, self.player
        parts.tally = player
        player.bonus, player.multiplier = 0, 1
        self.tilted = self.owes_bonus = self._balls.auto_launch = False
        self._go_to(PLAYING)
        self.turn += 1
        parts.set_live(True)
        for device in parts.devices:
            device.ball_started(player.lit)
        self.ball_save.arm(self._settings["ball_save_s"])
        self.ball_save.show_extra_ball(player.extra_balls > 0)
        self._post("ball_started")
        self.then(lambda: self._balls.want(max(self.in_ball, self._balls.wanted)))
        owed, player.owed = player.owed, ()
        for award in owed:
            self.then(award)

    def _stop_ball(self, state: int, then: "Handler | None") -> None:
        was_in_ball = self.in_ball
        self._go_to(state)
        if was_in_ball:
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
        """One that drains while the game waits had no flippers to save it, so it is served again."""
        if not self.in_ball or self._parts.bus.wait.running or self.resuming.running:
            return
        self._balls.auto_launch = True  # first, since a ball save may leave the launch to the player
        if self.ball_save.use():
            self._parts.screen.message("BALL SAVED")
            self._post("ball_saved")
        else:
            self._one_less()

    def _lost(self) -> None:
        """A lost ball is replaced once a game. After that it counts as drained, or an unseen drain would never end."""
        if not self._parts.bus.wait.running:
            self._replaced += 1
            if self.in_ball and self._replaced > 1:
                self._one_less()

    def _one_less(self) -> None:
        if self._balls.wanted > 1:
            self._balls.wanted -= 1
            if self._balls.wanted == 1:
                self._post("multiball_ended")
        else:
            self.end_ball()

    def _pay_bonus(self) -> None:
        parts, player = self._parts, self.player
        player.points += player.bonus * player.multiplier
        self.owes_bonus = False
        if player.bonus:
            parts.screen.message("BONUS %s X%d" % (grouped(player.bonus), player.multiplier), _BONUS_MS)
        self._between_balls.start(self.pause_ms)

    def _stalled(self) -> None:
        if self.ball and not self._parts.bus.wait.running:
            self._parts.bus.fault("no_ball", self._balls.trough.name)
            self.end()

    def _next_turn(self) -> None:
        player = self.player
        if not (player.extra_balls or self._is_overtime):
            if player is not self.players[-1]:
                self.player = self.players[player.number]
            elif self.ball < self._last_ball:
                self.player = self.players[0]
                self.ball += 1
            else:
                self._is_overtime = True
            if not self._is_overtime:
                self._start_ball()
                return
        if not self._shoot_again():
            self._go_to(ENDING)
            self._post("ending")
            self._parts.bus.later(lambda: self.then(self._go_on_or_end))  # after the steps that its handlers ask for

    def _shoot_again(self) -> bool:
        for player in [self.player] + self.players:
            if player.extra_balls:
                player.extra_balls -= 1
                self.player = player
                self._parts.screen.message("SHOOT AGAIN")
                self._start_ball()
                return True
        return False

    def _go_on_or_end(self) -> None:
        if not self._shoot_again():
            self.end()

    def _page(self) -> "Lines":
        scores = self.scores()
        others = [short(score) for score in scores] if len(scores) > 1 else []
        return (
            spread("PLAYER %d" % self.player.number, "BALL %d" % self.ball),
            centred(grouped(self.player.points)),
            centred("TILT" if self.tilted else ""),
            centred(" ".join(others)),
        )
