"""MPF's `widgets`. The text of each is written into the rules wherever it is played."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _slides
from backbox_host.mpf.modes.writer import Writer

ORDER = 10


def prepare(entry: Entry, out: Writer) -> None:
    _slides.define(entry, out, "widgets")


def carry(entry: Entry, out: Writer) -> None:
    _slides.require_text(entry, out)
