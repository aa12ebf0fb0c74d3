"""MPF's timers."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_ATTRIBUTES = ("running", "ticks", "ticks_remaining", "start_value", "end_value", "max_value")
_PLAIN = ("start", "stop", "reset", "restart", "reset_tick_interval")


def carry(entry: Entry, out: Writer) -> None:
    entry.get("bcp")
    timer = blocks.make(
        entry,
        out,
        "TickTimer",
        start=blocks.number(entry, out, "start_value") or None,
        end=blocks.number(entry, out, "end_value"),
        down=entry.choice("direction", "up", "down") == "down" or None,
        tick_ms=blocks.unless(_interval(blocks.given(entry, "tick_interval") or "1s", out), 1000),
        most=blocks.whole(entry, "max_value", 0) or None,
        running=entry.flag("start_running") or None,
        repeats=entry.flag("restart_on_complete") or None,
        per_player=out.game_mode and None,
    )
    for row in blocks.rows(entry, out, "control_events"):
        action = row.text("action").lower()
        event, value = row.text("event"), blocks.given(row, "value")
        with blocks.in_part(out, "control_events"):
            blocks.on_at(out, event, f"{timer}.{action}({_argument(action, value, out)})")


def _interval(text: str, out: Writer) -> int | blocks.Code:
    if text[0].isdigit() or text[0] == ".":
        try:
            return out.ms(text, "s")
        except UnfitError:
            pass  # it is a sum that begins with a number
    return blocks.Code(f"lambda: 1000 * ({out.number(text)})")


def _argument(action: str, text: str, out: Writer) -> str:
    if action in _PLAIN or (action == "pause" and not text):
        return ""
    if action not in ("add", "subtract", "jump", "pause", "set_tick_interval", "change_tick_interval"):
        raise UnfitError(f"a timer has no action {action}.")
    if not text:
        raise UnfitError(f"its action {action} has no value.")
    value = out.number(text)
    if action == "change_tick_interval":
        return value
    if action in ("add", "subtract", "jump"):
        return str(int(float(value))) if blocks.is_constant(value) else f"int({value})"
    return str(round(1000 * float(value))) if blocks.is_constant(value) else f"int(1000 * ({value}))"


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "timers", "TickTimer", name, attribute, _ATTRIBUTES)
