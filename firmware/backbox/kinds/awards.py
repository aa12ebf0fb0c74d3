"""The `[awards]` of a machine file: rules that need no Python."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules
    from backbox.tables import AwardRow


def install_awards(awards: "list[AwardRow]", rules: "Rules") -> None:
    play, parts = rules.play, rules.parts

    def install(row: "AwardRow") -> None:
        row["multiball_save_s"] *= bool(row["multiball"])
        award: Any = {
            key: value for key, value in row.items() if value or (key in ("pulse", "flash", "sound") and value == 0)
        }

        def heard() -> None:
            counts = play.player.award_counts
            count = counts[award["name"]] = counts.get(award["name"], 0) + 1
            if count % award["every"] == 0 and (count == award["every"] or "once" not in award):
                give(award)

        rules.on(award.pop("on"), heard)

    def give(award: "AwardRow") -> None:
        """It has only the keys that do something."""
        rules.score(award.get("points", 0))
        rules.bonus(award.get("bonus", 0))
        play.player.multiplier += award.get("bonus_multiplier", 0)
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
        parts.bus.post(award["name"], "awarded")

    for award in awards:
        install(award)
