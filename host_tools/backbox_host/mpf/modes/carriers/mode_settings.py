"""The settings of a mode's code, which are carried if that code is MPF's own."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.built_in import WRITERS
from backbox_host.mpf.modes.writer import Writer

ORDER = 10
SETTINGS = True


def carry(entry: Entry, out: Writer) -> None:
    if out.built_in in WRITERS:
        WRITERS[out.built_in](entry, out)
    elif entry.value:
        raise UnfitError("these are for code that is not carried.")
