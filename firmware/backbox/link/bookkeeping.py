"""The `operator` requests that read the audits and settings, a few at a time, or add a service credit."""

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
    game: Any = link.machine.game
    if "of" in request:
        return {"part": _listed(game, request["of"], request["at"])}
    if "credit" in request:
        game.till.add_service_credit()
    return {"text": game.till.text()}
