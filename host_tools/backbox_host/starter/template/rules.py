"""Complete the top lanes to light the target for 20 seconds. While it is lit, it is the jackpot."""

from backbox.game.api import Rules


def setup(game: Rules) -> None:
    frenzy = game.mode("frenzy", seconds=20)

    def light_target() -> None:
        game.light("target_light", "blink")
        game.message("SHOOT THE TARGET")

    def jackpot() -> None:
        game.score(25_000)
        game.message("JACKPOT")

    game.on("top.complete", frenzy.start)
    game.on("frenzy.started", light_target)
    game.on("frenzy.stopped", lambda: game.light("target_light", "off"))
    frenzy.on("target.hit", jackpot)
