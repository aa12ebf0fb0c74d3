"""Finds the kinds of device, and gives the machine file's model the keys that they bring."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from backbox_host.machine import kinds
from backbox_host.machine.kinds.device import Device

_Model = TypeVar("_Model")


class AddedKey(NamedTuple):
    name: str
    field: Any  # a dataclass field
    after: str  # the key that it follows, or nothing for the end


def find_kinds() -> dict[str, type[Device]]:
    """Each module in `kinds` that defines a `Device` with a `LIMIT` is a section, under the module's name."""
    found = {}
    for name in sorted(module.name for module in pkgutil.iter_modules(kinds.__path__)):
        module = importlib.import_module(f"{kinds.__name__}.{name}")
        for kind in vars(module).values():
            if isinstance(kind, type) and kind.__module__ == module.__name__ and hasattr(kind, "LIMIT"):
                found[name] = kind
    return found


def with_keys(added: Iterable[AddedKey]) -> Callable[[type[_Model]], type[_Model]]:
    """A class decorator, to go under `@record`."""
    keys = list(added)

    def following(name: str) -> list[str]:
        return [each for key in keys if key.after == name for each in (key.name, *following(key.name))]

    def decorate(model: type[_Model]) -> type[_Model]:
        own = model.__annotations__
        every = [*own, *(key.name for key in keys)]
        if taken := [key.name for key in keys if every.count(key.name) > 1]:
            raise TypeError(f"{model.__name__} has two keys named '{taken[0]}'. Rename the new one.")
        order = [each for name in own for each in (name, *following(name))] + following("")
        if lost := [key for key in keys if key.name not in order]:
            raise TypeError(f"'{lost[0].name}' cannot come after '{lost[0].after}'. Correct its AFTER, or remove it.")
        for key in keys:
            setattr(model, key.name, key.field)
        model.__annotations__ = {name: own.get(name, Any) for name in order}
        return model

    return decorate
