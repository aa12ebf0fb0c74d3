"""Solar Sail. Each function is one part of the game, and says how to play it.

The match and the replay scores are in classic.toml.
"""

from backbox.game.api import Rules

STEP = 1000  # of the bonus
MOST_STEPS = 20
MULTIPLIERS = (2, 3, 5)


def setup(game: Rules) -> None:
    for part in (bonus, sail, solar, planets, dock, chimes, backbox):
        part(game)


def lamp(game: Rules, name: str, lit: object) -> None:
    game.light(name, "on" if lit else "off")


def show_bonus(game: Rules) -> None:
    steps = game.player.bonus // STEP
    lamp(game, "bonus_10_more", steps > 10)
    for number in range(1, 11):
        lamp(game, f"bonus_{number}", steps in (number, number + 10))


def advance_bonus(game: Rules) -> None:
    if game.player.bonus < MOST_STEPS * STEP:
        game.bonus(STEP)
        show_bonus(game)


def bonus(game: Rules) -> None:
    """New top lanes, drop targets and the dock advance it. It is counted down lamp by lamp, and lost by a tilt."""

    def forfeit() -> None:
        game.player.bonus = 0
        show_bonus(game)

    async def count_down() -> None:
        game.hold_up(5000)
        while game.player.bonus:
            await game.wait(150)
            game.bonus(-STEP)
            game.score(STEP * game.player.multiplier)
            game.pulse("low_chime")
            show_bonus(game)

    for event in ("game.ball_started", "sail.lit", "solar.down", "dock.entered"):
        game.on(event, lambda: advance_bonus(game))
    game.on("game.tilt", forfeit)
    game.on("game.ball_ended", count_down)


def sail(game: Rules) -> None:
    """Spelling SAIL raises the bonus multiplier, and lights the bumpers for 1,000 until the ball ends."""
    full_sail = game.mode("full_sail")
    for place in ("top", "left", "right"):
        full_sail.light(f"{place}_pop_lamp")
        full_sail.on(f"{place}_bumper.hit", lambda: game.score(900))

    def show() -> None:
        for times in MULTIPLIERS:
            lamp(game, f"times_{times}", times == game.player.multiplier)

    def spelled() -> None:
        higher = [times for times in MULTIPLIERS if times > game.player.multiplier]
        game.player.multiplier = higher[0] if higher else MULTIPLIERS[-1]
        full_sail.start()
        show()

    game.on("sail.complete", spelled)
    game.on("game.ball_started", show)


def solar(game: Rules) -> None:
    """The bank pays 10,000 each time. A player's second is an extra ball too, and their third a free game."""

    def show() -> None:
        banks = game.player.vars.get("banks", 0)
        lamp(game, "bank_10k", banks not in (1, 2))
        lamp(game, "bank_extra_ball", banks == 1)
        lamp(game, "bank_special", banks == 2)

    def cleared() -> None:
        banks = game.player.vars["banks"] = game.player.vars.get("banks", 0) + 1
        game.score(10_000)
        if banks == 2:
            game.extra_ball()
        elif banks == 3:
            game.credit()
            game.knock()
        show()

    game.on("solar.complete", cleared)
    game.on("game.ball_started", show)


def planets(game: Rules) -> None:
    """The three planets light the spinner and the stars for 1,000, the outlanes for 5,000 and the inlanes for bonus."""
    fair_wind = game.mode("fair_wind")
    fair_wind.light("vane_lamp")
    fair_wind.on("vane.spin", lambda: game.score(900))
    for side in ("left", "right"):
        for place in ("star", "in", "out"):
            fair_wind.light(f"{side}_{place}_lamp")
        fair_wind.on(f"{side}_star.hit", lambda: game.score(900))
        fair_wind.on(f"{side}_inlane.hit", lambda: advance_bonus(game))
        fair_wind.on(f"{side}_outlane.hit", lambda: game.score(4000))
    game.on("planets.complete", fair_wind.start)


def dock(game: Rules) -> None:
    """It pays 2,000, and 2,000 more at each of a player's visits, up to 8,000."""

    def show() -> None:
        for number in range(1, 5):
            lamp(game, f"dock_{number}", number == game.player.vars.get("dock", 1))

    def docked() -> None:
        value = game.player.vars.get("dock", 1)
        game.score(2000 * value)
        game.player.vars["dock"] = min(4, value + 1)
        show()

    game.on("dock.entered", docked)
    game.on("game.ball_started", show)


def chimes(game: Rules) -> None:
    """The more that a shot is worth, the lower its note. All three play as a game starts."""

    async def tune() -> None:
        for chime in ("low_chime", "middle_chime", "high_chime", "middle_chime", "high_chime"):
            game.pulse(chime)
            await game.wait(160)

    for event in ("left_sling.hit", "right_sling.hit", "left_rubber.hit", "right_rubber.hit"):
        game.on(event, lambda: game.pulse("high_chime"))
    for event in ("top_bumper.hit", "left_bumper.hit", "right_bumper.hit", "left_star.hit", "right_star.hit"):
        game.on(event, lambda: game.pulse("middle_chime"))
    for event in ("sail.lit", "planets.lit", "solar.down", "dock.entered"):
        game.on(event, lambda: game.pulse("low_chime"))
    game.on("game.started", tune)


def backbox(game: Rules) -> None:
    """The lamps behind the glass. Between games a mode keeps them out of the chase."""
    game_over = game.mode("game_over", lasts="always")
    game_over.light("game_over_lamp")
    for name in ("player_1_up", "player_2_up", "player_3_up", "player_4_up", "ball_in_play", "match_lamp", "tilt_lamp"):
        game_over.light(name, "off")

    def ball_started() -> None:
        for number in range(1, 5):
            lamp(game, f"player_{number}_up", number == game.player.number)
        game.light("ball_in_play")
        game.light("tilt_lamp", "off")

    def ended() -> None:
        game_over.start()
        if game.match is not None:
            game_over.light("match_lamp")

    game.on("game.started", game_over.stop)
    game.on("game.ball_started", ball_started)
    game.on("game.tilt", lambda: game.light("tilt_lamp"))
    game.on("game.ended", ended)
    game_over.start()
