"""MPF's `sounds`: a mode's join the machine-wide ones in the machine file."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.sounds import define_sound
from backbox_host.mpf.modes.writer import Writer

ORDER = 10


def prepare(entry: Entry, out: Writer) -> None:
    if out.mode:
        define_sound(out.job, entry, is_pool=False)


def carry(entry: Entry, out: Writer) -> None:
    """Its row needs no rules. The events that it posts are written where it is played."""
    if entry.dropped:
        raise UnfitError("it has no row in [sounds].")
    for key in ("events_when_played", "events_when_stopped"):
        entry.get(key)
