"""Rules that use variables, values, blocking, priorities and pausing, and write what they hear into the score."""

RULES = """
def setup(game):
    game.hear_newest_first()
    game.player_vars(laps=0, seen=[])
    game.machine_vars(jackpot=5)
    low, high = game.mode("low", priority=1), game.mode("high", seconds=1, priority=2)
    log = []

    def lap():
        game.player.vars["seen"].append(1)
        game.player.vars["laps"] += 2
        game.vars.update(jackpot=9)
        game.post("first", name="x", count=3)
        game.post("last")
        game.when_quiet(judge)

    def count_down():
        if game.event["count"]:
            game.post("first", count=game.event["count"] - 1)
        log.append(game.event["count"])

    def judge():
        high.pause()
        heard = [("laps", 2, 0, 2), ("jackpot", 9, 5, 4), 3, 2, 1, 0, "last", ("score", 7, 0, 7)]
        kept = (dict(game.player.vars.items()), len(game.players), game.credits, game.high_scores, high.left_ms > 0)
        assert log == heard, log
        assert kept == ({"laps": 2, "seen": [1]}, 1, 0, [], True), kept
        game.score(1000)

    def note(name):
        return lambda: log.append((name, game.event["value"], game.event["previous"], game.event["change"]))

    for event in ("player.laps", "player.score", "vars.jackpot"):
        game.on(event, note(event.split(".")[1]))
    game.on("rules.first", count_down)
    game.on("rules.last", lambda: log.append("last"))
    game.on("game.ball_started", lambda: (low.start(), high.start()))
    low.on("a.hit", lambda: game.score(50))
    high.on("a.hit", lambda: (game.score(7), game.block()))
    low.on("a.hit", lap, priority=5)
    game.on("b.hit", lambda: game.post("endless"))
    game.on("rules.endless", lambda: game.post("endless", some=1))
"""
SCORE = 1007  # after a hit on `a`
