"""MPF's shots."""

import re

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.carriers import shot_profiles
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_CONTROLS = {"enable": 10, "disable": 0, "reset": 1, "restart": 2, "advance": 6, "hit": 5}


def carry(entry: Entry, out: Writer) -> None:
    if out.mode is None:
        raise UnfitError("MPF allows shots only in a mode.")
    entry.get("playfield")
    entry.get("mark_playfield_active")
    name = blocks.given(entry, "profile") or "default"
    profile: blocks.Code | None = None
    shows: list[str] = []
    with blocks.in_part(out, "profile"):
        profile, shows = shot_profiles.use(name, out, entry.has("show_tokens"))
    shot = blocks.make(
        entry,
        out,
        "Shot",
        *([profile] if profile else []),
        tokens=blocks.tokens(entry, out, shows),
        enabled=blocks.starts_enabled(entry) and None,
        persist_enabled=entry.flag("persist_enable", True) and None,
    )
    priority = blocks.whole(entry, "priority", 0)
    enablers = [re.split(r"[.{]", event)[0] for event in blocks.listed(entry.get("enable_events"))]
    for switch in dict.fromkeys(blocks.listed([entry.get("switches"), entry.get("switch")])):
        event = f"{switch}_active"
        # In MPF, the hit that enables a shot does not count as well.
        out.on(event, f"{shot}.hit()", priority=max(priority + 5, 11) if event in enablers else priority + 5)
    for key, ending in (("delay_switch", "_active"), ("delay_event_list", "")):
        for cause, ms in blocks.delays(entry, out, key):
            out.on(cause + ending, f"{shot}.ignore_hits({ms})", priority=priority + 4)
    blocks.wire(entry, out, shot, _CONTROLS)
    for row in blocks.rows(entry, out, "control_events"):
        force, force_show = row.flag("force", True) and None, row.flag("force_show") or None
        jump = blocks.call(f"{shot}.jump", blocks.whole(row, "state", 0), force=force, force_show=force_show)
        for event in blocks.listed(row.get("events")):
            blocks.on_at(out, event, jump, 8)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "shots", "Shot", name, attribute, ("state", "state_name", "enabled"))
