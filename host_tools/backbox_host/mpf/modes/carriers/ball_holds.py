"""MPF's `ball_holds`, as rows of `[ball_holds]`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer

ORDER = 30
_SECTION = "ball_holds"
_ATTRIBUTES = {"enabled": "{}.enabled", "balls_held": "{}.count"}


def prepare(entry: Entry, out: Writer) -> None:
    row = {
        "ball_devices": _balls.ball_devices(entry, out, "hold_devices"),
        "balls": _balls.whole(entry, "balls_to_hold", 0) or None,
        "priority": out.priority + _balls.whole(entry, "priority", 0) or None,
        "enabled": False,
    }
    _balls.add_row(entry, out, _SECTION, "hold", row)


def carry(entry: Entry, out: Writer) -> None:
    hold, name = _balls.bind(entry, out, _SECTION), _balls.row_name(entry.name, out, _SECTION)
    controls = {
        "enable_events": (f"{hold}.enable()", 10),
        "release_one_if_full_events": (f"{hold}.release(1 if {hold}.is_full else 0)", 9),
        "release_one_events": (f"{hold}.release(1)", 8),
        "release_all_events": (f"{hold}.release()", 7),
        "reset_events": (f"{hold}.release()", 1),
        "disable_events": (f"{hold}.disable()", 0),
    }
    defaults = _balls.follow_the_mode(entry, out, hold)
    _balls.control(entry, out, controls, defaults | {"reset_events": "ball_will_end"})
    stem, count = f"ball_hold_{entry.name}_", 'game.event["count"]'
    _balls.repost(out, f"{name}.held", (stem + "held_ball", {"balls_held": "1", "total_balls_held": count}))
    _balls.repost(out, f"{name}.full", (stem + "full", {"balls": count}))
    _balls.repost(out, f"{name}.released", (stem + "balls_released", {"balls_released": 'game.event["balls"]'}))


def attribute(name: str, attribute: str, out: Writer) -> str:
    return _balls.read(name, attribute, out, _SECTION, _ATTRIBUTES)
