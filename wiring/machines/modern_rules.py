"""Comet Mine.

The drill opens the blast door. Behind it the shaft leads to the cage, which lights the lodestone in the right orbit.
The left ramp locks two balls in the wagons and then starts Runaway, when both ramps are jackpots. The right ramp
blasts the lowest drop target, and the whole seam relights that lock and the kickback. Spelling ORE opens the vault to
the next ball from the assay office. A player's third deposit there starts Gold Rush, when the drill is the jackpot.
"""

from backbox.game.api import Rules


def setup(game: Rules) -> None:
    runaway, gold_rush = game.mode("runaway"), game.mode("gold_rush")
    door, drill, lodestone, points = map(game.device, ("blast_door", "drill", "lodestone", "points"))
    assay = game.timer(lambda: game.release_ball("office"))
    fling = game.timer(lodestone.fling)

    def lamp(name: str, is_lit: object, effect: str = "blink") -> None:
        game.light(name + "_light", effect if is_lit else "off")

    def update(message: str = "", **changes: bool) -> None:
        """Notes what is lit for the player, and sets the mechanisms and the lights to suit."""
        lit, alone = game.player.vars, game.balls_in_play < 2
        lit.update(changes)
        if message:
            game.message(message)
        door.move("open" if lit.get("shaft") else "shut")
        game.arm("lodestone", lit.get("lodestone", False))
        if alone and lit.get("wagons", True) and game.locked("wagons") < 2:
            points.on()
        else:
            points.off()
        for name in ("shaft", "lodestone", "vault"):
            lamp(name, lit.get(name))
        lamp("wagons", points.is_on)
        lamp("drill", gold_rush.running or not lit.get("shaft"))
        lamp("ramps", runaway.running or game.locked("wagons") == 2)
        for lock in ("wagons", "vault"):
            lamp(lock + "_1", game.locked(lock) > 0, "on")
            lamp(lock + "_2", game.locked(lock) > 1, "on")
        game.light("sky", "on" if alone else "rainbow")

    def jackpot(is_lit: bool) -> None:
        if is_lit:
            game.score(25_000)
            game.message("JACKPOT")

    def drill_hit() -> None:
        drill.move("left" if drill.position == "right" else "right")
        update(shaft=True)
        jackpot(gold_rush.running)

    def grabbed() -> None:
        game.score(10_000)
        fling.start(1200)
        update("LODESTONE", lodestone=False)

    def left_ramp() -> None:
        jackpot(runaway.running)
        if game.balls_in_play < 2 and game.locked("wagons") == 2:
            game.multiball(3, ["wagons"])
            runaway.start()
            update("RUNAWAY MULTIBALL", wagons=False)

    def right_ramp() -> None:
        jackpot(runaway.running)
        if not game.is_active("drop_1"):  # so that one is left for the ball
            game.device("seam").knock_down()

    def seam_cleared() -> None:
        game.arm("rescue")
        update("LOCK IS LIT", wagons=True)

    def visit_office() -> None:
        if game.balls_in_play < 2 and game.hold_ball("office"):
            game.bonus(2000)
            game.message("ASSAY: BONUS 2,000")
            assay.start(1500)

    def deposit() -> None:
        if game.balls_in_play > 1 or not game.player.vars.get("vault"):
            return
        if game.lock("vault"):
            update("GOLD DEPOSITED", vault=False)
        else:
            game.multiball(3, ["vault"])
            gold_rush.start()
            update("GOLD RUSH MULTIBALL", vault=False)

    def end_multiball() -> None:
        runaway.stop()
        gold_rush.stop()
        update()

    game.on("drill_target.hit", drill_hit)
    game.on("cage.entered", lambda: update("LODESTONE IS LIT", shaft=False, lodestone=True))
    game.on("lodestone.grabbed", grabbed)
    game.on("left_ramp.hit", left_ramp)
    game.on("right_ramp.hit", right_ramp)
    game.on("seam.complete", seam_cleared)
    game.on("wagons.locked", lambda: update("WAGON LOADED"))
    game.on("ore.complete", lambda: update("VAULT IS OPEN", vault=True))
    game.on("office.entered", visit_office)
    game.on("vault.entered", deposit)
    game.on("game.multiball_ended", end_multiball)
    game.on("game.ball_started", update)
