"""Keys whose value is a small table, such as a servo's positions."""

import re
from typing import Any

from backbox_host.machine.keys.values import Rule, shown

_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,47}")


def mapping(each: Rule, least: int, most: int, example: str) -> Rule:
    """From names to values that `each` accepts, in the order of the file. The kind checks what they refer to."""

    def parse(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict) or not least <= len(value) <= most:
            raise ValueError(f"{shown(value)} will not do. Use a table of {least} to {most}, such as {example}.")
        parsed = {}
        for name, item in value.items():
            if not _NAME.fullmatch(name):
                raise ValueError(f"{shown(name)} is not a usable name. Use up to 48 letters, digits, '_' and '-'.")
            try:
                parsed[name] = each["parse"](item)
            except ValueError as error:
                raise ValueError(f"for {name}, {error}") from None
        return parsed

    schema = {"type": "object", "minProperties": least, "maxProperties": most}
    return {"parse": parse, "schema": schema | {"additionalProperties": each.get("schema", {})}}
