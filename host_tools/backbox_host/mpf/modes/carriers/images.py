"""MPF's `images`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers._players import read_all
from backbox_host.mpf.modes.writer import Writer


def carry(entry: Entry, out: Writer) -> None:
    """It only says which file a picture is in, by `mpf/slides/contents.py`."""
    read_all(entry)
