"""MPF's `slide_player`."""

from functools import partial

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.sound_player import targets_of
from backbox_host.mpf.modes.carriers import _slides
from backbox_host.mpf.modes.carriers._players import carry_each
from backbox_host.mpf.modes.writer import Writer


def prepare(entry: Entry, out: Writer) -> None:
    _slides.note_keys(targets_of(entry), out)


def carry(entry: Entry, out: Writer) -> None:
    carry_each(entry, out, partial(_slides.action_of, out, "slides"))
