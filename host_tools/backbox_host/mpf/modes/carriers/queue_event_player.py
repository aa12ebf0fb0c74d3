"""Events that cause a queue event."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.texts import literal
from backbox_host.mpf.modes.writer import Writer, keywords

ORDER = 53


def arguments(entry: Entry) -> dict[str, str]:
    """MPF passes each as text."""
    given = entry.get("args")
    return {key: literal(value) for key, value in given.items()} if isinstance(given, dict) else {}


def carry(entry: Entry, out: Writer) -> None:
    values, after = arguments(entry), entry.text("events_when_finished")
    then = f", lambda: {out.post(after, **values)}" if after else ""
    out.on(entry.name, f"flow.post_queue({literal(entry.text('queue_event'))}{then}{keywords(values)})")
