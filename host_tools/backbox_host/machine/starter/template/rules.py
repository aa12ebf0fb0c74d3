"""Complete the top lanes to light the target for 20 seconds. While it is lit, it is the jackpot."""

from backbox.game.api import Rules


def setup(game: Rules) -> None:
    frenzy = game.mode("frenzy", seconds=20)
    frenzy.light("target_light", "blink")  # for as long as the mode runs

    def jackpot() -> None:
        game.score(25_000)
        game.message("JACKPOT")

    game.on("top.complete", frenzy.start)
    game.on("frenzy.started", lambda: game.message("SHOOT THE TARGET"))
    frenzy.on("target.hit", jackpot)
