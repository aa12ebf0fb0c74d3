"""MPF's counters."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.carriers import _goals as goals
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER


def carry(entry: Entry, out: Writer) -> None:
    counter = blocks.make(
        entry,
        out,
        "Counter",
        goal=blocks.number(entry, out, "count_complete_value"),
        start=blocks.number(entry, out, "starting_count") or None,
        step=blocks.unless(abs(blocks.whole(entry, "count_interval", 1)), 1),
        down=entry.choice("direction", "up", "down") == "down" or None,
        window_ms=blocks.milliseconds(entry, out, "multiple_hit_window"),
        **goals.options(entry, out),
    )
    controls = {"count": 0} | goals.CONTROLS
    keys = [key.lower() for key in entry.value or ()]  # MPF adds handlers of equal priority in the config's order
    order = sorted(controls, key=lambda method: [*keys, f"{method}_events"].index(f"{method}_events"))
    blocks.wire(entry, out, counter, {method: controls[method] for method in order})
    for row in blocks.rows(entry, out, "control_events"):
        action, event, value = row.text("action").lower(), row.text("event"), blocks.given(row, "value")
        with blocks.in_part(out, "control_events"):
            priority = blocks.whole(row, "priority", 0)
            if action not in ("add", "subtract", "jump") or not value:
                raise UnfitError("each needs a value, and the action add, subtract or jump.")
            out.listen("mode.control", event, f"{counter}.{action}({out.integer(value)})", priority)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "counters", "Counter", name, attribute, goals.ATTRIBUTES)
