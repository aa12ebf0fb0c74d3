"""MPF's accruals."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.carriers import _goals as goals
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER


def carry(entry: Entry, out: Writer) -> None:
    steps = goals.steps(entry)
    accrual = blocks.make(entry, out, "Accrual", steps=len(steps), **goals.options(entry, out))
    for step, events in enumerate(steps):
        for event in events:
            blocks.on_always(out, event, f"{accrual}.hit({step})", 1)
    blocks.wire(entry, out, accrual, goals.CONTROLS | {"advance_random": 0})


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "accruals", "Accrual", name, attribute, goals.ATTRIBUTES)
