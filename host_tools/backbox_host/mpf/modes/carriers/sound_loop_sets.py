"""MPF's `sound_loop_sets`. Each one's own sound becomes music."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.sounds import make_music, note_the_unheard
from backbox_host.mpf.modes.writer import Writer

ORDER = 12


def prepare(entry: Entry, out: Writer) -> None:
    out.shared.setdefault("sound_loop_sets", {})[entry.name.lower()] = entry


def carry(entry: Entry, out: Writer) -> None:
    """Its events are written where it is played."""
    make_music(out.job, entry.text("sound"), entry)
    note_the_unheard(entry)
    for key in ("tempo", "mode_end_action", "events_when_played", "events_when_looping", "events_when_stopped"):
        entry.get(key)
    if entry.get("layers"):
        out.skip("layers", "one piece of music plays at a time. Mix them into its file.")
