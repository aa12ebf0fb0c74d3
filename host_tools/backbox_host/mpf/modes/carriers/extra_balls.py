"""MPF's `extra_balls`."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _balls
from backbox_host.mpf.modes.writer import Writer, literal

ORDER = 30
_SECTION = "extra_balls"


def prepare(entry: Entry, out: Writer) -> None:
    if not out.mode:
        raise UnfitError("MPF has extra balls only in modes.")
    _balls.names(out, _SECTION)[entry.name] = f"{_SECTION}.{entry.name}"


def carry(entry: Entry, out: Writer) -> None:
    arguments = ["game", "mode", literal(entry.name)]
    if (per_game := _balls.whole(entry, "max_per_game", 1)) != 1 or entry.text("max_per_game") == "None":
        arguments.append(f"per_game={per_game * (per_game != 1)}")
    if (group := entry.text("group")) not in ("", "None"):
        arguments.append(f"group={_balls.part(group, out, 'extra_ball_groups')}")
    if not entry.flag("enabled", True):
        arguments.append("enabled=False")
    out.need("backbox.logic.extra_balls", "ExtraBall")
    ball = out.name(entry.name)
    out.line(f"{ball} = ExtraBall({', '.join(arguments)})")
    if _balls.is_named(f"{_SECTION}.{entry.name}", out) or _balls.is_named(f"{_SECTION}[", out):
        out.line(f"{_balls.part(entry.name, out, _SECTION)} = {ball}")
    _balls.control(entry, out, {"light_events": (f"{ball}.light()", 2), "award_events": (f"{ball}.award()", 1)}, {})


def attribute(name: str, attribute: str, out: Writer) -> str:
    return _balls.is_part_enabled(name, attribute, out, _SECTION)
