"""A machine as plain data, in the shape of its file, with the keys that are at their defaults left out."""

from dataclasses import fields, is_dataclass
from typing import Any

from backbox_host.machine.keys.values import Port


def to_document(value: Any) -> Any:
    if isinstance(value, Port):
        return str(value)
    if isinstance(value, tuple):
        return [to_document(item) for item in value]
    if isinstance(value, dict):
        return {name: to_document(row) for name, row in value.items()}
    if not is_dataclass(value):
        return value
    given = {
        field.name: getattr(value, field.name) for field in fields(value) if getattr(value, field.name) != field.default
    }
    return {
        key: f"#{item:06x}" if key.endswith("colour") else to_document(item)
        for key, item in given.items()
        if item != {}
    }
