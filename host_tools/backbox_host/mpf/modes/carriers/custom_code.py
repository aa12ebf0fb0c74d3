"""The machine's own Python, which cannot be carried, but leaves its comment."""

from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.notes import some_of
from backbox_host.mpf.modes.writer import Writer

SETTINGS = True


def carry(entry: Entry, out: Writer) -> None:
    raise UnfitError(f"{some_of(words(entry.value)) or 'it'} is Python for MPF. Write what it does here.")
