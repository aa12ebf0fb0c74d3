"""Switches that count once they have been held for a time."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers.combo_switches import switches
from backbox_host.mpf.modes.texts import event_list, literal
from backbox_host.mpf.modes.writer import Writer

ORDER = 35


def carry(entry: Entry, out: Writer) -> None:
    arguments = [switches(entry, out, "switches", "switch_tags"), out.ms(entry.get("time"))]
    for what in ("active", "released"):
        arguments.append(tuple(event_list(entry.get(f"events_when_{what}"))) or (f"{entry.name}_{what}",))
    more = ", active=False" if entry.choice("state", "active", "inactive") == "inactive" else ""
    out.need("backbox.logic.switch_events", "follow_held")
    out.line(f"follow_held(mode, {', '.join(map(literal, arguments))}{more})")
