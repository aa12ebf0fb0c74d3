"""Keeps code on the heap only while it is needed. On CPython, where memory is no object, all of it stays."""

import sys

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    _Function = TypeVar("_Function")

# Bytes of the heap that the board sets aside, which the host's estimate counts too: see board/reserve.py and stack.py.
LEAST_RESERVE = const(6144)
PICO_MORE_STACK = const(6144)
PICO2_MORE_STACK = const(20_480)
SPARE_NAMES = const(96)  # that the rules may make up as they run, as with `getattr`: see board/name_pool.py

_boot_only: "set[object]" = set()
reserves: "list[Any]" = []  # the board's, once it has started


def keep_reserve() -> None:
    """For work that may fill the heap with garbage more than once in one pass of the main loop."""
    for reserve in reserves:
        reserve.keep()


def load(name: str) -> "Any":
    """Imports a module that goes again once nothing refers to its functions or their objects."""
    keep_reserve()
    __import__(name)
    if sys.implementation.name != "micropython":
        return sys.modules[name]
    package, _, module = name.rpartition(".")
    delattr(sys.modules[package], module)
    return sys.modules.pop(name)


def boot_only(function: "_Function") -> "_Function":
    """Marks a function, method or class that nothing on the board uses once it has started. The host still may."""
    _boot_only.add(function)
    return function


@boot_only
def drop_modules(*names: str) -> None:
    """Empties them, since other modules still refer to them."""
    for name in names:
        for key in list(sys.modules[name].__dict__):
            delattr(sys.modules[name], key)
        del sys.modules[name]


@boot_only
def drop_boot_code() -> None:
    kinds = {type(function) for function in _boot_only}  # other values may have no hash
    for name, module in sys.modules.items():
        if name.partition(".")[0] == "backbox":
            for owner in [module] + [each for each in module.__dict__.values() if isinstance(each, type)]:
                for key, value in list(owner.__dict__.items()):
                    is_dropped = type(value) is type(sys) and not value.__dict__  # its constants would stay
                    if is_dropped or (type(value) in kinds and value in _boot_only):
                        setattr(owner, key, None)  # so that a call fails, where a missing __init__ would pass
    _boot_only.clear()
