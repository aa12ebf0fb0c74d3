"""Night Flight.

Knock down the three drop targets to open the hangar, and lock a ball there. The centre target then starts multiball,
and is the jackpot while it lasts. Every third plain landing in the hangar starts multiball too. The left target starts
Tailwind, when the propeller pays tenfold.
"""

from backbox.game.api import Rules


def setup(game: Rules) -> None:
    tailwind = game.mode("tailwind", seconds=20)
    squadron = game.mode("squadron")
    fanfare = game.show([(80, {"sky": "white"}), (80, {"sky": "purple"}), (80, {"sky": "orange"})])

    def show_progress() -> None:
        game.light("hangar_light", "blink" if game.player.vars.get("hangar_lit") else "off")
        game.light("tailwind_light", "flash" if tailwind.running else "off")
        game.light("jackpot_light", "flash" if squadron.running else "off")
        game.light("sky", "rainbow" if squadron.running else "on")

    def light_hangar() -> None:
        game.player.vars["hangar_lit"] = True
        game.message("HANGAR IS OPEN")
        show_progress()

    def scramble() -> None:
        game.message("SQUADRON MULTIBALL")
        game.multiball(3)

    def land() -> None:
        progress = game.player.vars
        if squadron.running:
            return
        if progress.get("hangar_lit") and game.lock("hangar"):
            progress["hangar_lit"] = False
            game.message("LOCKED: HIT CENTRE")
            show_progress()
        else:
            progress["landings"] = progress.get("landings", 0) + 1
            if progress["landings"] % 3 == 0:
                scramble()

    def jackpot() -> None:
        game.score(25_000)
        game.message("JACKPOT")
        game.pulse("chime")
        fanfare.play(4)

    game.on("runway.complete", light_hangar)
    game.on("hangar.entered", land)
    squadron.on("centre_target.hit", jackpot)
    game.on("centre_target.hit", lambda: scramble() if game.locked("hangar") else None)
    game.on("game.multiball_started", squadron.start)
    game.on("game.multiball_ended", squadron.stop)
    game.on("left_target.hit", tailwind.start)
    tailwind.on("propeller.spin", lambda: game.score(900))
    game.on("tailwind.started", lambda: game.message("TAILWIND"))
    for event in ("game.ball_started", "tailwind.started", "tailwind.stopped", "squadron.started", "squadron.stopped"):
        game.on(event, show_progress)
