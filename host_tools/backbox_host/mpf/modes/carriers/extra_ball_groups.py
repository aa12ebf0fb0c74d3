"""MPF's `extra_ball_groups`."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer, literal

ORDER = 20
_SECTION = "extra_ball_groups"


def prepare(entry: Entry, out: Writer) -> None:
    if out.mode:
        raise UnfitError("MPF has groups of extra balls only in the machine's own config.")
    _arguments(entry)
    _balls.names(out, _SECTION)[entry.name] = f"{_SECTION}.{entry.name}"


def _arguments(entry: Entry) -> list[str]:
    limits = {"per_game": "max_per_game", "per_turn": "max_per_ball", "most_lit": "max_lit"}
    flags = {"stays_lit": "lit_memory", "enabled": "enabled"}
    arguments = [f"{ours}={most}" for ours, theirs in limits.items() if (most := _balls.whole(entry, theirs, 0))]
    return arguments + [f"{ours}=False" for ours, theirs in flags.items() if not entry.flag(theirs, True)]


def carry(entry: Entry, out: Writer) -> None:
    out.need("backbox.logic.extra_balls", "ExtraBallGroup")
    group = out.name(entry.name)
    out.line(f"{group} = ExtraBallGroup({', '.join(['game', literal(entry.name), *_arguments(entry)])})")
    out.line(f"{_balls.part(entry.name, out, _SECTION)} = {group}")
    out.on("player_turn_starting", f"{group}.start_turn()", priority=1)
    out.on("ball_started", f"{group}.start_ball()", priority=1)
    out.on("player_turn_ending", f"{group}.end_turn()", priority=1)
    controls = {
        "light_events": (f"{group}.light()", 3),
        "award_lit_events": (f"{group}.award_lit()", 2),
        "award_events": (f"{group}.award()", 1),
    }
    _balls.control(entry, out, controls, {})


def attribute(name: str, attribute: str, out: Writer) -> str:
    return _balls.is_part_enabled(name, attribute, out, _SECTION)
