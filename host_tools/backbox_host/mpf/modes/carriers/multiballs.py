"""MPF's `multiballs`, as rows of `[multiballs]`."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer

ORDER = 30
_SECTION = "multiballs"
_ATTRIBUTES = {
    "enabled": "{}.enabled",
    "shoot_again": "{}.saving",
    "balls_live_target": "{}.balls",
    "balls_added_live": "{}.balls_added",
}


def prepare(entry: Entry, out: Writer) -> None:
    if not entry.text("ball_count"):
        raise UnfitError("it has no ball_count.")
    entry.get("replace_balls_in_play")  # a ball that a lock has not replaced always comes out
    is_fixed = not _balls.is_template(entry, "shoot_again")
    row = {
        "balls": None if _balls.is_template(entry, "ball_count") else _balls.whole(entry, "ball_count", 2),
        "adds": entry.choice("ball_count_type", "total", "add") == "add" or None,
        "ball_devices": _balls.ball_devices(entry, out, "ball_locks"),
        "save_s": _balls.seconds(entry, out, "shoot_again", 10) if is_fixed else None,
        "hurry_up_s": _balls.seconds(entry, out, "hurry_up_time") or None,
        "grace_s": _balls.seconds(entry, out, "grace_period"),
        "added_save_s": _balls.seconds(entry, out, "add_a_ball_shoot_again", 5),
        "added_hurry_up_s": _balls.seconds(entry, out, "add_a_ball_hurry_up_time") or None,
        "added_grace_s": _balls.seconds(entry, out, "add_a_ball_grace_period"),
        "restart_s": _balls.seconds(entry, out, "restart_grace_period") or None,
        "enabled": False,
    }
    _balls.add_row(entry, out, _SECTION, "multiball", row)


def carry(entry: Entry, out: Writer) -> None:
    multiball, name = _balls.bind(entry, out, _SECTION), _balls.row_name(entry.name, out, _SECTION)
    row = out.job.draft.sections[_SECTION][name]
    templates = (("balls", "balls", "ball_count"), ("save_s", "save_ms", "shoot_again"))
    given = ", ".join(f"{ours}={out.integer(entry.text(theirs))}" for key, ours, theirs in templates if key not in row)
    defaults = _balls.follow_the_mode(entry, out, multiball)
    if out.mode:
        out.on_stop(f"{multiball}.stop_saving()")
    out.need("backbox.logic.ball_events", "stop_multiball")
    controls = {
        "enable_events": (f"{multiball}.enable()", 10),
        "start_events": (f"{multiball}.start({given})", 10),
        "start_or_add_a_ball_events": (f"{multiball}.start_or_add_ball({given})", 9),
        "add_a_ball_events": (f"{multiball}.add_ball()", 8),
        "stop_events": (f"stop_multiball(game, {multiball})", 5),
        "reset_events": (f"{multiball}.disable()", 2),
        "disable_events": (f"{multiball}.disable()", 0),
    }
    _balls.control(entry, out, controls, defaults | {"reset_events": "ball_starting"})

    stem, save, saving = f"multiball_{entry.name}_", f"ball_save_{entry.name}_", f"{multiball}.saving"
    _balls.repost(out, f"{name}.started", save + "timer_start", when=saving)
    for event in ("started", "ball_added"):
        _balls.repost(out, f"{name}.{event}", stem + "shoot_again_ended", when=f"not {saving}")
    _balls.repost(out, f"{name}.started", (stem + "started", {"balls": 'game.event["balls"]'}))
    _balls.repost(out, f"{name}.saved", (stem + "shoot_again", {"balls": "1"}))
    _balls.repost(out, f"{name}.save_renewed", save + "add_a_ball_timer_start")
    restart_ms = str(round(1000 * row.get("restart_s", 0)))
    _balls.repost(out, f"{name}.last_chance", (stem + "restart_grace_period_started", {"grace_period": restart_ms}))
    for ours, theirs in (
        ("hurry_up", "hurry_up"),
        ("grace", "grace_period"),
        ("save_ended", "shoot_again_ended"),
        ("drained", "ball_lost"),
        ("restarted", "restarted"),
        ("ended", "ended"),
    ):
        _balls.repost(out, f"{name}.{ours}", stem + theirs)


def attribute(name: str, attribute: str, out: Writer) -> str:
    """MPF's `hurry_up` and `grace_period` say that the stage is still to come."""
    row = out.job.draft.sections[_SECTION][_balls.row_name(name, out, _SECTION)]
    to_come = {
        "hurry_up": '({}.stage == "on")' if row.get("hurry_up_s") else "False",
        "grace_period": '({}.stage in ("on", "hurry_up"))' if row["grace_s"] else "False",
    }
    return _balls.read(name, attribute, out, _SECTION, _ATTRIBUTES | to_come)
