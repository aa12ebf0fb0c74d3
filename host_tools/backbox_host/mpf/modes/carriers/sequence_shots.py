"""MPF's sequence shots."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER


def carry(entry: Entry, out: Writer) -> None:
    entry.get("playfield")
    switches = [f"{switch}_active" for switch in blocks.listed(entry.get("switch_sequence"))]
    events = blocks.listed(entry.get("event_sequence"))
    if bool(switches) == bool(events):
        raise UnfitError("it needs either a switch_sequence or an event_sequence.")
    shot = blocks.make(
        entry,
        out,
        "SequenceShot",
        tuple(switches or events),
        timeout_ms=blocks.milliseconds(entry, out, "sequence_timeout"),
        one_at_a_time=not entry.flag("allow_multiple_active", True) or None,
    )
    for step in dict.fromkeys(switches or events):
        blocks.on_at(out, step, blocks.call(f"{shot}.step", step))
    for switch in blocks.listed(entry.get("cancel_switches")):  # MPF tells of a switch before it posts its event
        blocks.on_at(out, f"{switch}_active", blocks.call(f"{shot}.cancel", unless_next=f"{switch}_active"), 2)
    for key, ending, priority in (("delay_switch_list", "_active", 2), ("delay_event_list", "", 1)):
        for cause, ms in blocks.delays(entry, out, key):
            blocks.on_at(out, cause + ending, f"{shot}.ignore_starts({ms})", priority)
    blocks.wire(entry, out, shot, {"cancel": 0})
