"""Turns what a page posts into an order for the board."""

import json
from collections.abc import Callable

from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.bench import BENCH_ORDERS
from backbox_host.diagnostics.console.board_thread import Order
from backbox_host.diagnostics.console.page_actions import PageActions

ORDERS: dict[str, tuple[Callable[..., str | None], tuple[str, ...]]] = {
    "/arm": (PageActions.arm, ("page",)),
    "/alive": (PageActions.alive, ("page",)),
    "/disarm": (PageActions.disarm, ("page",)),
    "/leave": (PageActions.leave, ("page",)),
    "/pulse": (PageActions.pulse, ("page", "coil")),
    "/measure": (PageActions.measure, ("page", "coil")),
    "/measure-all": (PageActions.measure, ("page",)),
    "/plot": (PageActions.plot, ("coil",)),
    "/test": (PageActions.test, ("page", "of", "name")),
    "/end-test": (PageActions.end_test, ("page",)),
    "/tune": (PageActions.tune, ("coil", "ms")),
    "/press": (PageActions.press, ("page", "switch")),
    "/release": (PageActions.release, ("page", "switch")),
    "/plunge": (PageActions.plunge, ("page",)),
    "/walk": (PageActions.begin_walk, ()),
    "/end-game-and-walk": (lambda actions: actions.begin_walk(end_game=True), ()),
    "/end-walk": (lambda actions: actions.walk.end(), ()),
    "/restart-walk": (lambda actions: actions.walk.restart(), ()),
    "/skip": (lambda actions, switch: actions.walk.skip(switch), ("switch",)),
    "/clear": (PageActions.clear, ("code", "device")),
    "/cleaned": (lambda actions, switch: actions.health.cleaned(switch), ("switch",)),
    "/read-books": (lambda actions: actions.books.read(), ()),
    "/set": (lambda actions, name, value: actions.books.set(name, value), ("name", "value")),
    "/reset": (lambda actions, name: actions.books.set(name, None), ("name",)),
    "/operate": (lambda actions, name: actions.books.operate(name), ("name",)),
    **BENCH_ORDERS,
}


def read_order(path: str, body: bytes) -> Order:
    action, keys = ORDERS[path]
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict) or not all(isinstance(given.get(key), str) for key in keys):
        raise InputError(f"Send a JSON object{' with text for ' * bool(keys)}{' and '.join(keys)}.")
    return lambda actions: action(actions, *(given[key] for key in keys))
