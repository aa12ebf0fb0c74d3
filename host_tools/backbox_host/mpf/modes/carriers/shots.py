"""MPF's shots."""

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
    priority = blocks.whole(entry, "priority", 0)
    shot = blocks.make(
        entry,
        out,
        "Shot",
        *([profile] if profile else []),
        tokens=blocks.tokens(entry, out, shows),
        enabled=blocks.starts_enabled(entry) and None,
        persist_enabled=entry.flag("persist_enable", True) and None,
        priority=priority or None,
    )
    if "all configs" not in out.shared:
        out.shared["all configs"] = "".join(str(each.source.config.sections) for each in out.everyone)
    if (variable := f"shot_{entry.name}_enabled") in out.shared["all configs"]:  # a shot sets it only when it changes
        out.line(f"game.player_vars(**{blocks.code({variable: blocks.starts_enabled(entry)})})")
    enablers = _causes(entry, "enable")
    for switch in _switches(entry):
        event = f"{switch}_active"
        # In MPF, the hit that enables a shot does not count as well.
        out.on(event, f"{shot}.hit()", priority=max(priority + 5, 11) if event in enablers else priority + 5)
    for key, ending in (("delay_switch", "_active"), ("delay_event_list", "")):
        for cause, ms in blocks.delays(entry, out, key):
            out.on(cause + ending, f"{shot}.ignore_hits({ms})", priority=priority + 4)
    blocks.wire(entry, out, shot, _CONTROLS, 'not game.is_blocked("shot")' * _may_be_blocked(entry, out))
    for row in blocks.rows(entry, out, "control_events"):
        force, force_show = row.flag("force", True) and None, row.flag("force_show") or None
        jump = blocks.call(f"{shot}.jump", blocks.whole(row, "state", 0), force=force, force_show=force_show)
        for event in blocks.listed(row.get("events")):
            blocks.on_always(out, event, jump, 8)


def _may_be_blocked(entry: Entry, out: Writer) -> bool:
    """Whether any of its control events also hits a shot that blocks."""
    if "blocking events" not in out.shared:
        shots = [shot for each in out.everyone for shot in each.source.devices("shots")]
        profiles = [profile for each in out.everyone for profile in each.source.devices("shot_profiles")]
        blocking = [profile.name for profile in profiles if profile.flag("block")]
        shots = [shot for shot in shots if (shot.text("profile") or "default") in blocking]
        out.shared["blocking events"] = {f"{switch}_active" for shot in shots for switch in _switches(shot)}
        out.shared["blocking events"] |= {event for shot in shots for event in _causes(shot, "hit")}
    return any(event in out.shared["blocking events"] for method in _CONTROLS for event in _causes(entry, method))


def _switches(entry: Entry) -> list[str]:
    return list(dict.fromkeys(blocks.listed([entry.get("switches"), entry.get("switch")])))


def _causes(entry: Entry, method: str) -> list[str]:
    return [blocks.bare(event) for event in blocks.listed(entry.get(f"{method}_events"))]


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "shots", "Shot", name, attribute, ("state", "state_name", "enabled"))
