"""The shows that are written in a config, which go to the machine file."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.writer import Writer
from backbox_host.mpf.shows.library import library_of


def prepare(entry: Entry, out: Writer) -> None:
    library_of(out.job).inline[entry.name] = entry


def carry(entry: Entry, out: Writer) -> None:
    for why in library_of(out.job).show(entry.name).left_out:
        out.skip("", why)
