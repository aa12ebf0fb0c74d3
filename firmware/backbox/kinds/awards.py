"""The `[awards]` of a machine file: rules that need no Python."""

from backbox.core.device import Device
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.tables import AwardRow


class Award(Device):
    EVENTS = ("awarded",)

    @boot_only
    def __init__(self, row: "AwardRow") -> None:
        self.name, self._every, self._once = row["name"], row["every"], row["once"]
        self._gifts: Any = row

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        """It keeps only the calls that do something, each with its arguments."""
        row, parts = self._gifts, rules.parts
        self._rules = rules
        self._gifts = tuple(
            (give, arguments)
            for is_given, give, arguments in (
                (row["points"], rules.score, (row["points"],)),
                (row["bonus"], rules.bonus, (row["bonus"],)),
                (row["bonus_multiplier"], self._multiply, (row["bonus_multiplier"],)),
                (row["extra_ball"], rules.extra_ball, ()),
                (row["multiball"], rules.multiball, (row["multiball"], row["locks"] or None, row["multiball_save_s"])),
                (row["ball_save_s"], rules.save_ball, (row["ball_save_s"],)),
                (row["credit"], rules.credit, ()),
                (row["credit"], rules.knock, ()),
                (row["message"], parts.screen.message, (row["message"],)),
                (row["pulse"] is not None, parts.supply.pulse, (row["pulse"], None, None, True)),
                (row["flash"] is not None, parts.lights.flash, (row["flash"], 1000)),
                (row["sound"] is not None, parts.sounds and parts.sounds.play, (row["sound"],)),
            )
            if is_given
        )
        rules.on(row["on"], self._heard)

    def _multiply(self, more: int) -> None:
        self._rules.play.player.multiplier += more

    def _heard(self) -> None:
        counts = self._rules.play.player.award_counts
        count = counts[self.name] = counts.get(self.name, 0) + 1
        if count % self._every == 0 and (count == self._every or not self._once):
            self._give()

    def _give(self) -> None:
        for give, arguments in self._gifts:
            give(*arguments)
        self._rules.parts.screen.changed = True
        self._rules.parts.bus.post(self.name, "awarded")


@boot_only
def build(_parts: "Parts", rows: "list[AwardRow]") -> "list[Award]":
    return [Award(row) for row in rows]
