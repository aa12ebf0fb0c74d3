"""The `operator` request: a host reads the audits and settings, a few at a time, and changes or clears them."""

from backbox.link.responder import Refusal, refuse
from backbox.loading import load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.link.frames import Message
    from backbox.link.responder import Responder

_ROWS = const(6)  # in one answer


def _listed(game: "Any", of: str, at: int) -> "list[Any]":
    """Each row is followed by its figures in words. A setting's value comes between the two."""
    source = load("backbox.game.audit_list") if of == "audits" else load("backbox.game.setting_list")
    part = []
    for number, row in enumerate(source.rows(game)):
        if number >= at:
            if of != "audits":
                least, most, step = row[3], row[4], row[6]  # a price's ends may lie between two steps
                row = row[:3] + (least + -least % step, most - most % step, row[5], step, game.settings[row[0]])
            part.append([row, [None if value is None else source.text(game, row[2], value) for value in row[3:]]])
            if len(part) == _ROWS:
                break
    return part


def answer(link: "Responder", request: "Message") -> "Message":
    game = link.machine.game
    if not game:
        raise Refusal("it runs no game of its own, so it has no audits or settings")
    if "of" in request:
        return {"part": _listed(game, request["of"], request["at"])}
    if "credit" in request:
        game.till.add_service_credit()
    elif "clear" in request:
        link.require_no_game()
        refuse(load("backbox.game.resets").clear(game, request["clear"]))
    elif "name" in request:
        link.require_no_game()
        source = load("backbox.game.setting_list")
        refuse(source.change(game, request["name"], request["value"]))
        link.machine.screen.changed = True  # the menu may be showing it
        for row in source.rows(game):
            if row[0] == request["name"]:
                return {"text": source.text(game, row[2], game.settings[row[0]])}
    return {"text": game.till.text()}
