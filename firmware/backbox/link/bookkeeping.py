"""The `operator` request: a host reads the audits and settings, a few at a time, and changes or clears them.

No request goes through a list twice: on a Pico with a broken-up heap, that could silence the main loop for too long.
"""

from backbox.link.responder import Refusal, refuse
from backbox.loading import load
from backbox.reflex.control import SAVING
from backbox.reflex.header import INHIBIT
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


def _alter(link: "Responder", game: "Any", request: "Message") -> None:
    """The coils are off meanwhile, as for a save, since it may take long enough to shut the machine down."""
    link.require_no_game()
    refuse("" if game.is_calm() else "a ball is being moved, so try again in a moment")
    machine = link.machine
    was_saving = bool(machine.reflex.memory[INHIBIT] & SAVING)
    machine.reflex.inhibit(SAVING, True)
    try:
        if "clear" in request:
            refuse(load("backbox.game.resets").clear(game, request["clear"]))
        else:
            refuse(load("backbox.game.setting_list").change(game, request["name"], request["value"]))
    finally:
        machine.reflex.inhibit(SAVING, was_saving)
        machine.supply.pause()
    machine.screen.changed = True  # the menu may be showing it


def answer(link: "Responder", request: "Message") -> "Message":
    game = link.machine.game
    if not game:
        raise Refusal("it runs no game of its own, so it has no audits or settings")
    if "of" in request:
        return {"part": _listed(game, request["of"], request["at"])}
    if "credit" in request:
        game.till.add_service_credit()
    elif "clear" in request or "name" in request:
        _alter(link, game, request)
    return {"text": game.till.text()}
