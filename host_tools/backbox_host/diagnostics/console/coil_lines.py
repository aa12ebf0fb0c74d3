"""A coil's line for the machine file, with the pulse that it has been tuned to."""

import json
import re
from dataclasses import fields, replace

from backbox_host.machine.keys.coils import Coil


def _toml(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps(value if isinstance(value, int) else str(value), ensure_ascii=False)


def coil_line(name: str, coil: Coil, pulse_ms: float) -> str:
    tuned = replace(coil, pulse_ms=pulse_ms)
    keys = [
        f"{field.name} = {_toml(getattr(tuned, field.name))}"
        for field in fields(Coil)
        if field.name == "pulse_ms" or getattr(tuned, field.name) != field.default
    ]
    return f"{name if re.fullmatch('[A-Za-z0-9_-]+', name) else _toml(name)} = {{ {', '.join(keys)} }}"
