"""What MPF's logic blocks share: counters, accruals and sequences."""

from typing import Any

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ATTRIBUTES = ("value", "enabled", "completed")
CONTROLS = {"enable": 20, "disable": 0, "reset": 4, "restart": 5}


def options(entry: Entry, out: Writer) -> dict[str, Any]:
    is_enabled = blocks.starts_enabled(entry)
    if out.mode is None:
        is_enabled = not blocks.has_any(entry, "enable_events")  # MPF ignores start_enabled here
        if entry.flag("persist_state"):
            raise UnfitError("MPF allows persist_state only in a mode.")
    return {
        "enabled": is_enabled and None,
        "persist": entry.flag("persist_state") or None,
        "reset_on_complete": entry.flag("reset_on_complete", True) and None,
        "disable_on_complete": entry.flag("disable_on_complete", True) and None,
        "timeout_ms": blocks.milliseconds(entry, out, "logic_block_timeout"),
        "hit_events": _events(entry, "events_when_hit"),
        "complete_events": _events(entry, "events_when_complete"),
    }


def _events(entry: Entry, key: str) -> tuple[str, ...] | None:
    """A key that is there but empty turns the usual events off."""
    return blocks.posted(entry, key) if key in (entry.value or ()) else None


def steps(entry: Entry) -> list[list[str]]:
    """Each step's events, of which any one makes it."""
    value = entry.get("events")
    found = [blocks.listed(step) for step in (value if isinstance(value, list) else blocks.listed(value))]
    if not found:
        raise UnfitError("it has no events.")
    return found
