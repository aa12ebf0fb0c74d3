"""`@record` makes a frozen dataclass whose fields are given by name, at a quarter of `@dataclass`'s cost.

`@dataclass` compiles six methods for each class. The machine file has 80 classes, which every command would wait for.
"""

from dataclasses import MISSING, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(model: type[_Class]) -> type[_Class]:
    model.__doc__ = model.__doc__ or model.__name__  # or `dataclass` would work out a signature to put there
    keys = fields(dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)(model))  # type: ignore[arg-type]
    defaults = {key.name: key.default for key in keys}
    unset = [key for key in keys if key.default is MISSING]

    def __init__(self: Any, **given: Any) -> None:
        values = defaults | given
        if len(values) > len(defaults):
            raise TypeError(f"{model.__name__} has no field '{list(values)[-1]}'")
        for key in unset:
            if key.name not in given:
                if key.default_factory is MISSING:
                    raise TypeError(f"{model.__name__} needs its field '{key.name}'")
                values[key.name] = key.default_factory()
        object.__setattr__(self, "__dict__", values)

    for method in (__init__, __eq__, __hash__, __repr__):
        setattr(model, method.__name__, method)
    return model


def __eq__(self: object, other: object) -> bool:
    return type(other) is type(self) and vars(self) == vars(other)


def __hash__(self: object) -> int:
    return hash(tuple(vars(self).values()))


def __repr__(self: object) -> str:
    return f"{type(self).__qualname__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
