"""Ball saves that each have their own time, events and light."""

from backbox.core.call_depth import require_room
from backbox.features.saver import Saver
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.ball_rule import Row
    from backbox.parts import Parts

_LONGEST_WAIT_MS = const(120_000)  # for `serve`, so that rules which forget it do not hang the game


class _Promise:
    """An early save. It stands even if its ball save stops before the ball reaches the trough."""

    def __init__(self, save: "BallSave") -> None:
        self.use = save.keep_promise


class BallSave(Saver):
    EVENTS = ("started", "timer_started", "hurry_up", "grace", "saved", "saved_early", "expired", "stopped")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row", served_early: "list[BallSave]") -> None:
        """All share `served_early`: those that have served a ball for one that has yet to drain."""
        super().__init__(parts, row)
        self._served_early = served_early
        self.saves_left = self._ms = 0
        self.timer_started = self._is_holding_up = False
        self._promise = _Promise(self)
        if row["timer_starts"] == "at_launch":
            parts.bus.on("machine", "launched", self.start_timer)

    @property
    def running(self) -> bool:
        return self.saving

    def start(self, ms: "int | None" = None) -> None:
        require_room()
        row, play = self._row, self._play
        if self.saving or not (self.enabled and (play.in_ball or (play.ball and row["lasts"] == "always"))):
            return
        self._ms = row["ms"] if ms is None else int(ms)
        self.saves_left = row["balls"] or -1
        self._leave(self._promise)  # that ball is now this run's to save
        self._begin_saving()
        self._post("started")
        is_launched = row["timer_starts"] == "at_launch" and self._balls.auto_launch
        if is_launched or (row["timer_starts"] == "at_once" and self._ms > 0):
            self.start_timer()

    def start_timer(self) -> None:
        if self.saving and not self.timer_started:
            self.timer_started = True
            if self._ms > 0:
                self._count_down(self._ms, self._row["hurry_up_ms"], self._row["grace_ms"])
            self._post("timer_started")

    def stop(self) -> None:
        if self.saving:
            self.timer_started = False
            self._end_saving()
            self._post("stopped")

    def _time_up(self) -> None:
        self._post("expired")
        self.stop()

    def save_early(self, at_once: bool = False) -> None:
        """For a ball that is sure to drain, as in an outlane."""
        ball_save, balls = self._play.ball_save, self._balls
        served = self._served_early
        while served and len(served) > balls.live - balls.wanted:  # that one's ball has drained
            served.pop(0)
        if self._may_save() and self._promise not in ball_save.others and self not in served:
            if not (at_once and self._serve_another()):
                ball_save.others = (self._promise,) + ball_save.others
            self._count("saved_early")

    def _serve_another(self) -> bool:
        """Returns whether it could. With a ball more in play than is wanted, the next drain costs nothing."""
        row, balls = self._row, self._balls
        trough = balls.trough
        is_busy = balls.paused or trough.hold.running or trough.counter.timer.running or trough.counter.is_rolling()
        if is_busy or balls.live < balls.wanted or row["waits_to_serve"] or row["serve_delay_ms"] or self._devices:
            return False
        before = balls.live
        balls._eject(trough)
        if has_served := bool(balls.live > before):
            self._served_early.append(self)
            balls.auto_launch = row["auto_launch"]
        return has_served

    def serve(self) -> None:
        """Ends the wait for a saved ball."""
        if self._is_holding_up:
            self._is_holding_up = False
            self._balls.trough.hold.stop()
            self._balls.pump()

    def use(self) -> bool:
        if may_save := self._may_save():
            self._give_back()
            self._count("saved")
        return may_save

    def keep_promise(self) -> bool:
        self._leave(self._promise)
        self._give_back()
        return True

    def _may_save(self) -> bool:
        is_last = self._balls.wanted <= 1
        return self.saving and self._play.in_ball and (is_last or not self._row["only_last_ball"])

    def _count(self, event: str) -> None:
        self.saves_left -= self.saves_left > 0
        self._post(event)
        if not self.saves_left:
            self.stop()

    def _give_back(self) -> None:
        row, balls = self._row, self._balls
        balls.auto_launch = row["auto_launch"]
        wait_ms = _LONGEST_WAIT_MS if row["waits_to_serve"] else row["serve_delay_ms"]
        if wait_ms:
            self._is_holding_up = True
            balls.trough.hold.start(wait_ms)
        else:
            self._unlock(self._devices, 1)

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        super().ball_ended(kept)
        self._leave(self._promise)
        self.serve()
        if self._row["lasts"] == "ball":
            self.stop()


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[BallSave]":
    served_early: list[BallSave] = []
    return [BallSave(parts, row, served_early) for row in rows]
