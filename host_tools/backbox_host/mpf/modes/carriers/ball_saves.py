"""MPF's `ball_saves`, as rows of `[ball_saves]`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer

ORDER = 30
_SECTION = "ball_saves"
_ATTRIBUTES = {
    "enabled": "{}.running",
    "timer_started": "{}.timer_started",
    "saves_remaining": "{}.saves_left",
    "state": '{{"off": "disabled", "on": "enabled", "hurry_up": "hurry_up", "grace": "grace_period"}}[{}.stage]',
}


def prepare(entry: Entry, out: Writer) -> None:
    is_fixed = not _balls.is_template(entry, "active_time")
    row = {
        "seconds": max(0, _balls.seconds(entry, out, "active_time", unit="s")) if is_fixed else None,
        "hurry_up_s": _balls.seconds(entry, out, "hurry_up_time") or None,
        "grace_s": _balls.seconds(entry, out, "grace_period"),
        "timer_starts": "by_rules" if _balls.has_events(entry, "timer_start_events") else None,
        "balls": max(0, _balls.whole(entry, "balls_to_save", 1)),
        "only_last_ball": entry.flag("only_last_ball") or None,
        "auto_launch": None if entry.flag("auto_launch", True) else False,
        "serve_delay_s": _balls.seconds(entry, out, "eject_delay") or None,
        "waits_to_serve": _balls.has_events(entry, "delayed_eject_events") or None,
        "ball_devices": _balls.ball_devices(entry, out, "ball_locks"),
    }
    _balls.add_row(entry, out, _SECTION, "save", row)


def carry(entry: Entry, out: Writer) -> None:
    save, name = _balls.bind(entry, out, _SECTION), _balls.row_name(entry.name, out, _SECTION)
    row = out.job.draft.sections[_SECTION][name]
    ms = "" if "seconds" in row else f"1000 * ({out.number(entry.text('active_time'))})"
    start = f"{save}.start({ms})"
    controls = {
        "enable_events": (start, 20),
        "timer_start_events": (f"{save}.start_timer()", 9),
        "early_ball_save_events": (f"{save}.save_early(at_once=True)", 8),
        "delayed_eject_events": (f"{save}.serve()", 4),
        "disable_events": (f"{save}.stop()", 1),
    }
    _balls.control(entry, out, controls, {"disable_events": "ball_will_end"})
    if out.mode:
        if not _balls.has_events(entry, "enable_events"):
            out.on(f"mode_{out.mode}_started", start, priority=120)
        out.on_stop(f"{save}.stop()")
        if "waits_to_serve" in row:
            out.on_stop(f"{save}.serve()")

    stem = f"ball_save_{entry.name}_"
    if "timer_starts" in row:
        _balls.repost(out, f"{name}.timer_started", stem + "timer_start")
    else:  # MPF tells of the timer first
        _balls.repost(out, f"{name}.started", stem + "timer_start", when=f"{save}.timer_started")
    _balls.repost(out, f"{name}.started", stem + "enabled")
    grace = "grace" if row["grace_s"] else "expired"  # MPF tells of a stage even if it takes no time
    _balls.repost(out, f"{name}.{grace}", stem + "grace_period")
    _balls.repost(out, f"{name}.{'hurry_up' if 'hurry_up_s' in row else grace}", stem + "hurry_up")
    _balls.repost(out, f"{name}.saved", (stem + "saving_ball", {"balls": "1", "early_save": "False"}))
    if _balls.has_events(entry, "early_ball_save_events"):
        _balls.repost(out, f"{name}.saved_early", (stem + "saving_ball", {"balls": "1", "early_save": "True"}))
    _balls.repost(out, f"{name}.stopped", stem + "disabled")


def attribute(name: str, attribute: str, out: Writer) -> str:
    return _balls.read(name, attribute, out, _SECTION, _ATTRIBUTES)
