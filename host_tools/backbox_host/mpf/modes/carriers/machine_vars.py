"""What the machine's variables begin with."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers.player_vars import declare, initial_value
from backbox_host.mpf.modes.writer import Writer

ORDER = 6


def prepare(entry: Entry, out: Writer) -> None:
    kind = type(initial_value(entry))
    out.project.machine_kinds[entry.name] = object if kind is str else kind


def carry(entry: Entry, out: Writer) -> None:
    declare("game.machine_vars", entry, out)
    if entry.flag("persist", True):
        out.job.source.notes.add("changed", "machine_vars", "each has its initial_value again at every power-on.")
