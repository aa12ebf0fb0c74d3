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
        """It keeps only the keys that do something."""
        row["multiball_save_s"] *= bool(row["multiball"])
        self._row: Any = {
            key: value for key, value in row.items() if value or (key in ("pulse", "flash", "sound") and value == 0)
        }
        self.name = self._row.pop("name")

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        self._rules = rules
        rules.on(self._row.pop("on"), self._heard)

    def _heard(self) -> None:
        row, counts = self._row, self._rules.play.player.award_counts
        count = counts[self.name] = counts.get(self.name, 0) + 1
        if count % row["every"] == 0 and (count == row["every"] or "once" not in row):
            self._give()

    def _give(self) -> None:
        award, rules, parts = self._row, self._rules, self._rules.parts
        rules.score(award.get("points", 0))
        rules.bonus(award.get("bonus", 0))
        rules.play.player.multiplier += award.get("bonus_multiplier", 0)
        if "extra_ball" in award:
            rules.extra_ball()
        if "multiball" in award:
            rules.multiball(award["multiball"], award.get("locks"), award.get("multiball_save_s", 0))
        if "ball_save_s" in award:
            rules.save_ball(award["ball_save_s"])
        if "credit" in award:
            rules.credit()
            rules.knock()
        if "message" in award:
            rules.message(award["message"])
        if (coil := award.get("pulse")) is not None:
            parts.supply.pulse(coil, None, None, True)
        if (light := award.get("flash")) is not None:
            parts.lights.flash(light, 1000)
        if (sound := award.get("sound")) is not None:
            parts.sounds.play(sound)
        parts.bus.post(self.name, "awarded")


@boot_only
def build(_parts: "Parts", rows: "list[AwardRow]") -> "list[Award]":
    return [Award(row) for row in rows]
