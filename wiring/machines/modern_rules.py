"""Comet Mine. Each function is one part of the game, and says how to play it.

The skill shot, the combo, the hurry-up, the match, the attract show the slides and most sounds are in modern.toml.
"""

from backbox.game.api import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

AWARD = 10  # the priority of a slide that lies over those of the modes


def setup(game: Rules) -> None:
    for part in (shaft, cave_in, prospect, wagons, vault, bonus):
        part(game)
    game.on("middle_lane.made", lambda: game.slide("comet", 1500, AWARD, words="SKILL SHOT"))
    game.on("switchback.complete", lambda: game.slide("comet", 1500, AWARD, words="COMBO"))


def shaft(game: Rules) -> None:
    """The drill opens the blast door. The cage behind it feeds the lodestone, whose fling starts the hurry-up."""
    door, drill, lodestone, lode = map(game.device, ("blast_door", "drill", "lodestone", "lode"))

    def shut() -> None:
        door.move("shut")
        game.light("drill_light", "blink")
        game.light("shaft_light", "off")

    def drilled() -> None:
        drill.move("left" if drill.position == "right" else "right")
        door.move("open")
        game.light("drill_light", "off")
        game.light("shaft_light", "blink")

    async def ride() -> None:
        shut()
        game.arm("lodestone")
        game.flash("lodestone_light", 5000)
        caught = await game.wait_for("lodestone.grabbed", 8000)
        game.arm("lodestone", False)
        if caught:
            await game.wait(1200)
            lodestone.fling()

    game.on("game.ball_started", shut)
    game.on("drill_target.hit", drilled)
    game.on("cage.entered", ride)
    game.on("lode.collected", lambda: game.slide("gold", 2000, AWARD, words="LODE", points=lode.value))


def cave_in(game: Rules) -> None:
    """The right ramp blasts a drop target. The whole seam relights the kickback, and the left bumper pays for 20 s."""
    mode = game.mode("cave_in", seconds=20, priority=1)
    mode.light("sky", "chase", "orange")
    mode.sound("blast")
    mode.slide("cave_in", left_ms=lambda: mode.left_ms)
    mode.on("left_bumper.hit", lambda: game.score(3000))

    def cleared() -> None:
        game.arm("rescue")
        mode.start()

    def blast() -> None:
        if not game.is_active("drop_1"):  # so that one is left for the ball
            game.device("seam").knock_down()

    game.on("right_ramp.hit", blast)
    game.on("seam.complete", cleared)


def prospect(game: Rules) -> None:
    """Spelling ORE makes the drill pay for 15 s. Cave-In still scores, but its sky and its slide lie under these."""
    mode = game.mode("prospect", seconds=15, priority=2)
    mode.light("sky", "blink", "yellow")
    mode.light("drill_light", "flash")
    mode.slide("prospect", left_ms=lambda: mode.left_ms)
    mode.on("drill_target.hit", lambda: game.score(10_000))
    game.on("ore.complete", mode.start)


def wagons(game: Rules) -> None:
    """The left ramp locks two balls, and then starts Runaway, when both ramps are jackpots."""
    points = game.device("points")
    start_runaway = multiball(game, "runaway", "wagons", "ramps_light", ("left_ramp.hit", "right_ramp.hit"))

    def set_points() -> None:
        alone = game.balls_in_play < 2
        game.light("wagons_light", "blink" if alone else "off")
        show_locks(game, "wagons")
        if alone and game.locked("wagons") < 2:
            points.on()
        else:
            points.off()

    def ramp_made() -> None:
        if game.balls_in_play == 1 and game.locked("wagons") == 2:
            start_runaway()

    game.on("left_ramp.hit", ramp_made)
    for event in ("game.ball_started", "wagons.locked", "game.multiball_started", "game.multiball_ended"):
        game.on(event, set_points)


def vault(game: Rules) -> None:
    """ORE also opens the vault to the next ball from the office. A player's third deposit starts Gold Rush."""
    mode = game.mode("banking")
    mode.light("vault_light", "blink")
    start_gold_rush = multiball(game, "gold_rush", "vault", "drill_light", ("drill_target.hit",))

    def deposit() -> None:
        if game.balls_in_play == 1:
            mode.stop()
            if game.lock("vault"):
                game.message("GOLD DEPOSITED")
            else:
                start_gold_rush()
            show_locks(game, "vault")

    mode.on("vault.entered", deposit)
    game.on("ore.complete", mode.start)
    game.on("game.ball_started", lambda: show_locks(game, "vault"))


def bonus(game: Rules) -> None:
    """Each visit to the assay office adds to the bonus, which is counted down when the ball ends."""

    async def assay() -> None:
        if game.balls_in_play == 1 and game.hold_ball("office"):
            game.bonus(2000)
            game.message("ASSAY: BONUS 2,000")
            await game.wait(1500)
            game.release_ball("office")

    async def count_down() -> None:
        game.hold_up(3000)
        player = game.player
        step = max(1000, player.bonus // 10)
        while player.bonus:
            game.message(f"BONUS {player.bonus:,}", 200)
            await game.wait(200)
            paid = min(step, player.bonus)
            player.bonus -= paid
            game.score(paid)

    def forfeit() -> None:
        game.player.bonus = 0

    game.on("office.entered", assay)
    game.on("game.tilt", forfeit)
    game.on("game.ball_ended", count_down)


def multiball(game: Rules, name: str, lock: str, light: str, jackpots: "tuple[str, ...]") -> "Callable[[], None]":
    """Gives the function that starts it. While it runs, the timed modes score nothing."""
    mode = game.mode(name, priority=3, blocks=True)
    mode.light("sky", "rainbow")
    mode.light(light, "flash", "red")
    mode.sound("rush")
    mode.slide("wagons")

    def start() -> None:
        game.multiball(3, [lock])
        game.slide("multiball", 2000, AWARD)
        mode.start()

    def jackpot() -> None:
        game.score(25_000)
        game.slide("gold", 2000, AWARD, words="JACKPOT", points=25_000)
        game.sound("fanfare")

    for event in jackpots:
        mode.on(event, jackpot)
    mode.on("game.multiball_ended", mode.stop)
    return start


def show_locks(game: Rules, lock: str) -> None:
    for count in (1, 2):
        game.light(f"{lock}_{count}_light", "on" if game.locked(lock) >= count else "off")
