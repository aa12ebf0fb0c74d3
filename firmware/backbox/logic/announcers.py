"""Backbox's own game does the tilt, the credits, the match and the high scores. These post MPF's events for them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.logic.staged_mode import StagedMode


def announce_tilts(mode: "StagedMode", variable: str = "tilt_warnings") -> None:
    """`variable` is where each player's warnings are counted."""
    flow, game, player = mode.flow, mode.flow.game, mode.flow.player

    def warned() -> None:
        player.add(variable, 1)
        left = game._game.settings["tilt_warnings"] + 1 - player[variable]
        game.post("tilt_warning", warnings=player[variable], warnings_remaining=left)
        game.post("tilt_warning_%d" % player[variable])

    def tilted() -> None:
        if player[variable] >= game._game.settings["tilt_warnings"]:
            player.add(variable, 1)
        game.post("tilt")

    def slammed() -> None:
        flow.slam_tilted = True
        game.post("slam_tilt")

    mode.on("game.tilt_warning", warned)
    mode.on("game.tilt", tilted)
    mode.on("game.slam", slammed)
    mode.on("rules.ball_ended", lambda: game.play.tilted and game.post("tilt_clear"))


def announce_credits(mode: "StagedMode") -> None:
    game, machine = mode.flow.game, mode.flow.machine

    def count() -> None:
        is_free = game._game.settings["free_play"]
        machine.set("credits_string", "FREE PLAY" if is_free else "CREDITS %d" % game.credits)
        if not is_free:
            if game.credits > (machine["credits_whole_num"] or 0) and mode.active:
                game.post("credits_added")
            machine.set("credits_value", str(game.credits))
            machine.set("credits_whole_num", game.credits)

    mode.watch(lambda: (game.credits, game._game.settings["free_play"]), count)


def announce_match(mode: "StagedMode") -> None:
    flow, game = mode.flow, mode.flow.game

    def drawn() -> None:
        if game.match is None:
            mode.stop()
            return
        numbers = [player.score % 100 // 10 * 10 for player in game.players]
        values = {"winner_number": game.match, "winners": numbers.count(game.match)}
        for at in range(4):
            values["match_number%d" % at] = numbers[at] if at < len(numbers) else ""
            values["match_number%d_won" % at] = values["match_number%d" % at] == game.match
        flow.machine.set("match_number", game.match)
        flow.post_queue("match_has_match" if values["winners"] else "match_no_match", mode.stop, **values)

    mode.on("rules.mode_%s_started" % mode.title, lambda: flow.soon(drawn))


def announce_high_scores(mode: "StagedMode", awards: "tuple[str, ...]") -> None:
    """`awards` names the places. The game asks for initials once it is over, and so after these events."""
    flow, game = mode.flow, mode.flow.game

    def publish() -> None:
        for at, (name, score) in enumerate(game.high_scores[: len(awards)]):
            for what, value in ("label", awards[at]), ("name", name), ("value", score):
                flow.machine.set("score%d_%s" % (at + 1, what), value)

    def announce() -> None:
        scores = [score for _, score in game.high_scores] + [player.score for player in game.players]
        for player in game.players if flow.in_game else ():
            place = len([score for score in scores if score > player.score])
            if player.score and place < len(awards):
                values = {"award": awards[place], "player_num": player.number, "value": player.score}
                game.post("high_score_enter_initials", category_name="score", **values)
                game.post("high_score_award_display", category_name="score", player_name="", **values)
        flow.soon(mode.stop)

    flow.on("rules.init_done", publish)
    flow.on("game.high_score", publish)
    mode.on("rules.mode_%s_started" % mode.title, announce)
