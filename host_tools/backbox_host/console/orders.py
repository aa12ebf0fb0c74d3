"""Turns what a page posts into an order for the board."""

import json
from collections.abc import Callable

from backbox_host.console.hands import Hands
from backbox_host.console.keeper import Order
from backbox_host.errors import InputError

ORDERS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "/arm": (Hands.arm, ("page",)),
    "/alive": (Hands.alive, ("page",)),
    "/disarm": (Hands.disarm, ("page",)),
    "/leave": (Hands.leave, ("page",)),
    "/pulse": (Hands.pulse, ("page", "coil")),
    "/press": (Hands.press, ("page", "switch")),
    "/release": (Hands.release, ("page", "switch")),
    "/plunge": (Hands.plunge, ("page",)),
    "/walk": (Hands.begin_walk, ()),
    "/end-game-and-walk": (lambda hands: hands.begin_walk(end_game=True), ()),
    "/end-walk": (lambda hands: hands.walk.end(), ()),
    "/restart-walk": (lambda hands: hands.walk.restart(), ()),
    "/skip": (lambda hands, switch: hands.walk.skip(switch), ("switch",)),
    "/clear": (Hands.clear, ("code", "device")),
}


def read_order(path: str, body: bytes) -> Order:
    action, keys = ORDERS[path]
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict) or not all(isinstance(given.get(key), str) for key in keys):
        raise InputError(f"Send a JSON object{' with text for ' * bool(keys)}{' and '.join(keys)}.")
    return lambda hands: action(hands, *(given[key] for key in keys))
