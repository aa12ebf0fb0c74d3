def setup(game):
    def empty_the_lock():
        game.empty_lock("cave")

    game.on("game.ball_ended", empty_the_lock)
