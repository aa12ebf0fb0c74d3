"""MPF's `widget_player`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _slides
from backbox_host.mpf.modes.writer import Writer

ORDER = 51  # after the slides that they go on


def prepare(entry: Entry, out: Writer) -> None:
    _slides.prepare_player(entry, out, "widgets")


def carry(entry: Entry, out: Writer) -> None:
    _slides.carry_player(entry, out, "widgets")
