"""The machine file as a JSON Schema, for editors. It is made from the metadata that `reader` checks a file against.

It has each key's own rule. What takes two keys to see, such as a name that nothing has, is left to `check`.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields
from typing import Any

from backbox_host.machine.model import LIMITS, MachineFile
from backbox_host.machine.reader import MOST_ROWS, NAME, RESERVED

Schema = dict[str, Any]


def machine_schema() -> Schema:
    """Draft 7 is the latest that TOML editors all read."""
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Backbox machine file"} | _table(MachineFile)


def schema_text() -> str:
    return json.dumps(machine_schema(), indent=1) + "\n"


def _table(model: type) -> Schema:
    keys = fields(model)
    return {
        "type": "object",
        "properties": {key.name: _value(key.name, key.metadata) | _default(key) for key in keys},
        "required": [key.name for key in keys if key.default is MISSING and key.default_factory is MISSING],
        "additionalProperties": False,
    }


def _value(key: str, rule: Mapping[str, Any]) -> Schema:
    if "table" in rule:
        return _table(rule["table"])
    if "rows" in rule:
        return {"type": "array", "maxItems": MOST_ROWS, "items": _table(rule["rows"])}
    if "section" in rule:
        return {
            "type": "object",
            "maxProperties": LIMITS[key],
            "propertyNames": {"pattern": f"^{NAME.pattern}$", "not": {"enum": list(RESERVED)}},
            "additionalProperties": _table(rule["section"]),
        }
    schema = dict(rule.get("schema", {}))
    if "refers_to" in rule:
        schema["description"] = f"{schema.get('description', '')} See [{rule['refers_to']}].".lstrip()
    return schema


def _default(key: Field[Any]) -> Schema:
    if not isinstance(key.default, bool | int | float | str) or key.default == "":
        return {}
    return {"default": key.metadata["spell"](key.default) if "spell" in key.metadata else key.default}
