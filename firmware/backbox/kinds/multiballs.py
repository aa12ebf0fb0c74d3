"""Multiballs that each have their own balls, locks, ball save and events."""

from backbox.core.play_timer import PlayTimer
from backbox.features.saver import Saver
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.ball_rule import Row
    from backbox.parts import Parts


class Multiball(Saver):
    EVENTS = (
        "started",
        "saved",
        "hurry_up",
        "grace",
        "save_ended",
        "ball_added",
        "save_renewed",
        "drained",
        "last_chance",
        "restarted",
        "ended",
    )

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self.balls = self.balls_added = 0
        self._has_saved = False  # the ball that is draining
        self._last_chance = PlayTimer(parts.bus, self._end)

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        """Its handlers come after the game's own, which has counted the drain by then."""
        super().add_rules(rules)
        self._locks: list[Any] = [self._parts.device(name) for name in self._row["locks"]]
        self._parts.bus.on("machine", "drained", self._drained)
        self._parts.bus.on("machine", "lost", self._end_if_over)

    @property
    def running(self) -> bool:
        return self.balls > 0

    def start(self, balls: "int | None" = None, save_ms: "int | None" = None) -> None:
        row, in_play = self._row, max(1, self._balls.wanted)
        if self.running or not (self.enabled and self._play.in_ball):
            return
        self.balls = max(1, (row["balls"] if balls is None else int(balls)) + in_play * row["adds"])
        self.balls_added = max(0, self.balls - in_play)
        self._unlock(self._devices, self.balls_added)
        for lock in self._locks:
            lock.reset()
        for device in self._devices:
            for keeper in getattr(device, "keepers", ()):
                keeper.multiball_started(device)
        self._save_for(row["save_ms"] if save_ms is None else int(save_ms), "")
        self._post("started", balls=self.balls)
        self._bring_up_to(self.balls)

    def add_ball(self) -> None:
        if not (self.running and self._play.in_ball):
            return
        if self._last_chance.running:
            self._last_chance.stop()
            self._post("restarted")
        self.balls += 1
        self.balls_added += 1
        is_renewed = not self.saving and self._save_for(self._row["added_save_ms"], "added_")
        self._post("ball_added")
        if is_renewed:
            self._post("save_renewed")
        self._bring_up_to(self._balls.wanted + 1)

    def start_or_add_ball(self, balls: "int | None" = None, save_ms: "int | None" = None) -> None:
        if self.running:
            self.add_ball()
        else:
            self.start(balls, save_ms)

    def stop_saving(self) -> None:
        if self.saving:
            self._end_saving()
            self._post("save_ended")

    def _time_up(self) -> None:
        self.stop_saving()

    def _bring_up_to(self, balls: int) -> None:
        self._play.multiball(balls, [], 0)
        self._balls.pump()

    def _save_for(self, ms: int, prefix: str) -> bool:
        """A time below 0 lasts until `stop_saving`."""
        if ms:
            self._begin_saving()
        if ms > 0:
            self._count_down(ms, self._row[prefix + "hurry_up_ms"], self._row[prefix + "grace_ms"])
        return bool(ms)

    def use(self) -> bool:
        """It saves no more balls than it has itself, when another multiball has added more."""
        self._has_saved = bool(self._balls.wanted <= self.balls)
        if self._has_saved:
            self._post("saved")
        return self._has_saved

    def _drained(self) -> None:
        has_saved, self._has_saved = self._has_saved, False
        if self.running and not (self.saving or has_saved or self._parts.bus.wait.running):
            self._post("drained")
        self._end_if_over()

    def _end_if_over(self) -> None:
        wanted = self._balls.wanted
        if not self.running or wanted > 1 or (wanted and self.saving):
            return
        if not (wanted and self._row["restart_ms"]):
            self._end()
        elif not self._last_chance.running:
            self._last_chance.start(self._row["restart_ms"])
            self._post("last_chance")

    def _end(self) -> None:
        self.stop_saving()
        self._last_chance.stop()
        self.balls = self.balls_added = 0
        self._post("ended")

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        super().ball_ended(kept)
        self._end_if_over()


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Multiball]":
    return [Multiball(parts, row) for row in rows]
