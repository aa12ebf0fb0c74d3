"""The events of each section's devices, as the firmware's own kinds declare them, and the keys that name one."""

import importlib
import pkgutil
import re
from collections.abc import Iterator
from typing import Any

from backbox import kinds
from backbox.core.device import Device
from backbox.game.event_names import OF_A_SWITCH, OF_THE_GAME
from backbox_host.machine.keys.values import KeyPath, Mistake, shown, suggest, text

EVENT = text(100)


def _events_of(section: str) -> tuple[str, ...]:
    classes = [
        row for row in vars(importlib.import_module(f"backbox.kinds.{section}")).values() if isinstance(row, type)
    ]
    return tuple(dict.fromkeys(event for row in classes if issubclass(row, Device) for event in row.EVENTS))


BY_SECTION: dict[str, tuple[str, ...]] = {"switches": OF_A_SWITCH}
BY_SECTION |= {row.name: events for row in pkgutil.iter_modules(kinds.__path__) if (events := _events_of(row.name))}


def machine_events(machine: Any) -> list[str]:
    """Every event that a machine file's devices and game can post."""
    events = [f"game.{event}" for event in OF_THE_GAME if machine.game]
    return events + [
        f"{name}.{event}" for key, row in BY_SECTION.items() for name in getattr(machine, key) for event in row
    ]


def check_event(machine: Any, path: KeyPath, event: str | None) -> Iterator[Mistake]:
    """For the key at `path`, if it is given. The rules' own events are not declared, so any `rules.NAME` passes."""
    if event is None or re.fullmatch(r"rules\.\S+", event) or event in (events := machine_events(machine)):
        return
    device = event.partition(".")[0]
    if device == "game" and not machine.game:
        remedy = "Add a [game] table, or name another."
    else:
        remedy = suggest(event, [each for each in events if each.startswith(f"{device}.")] or events)
    yield path, f"{shown(event)} is no event. {remedy}"


def compile_event(machine: Any, event: str | None) -> list[Any] | None:
    """A device and its event, or a switch's number and whether it is a hit."""
    if event is None:
        return None
    device, _, what = event.partition(".")
    return [list(machine.switches).index(device), what == "hit"] if device in machine.switches else [device, what]
