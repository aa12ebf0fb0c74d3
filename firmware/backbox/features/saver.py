"""The time for which a ball save or a multiball gives drained balls back: plain, then hurry-up, then grace."""

from backbox.core.lights import BLINK, FLASH, OFF
from backbox.core.play_timer import PlayTimer
from backbox.features.ball_rule import BallRule
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.ball_rule import Row
    from backbox.parts import Parts


class Saver(BallRule):
    """While it is among the game's `ball_save.others`, each drain is offered to its `use`."""

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self.stage = "off"
        self._timer = PlayTimer(parts.bus, self._next_stage)
        self._hurry_up_ms = self._grace_ms = 0

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        super().add_rules(rules)
        if event := self._row["start_on"]:
            rules.on(event, self.start)

    @property
    def saving(self) -> bool:
        return self.stage != "off"

    @property
    def left_ms(self) -> int:
        """Until the grace begins."""
        if self.stage == "grace" or not self._timer.running:
            return 0
        return self._timer.left_ms + self._hurry_up_ms * (self.stage == "on")

    def _set_stage(self, stage: str) -> None:
        self.stage = stage
        if self._row["light"] is not None:
            self._parts.lights.set(
                self._row["light"], BLINK if stage == "on" else FLASH if stage == "hurry_up" else OFF
            )

    def _begin_saving(self) -> None:
        self._set_stage("on")
        if self not in self._play.ball_save.others:
            self._play.ball_save.others += (self,)

    def _count_down(self, ms: int, hurry_up_ms: int, grace_ms: int) -> None:
        self._hurry_up_ms, self._grace_ms = min(ms, hurry_up_ms), grace_ms
        self._timer.start(ms - self._hurry_up_ms)

    def _next_stage(self) -> None:
        if self.stage == "on" and self._hurry_up_ms:
            stage, ms = "hurry_up", self._hurry_up_ms
        elif self.stage != "grace" and self._grace_ms:
            stage, ms = "grace", self._grace_ms
        else:
            self._time_up()
            return
        self._set_stage(stage)
        self._timer.start(ms)
        self._post(stage)

    def _end_saving(self) -> None:
        self._timer.stop()
        self._set_stage("off")
        self._leave(self)

    def _leave(self, saver: object) -> None:
        ball_save = self._play.ball_save
        ball_save.others = tuple(each for each in ball_save.others if each is not saver)

    def _time_up(self) -> None:
        raise NotImplementedError
