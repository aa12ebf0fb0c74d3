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

# The file of names, and of a large game's code: see board/names_in_flash.py.
CODE_BLOCK_BYTES = const(4096)
CODE_LINK_BYTES = const(48)  # the most that littlefs keeps at the start of any block of a file
CODE_DAMAGED = const("code.bin is damaged, or is not this firmware's. Run `backbox flash`.")
code_blocks: "list[int]" = []  # the address of each

_boot_only: "set[object]" = set()
reserves: "list[Any]" = []  # the board's, once it has started


def code_address(place: int) -> int:
    return code_blocks[place // CODE_BLOCK_BYTES] + place % CODE_BLOCK_BYTES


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
        _boot_only.add(sys.modules.pop(name))  # or its constants would stay


@boot_only
def drop_boot_code() -> None:
    dropped = set(map(id, _boot_only))  # other values may have no hash
    owners: list[object] = [module for name, module in sys.modules.items() if name.partition(".")[0] == "backbox"]
    classes, id_of, type_of = set(), id, type  # as locals, which are quicker to find
    for owner in owners:
        for key, value in owner.__dict__.items():
            if id_of(value) in dropped:
                setattr(owner, key, None)  # so that a call fails, where a missing __init__ would pass
            elif type_of(value) is type_of and value not in classes:
                classes.add(value)
                owners.append(value)
    _boot_only.clear()
