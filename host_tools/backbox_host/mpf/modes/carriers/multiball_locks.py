"""MPF's `multiball_locks`, as rows of `[locks]`."""

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer

ORDER = 30
_SECTION = "locks"
_ATTRIBUTES = {"enabled": "{}.enabled", "locked_balls": "{}.count", "is_virtually_full": "{}.is_full"}
_OF_A_CHANGE = {"value": "value", "prev_value": "previous", "change": "change", "player_num": "player"}
_COUNTS = {
    "virtual_only": "per_player",
    "min_virtual_physical": "lesser",
    "physical_only": "physical",
    "no_virtual": "per_turn",
}


def prepare(entry: Entry, out: Writer) -> None:
    strategy = entry.text("locked_ball_counting_strategy").lower() or "virtual_only"
    if strategy not in _COUNTS:
        raise UnfitError(f"{shown(strategy)} is no way to count locked balls.")
    entry.get("ball_lost_action")  # a ball that slips out is always in play
    replaces = _balls.whole(entry, "balls_to_replace", -1)
    row = {
        "ball_devices": _balls.ball_devices(entry, out, "lock_devices"),
        "balls": _balls.whole(entry, "balls_to_lock", 0),
        "counts": _COUNTS[strategy],
        "variable": f"{entry.name}_locked_balls" if _COUNTS[strategy] in ("per_player", "lesser") else None,
        "replaces": replaces if replaces >= 0 else None,
        "replace_from": _balls.ball_devices(entry, out, "source_devices"),
        "empties": entry.flag("empty_lock_devices_on_ball_end") or None,
        "priority": out.priority + _balls.whole(entry, "priority", 1),
        "enabled": False,
    }
    _balls.add_row(entry, out, _SECTION, "lock", row)


def carry(entry: Entry, out: Writer) -> None:
    lock, name = _balls.bind(entry, out, _SECTION), _balls.row_name(entry.name, out, _SECTION)
    controls = {
        "enable_events": (f"{lock}.enable()", 10),
        "reset_count_for_current_player_events": (f"{lock}.reset()", 2),
        "reset_all_counts_events": (f"{lock}.reset(everyone=True)", 1),
        "disable_events": (f"{lock}.disable()", 0),
    }
    _balls.control(entry, out, controls, _balls.follow_the_mode(entry, out, lock))
    stem, count = f"multiball_lock_{entry.name}_", 'game.event["count"]'
    _balls.repost(out, f"{name}.locked", (stem + "locked_ball", {"total_balls_locked": count}))
    _balls.repost(out, f"{name}.full", (stem + "full", {"balls": count}))
    if variable := out.job.draft.sections[_SECTION][name].get("variable"):
        values = {theirs: f'game.event["{ours}"]' for theirs, ours in _OF_A_CHANGE.items()}
        _balls.repost(out, f"player.{variable}", (f"player_{variable}", values))


def attribute(name: str, attribute: str, out: Writer) -> str:
    return _balls.read(name, attribute, out, _SECTION, _ATTRIBUTES)
