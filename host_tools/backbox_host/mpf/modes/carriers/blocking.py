"""Keeps an event from the shots, counters and other devices of lower modes. MPF's players hear it regardless."""

import re
from collections.abc import Iterator
from functools import partial

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._blocks import bare
from backbox_host.mpf.modes.texts import typed
from backbox_host.mpf.modes.writer import Writer, literal

ORDER = 49


def _blocked(entry: Entry, out: Writer) -> Iterator[tuple[str, int]]:
    """Each kind of device, with the lowest priority that still hears the event."""
    if not (out.mode and isinstance(entry.value, dict)):
        raise UnfitError("it should be in a mode, and be a table of what is blocked.")
    for kind, given in entry.value.items():
        entry.get(kind.lower())
        lowest = out.priority if typed(given) is True else typed(given)
        if not (isinstance(lowest, int) and lowest <= out.priority and re.fullmatch(r"\w+", kind)):
            raise UnfitError(f"{shown(kind)} needs `true`, or a priority that is no higher than the mode's.")
        yield kind, int(lowest)


def prepare(entry: Entry, out: Writer) -> None:
    blocked = out.shared.setdefault("blocking", {})
    blocked.setdefault(bare(entry.name), set()).update(kind for kind, _ in _blocked(entry, out))
    out.project.guard = partial(_guard, blocked)


def _guard(blocked: dict[str, set[str]], section: str, event: str) -> str | None:
    """MPF calls a kind of device by its section's name, less the `s`."""
    kinds = sorted(blocked.get(bare(event), set()) & {"all", section.removesuffix("s")})
    return " and ".join(f"not game.is_blocked({literal(kind)})" for kind in kinds) or None


def carry(entry: Entry, out: Writer) -> None:
    for kind, lowest in _blocked(entry, out):
        for each in (kind, "shot") if kind == "all" else (kind,):  # a shot's own switch asks only for its own kind
            out.listen("mode.on", entry.name, f"game.block({literal(each)})", lowest - out.priority)
