"""Sets of shows, of which each play takes the next or a random one. `show_player` writes the choice."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.writer import Writer
from backbox_host.mpf.shows.library import library_of


def prepare(entry: Entry, out: Writer) -> None:
    library_of(out.job).pools[entry.name] = entry


def members(entry: Entry) -> list[str]:
    """`name|3` is there three times."""
    names = []
    for word in entry.words("shows"):
        name, _, weight = word.partition("|")
        names += [name] * (min(int(weight), 20) if weight.isdecimal() else 1)
    if not names:
        raise UnfitError(f"the pool {entry.name} has no shows.")
    return names


def carry(entry: Entry, out: Writer) -> None:
    for name in members(entry):
        library_of(out.job).show(name)
    if entry.text("type") != "random":
        out.remark("it picks one of its shows at random each time, and may pick the same one twice.")
