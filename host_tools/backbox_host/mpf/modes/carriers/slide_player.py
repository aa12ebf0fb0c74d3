"""MPF's `slide_player`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers import _slides
from backbox_host.mpf.modes.writer import Writer


def prepare(entry: Entry, out: Writer) -> None:
    _slides.prepare_player(entry, out, "slides")


def carry(entry: Entry, out: Writer) -> None:
    _slides.carry_player(entry, out, "slides")
