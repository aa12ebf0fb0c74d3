"""MPF's achievement groups."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_CONTROLS = {"enable": 20, "disable": 0, "start_selected": 5, "rotate_right": 6, "rotate_left": 7}


def carry(entry: Entry, out: Writer) -> None:
    members = blocks.posted(entry, "achievements")
    if out.mode is None or not members:
        raise UnfitError("an achievement group needs achievements, and must be in a mode.")
    for member in members:
        blocks.find(out, "achievements", member)
    group = blocks.make(
        entry,
        out,
        "AchievementGroup",
        members,
        auto_select=entry.flag("auto_select") or None,
        random=not entry.flag("disable_random") and None,
        selects_while_disabled=entry.flag("allow_selection_change_while_disabled") or None,
        disable_while_started=entry.flag("disable_while_achievement_started", True) and None,
        enable_while_none_started=entry.flag("enable_while_no_achievement_started", True) and None,
        enabled_events=blocks.posted(entry, "events_when_enabled") or None,
        all_completed_events=blocks.posted(entry, "events_when_all_completed") or None,
        none_left_events=blocks.posted(entry, "events_when_no_more_enabled") or None,
        show=blocks.show(entry, out, blocks.given(entry, "show_when_enabled")),
    )
    blocks.wire(entry, out, group, _CONTROLS)
    out.on_events(entry, "select_random_achievement_events", f"{group}.select_random()", priority=9)
    if not blocks.has_any(entry, "enable_events"):
        out.on(f"mode_{out.mode}_started", f"{group}.enable()", priority=120)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "achievement_groups", "AchievementGroup", name, attribute, ("enabled", "selected_member"))
