"""MPF's sequences."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.carriers import _goals as goals
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER


def carry(entry: Entry, out: Writer) -> None:
    steps = goals.steps(entry)
    sequence = blocks.make(entry, out, "Sequence", steps=len(steps), **goals.options(entry, out))
    for step, events in enumerate(steps):
        for event in events:
            blocks.on_always(out, event, f"{sequence}.hit({step})", step)  # later steps first, so one event makes one
    blocks.wire(entry, out, sequence, goals.CONTROLS)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "sequences", "Sequence", name, attribute, goals.ATTRIBUTES)
