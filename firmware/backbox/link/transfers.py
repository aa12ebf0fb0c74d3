"""Sends the saved data to a host, or takes it from one, a part at a time."""

from backbox.game.saved import blank
from backbox.json_pieces import pieces
from backbox.link import frames
from backbox.link.responder import Refusal
from backbox.loading import load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.game import Game
    from backbox.game.machine import Machine
    from backbox.link.frames import Message
    from backbox.link.responder import Transfer

_BACKUP_PART = const(240)
_MOST_RESTORE_PARTS = const(80)
_TRANSFER_MS = const(30_000)  # after which the heap gets back what a host that has gone was sending or fetching


def _game(machine: "Machine") -> "Game":
    if not machine.game:
        raise Refusal("the machine has no [game], so it keeps no saved data")
    return machine.game


def back_up(machine: "Machine", transfer: "Transfer", at: int) -> str:
    """Each part is made as it is asked for, since the whole could hold the main loop up until it shut down.

    All but the switches' counts is as it was at the first request.
    """
    if not at:
        transfer.end()
        whole = _game(machine).saver.whole()
        copy = {key: value.copy() if isinstance(value, (dict, list)) else value for key, value in whole.items()}
        transfer.backup = frames.in_blocks(pieces(copy), _BACKUP_PART, "")
    if transfer.backup and at == transfer.at + len(transfer.part):
        transfer.at, transfer.part = at, next(transfer.backup, "")
    if not transfer.backup or at != transfer.at:
        raise Refusal("the backup was broken off")
    transfer.timer.start(_TRANSFER_MS)
    return transfer.part


def restore(machine: "Machine", transfer: "Transfer", request: "Message") -> None:
    """Numbered parts, each of which is added to the dict or list at its `path`. The last has no `data`."""
    game, number, path = _game(machine), request["number"], request["path"]
    if game.menu and game.menu.IS_PLAY:
        raise Refusal("a player is entering initials")
    if not number:
        transfer.end()
    elif number == transfer.parts - 1:
        return  # its answer was lost
    if number != transfer.parts or number > _MOST_RESTORE_PARTS:
        raise Refusal("the data is out of order, or too long")
    transfer.timer.start(_TRANSFER_MS)
    if "data" in request:
        target: Any = transfer.data
        for key in path:
            target = target[key]
        (target.extend if isinstance(target, list) else target.update)(request["data"])
    elif number:
        _replace(machine, transfer)
    else:
        raise Refusal("there is no data")
    transfer.parts += 1


def _replace(machine: "Machine", transfer: "Transfer") -> None:
    game, data = _game(machine), blank()
    data.update(transfer.data)
    transfer.data = {}
    data["serial"] = game.saved.data["serial"]
    load("backbox.game.saved_switches").take(machine, data)
    if "pulse_us" in data or "pulse_us" in game.saved.data:
        load("backbox.game.tuning").take(machine, data)
    game.saved.data = data
    game.saver.soon()
    if not game.menu:
        game.attract()
