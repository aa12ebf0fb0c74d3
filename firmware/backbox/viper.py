"""Lets viper code import and run on CPython.

MicroPython's compiler recognises `const`, `@micropython.viper` and `ptr32` by name, so there these are never called.
CPython must not import a module named `micropython`: Blinka installs one whose `viper` raises.
"""

import sys
from array import array  # once: each import of a built-in module like this one first searches the flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    _Function = TypeVar("_Function")
    _Constant = TypeVar("_Constant", int, str)


class micropython:
    @staticmethod
    def viper(function: "_Function") -> "_Function":
        return function

    asm_thumb = viper


def const(value: "_Constant") -> "_Constant":
    return value


def ptr32(buffer: "Any") -> "list[int]":
    return buffer  # type: ignore[no-any-return]


@micropython.viper
def _clear(buffer: object, count: int):
    p = ptr32(buffer)
    for at in range(count):
        p[at] = 0


def words(count: int) -> "list[int]":
    """Zeroed 32-bit words that `ptr32` can index."""
    if sys.implementation.name == "micropython":
        made = array("I", range(count))  # made from zero bytes, it would need twice its size for a moment
        _clear(made, count)
        return made  # type: ignore[return-value]
    return [0] * count
