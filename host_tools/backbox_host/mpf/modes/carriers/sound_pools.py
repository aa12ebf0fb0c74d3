"""MPF's `sound_pools`, each of which becomes a row of [sounds]."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.sounds import define_sound
from backbox_host.mpf.modes.writer import Writer

ORDER = 11


def prepare(entry: Entry, out: Writer) -> None:
    if out.mode:
        define_sound(out.job, entry, is_pool=True)


def carry(entry: Entry, out: Writer) -> None:
    """Its row needs no rules."""
    if entry.dropped:
        raise UnfitError("it has no row in [sounds].")
