"""The `operator` requests that change a setting or clear something. Apart from bookkeeping.py, to spare the heap."""

from backbox.link.responder import refuse
from backbox.loading import load
from backbox.reflex.control import SAVING
from backbox.reflex.header import INHIBIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.link.frames import Message
    from backbox.link.responder import Responder


def answer(link: "Responder", request: "Message") -> "Message":
    """The coils are off meanwhile, as for a save, since it may take long enough to shut the machine down."""
    link.require_no_game()
    game: Any = link.machine.game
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
    return {}
