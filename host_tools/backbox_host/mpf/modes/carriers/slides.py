"""MPF's `slides`. Those that are played go into the machine file."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _slides
from backbox_host.mpf.modes.writer import Writer

ORDER = 10


def carry(entry: Entry, out: Writer) -> None:
    _slides.carry_definition(entry, out, "slides")
