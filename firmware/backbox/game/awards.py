"""The `[awards]` of a machine file: rules that need no Python."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Handler
    from backbox.game.api import Rules
    from backbox.game.machine import Machine
    from backbox.game.play import Play
    from backbox.tables import Compiled


def install_awards(
    awards: "list[Compiled]", rules: "Rules", play: "Play", machine: "Machine", credit: "Handler"
) -> None:
    def install(award: "Compiled") -> None:
        def heard() -> None:
            counts = play.player.award_counts
            count = counts[award["name"]] = counts.get(award["name"], 0) + 1
            if count % award["every"] == 0 and (count == award["every"] or not award["once"]):
                give(award)

        rules.on(award["on"], heard)

    def give(award: "Compiled") -> None:
        rules.score(award["points"])
        rules.bonus(award["bonus"])
        play.player.multiplier += award["bonus_multiplier"]
        if award["extra_ball"]:
            rules.extra_ball()
        if award["multiball"]:
            rules.multiball(award["multiball"])
        if award["ball_save_s"]:
            rules.save_ball(award["ball_save_s"])
        if award["credit"]:
            credit()
            rules.knock()
        if award["message"]:
            rules.message(award["message"])
        if award["pulse"] is not None:
            machine.supply.pulse(award["pulse"])
        if award["flash"] is not None:
            machine.lights.flash(award["flash"], 1000)
        machine.bus.post(award["name"], "awarded")

    for award in awards:
        install(award)
