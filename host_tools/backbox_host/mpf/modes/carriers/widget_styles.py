"""MPF's `widget_styles`."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers._players import read_all
from backbox_host.mpf.modes.writer import Writer


def carry(entry: Entry, out: Writer) -> None:
    """Each is applied to the widgets that name it, by `mpf/slides/contents.py`."""
    read_all(entry)
