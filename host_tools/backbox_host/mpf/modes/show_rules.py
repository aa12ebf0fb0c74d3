"""The handlers for what a show's step cannot do itself, such as changing a variable. The step posts an event for it."""

from contextlib import suppress

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes import show_slides
from backbox_host.mpf.modes.carriers import find_carriers
from backbox_host.mpf.modes.writer import Writer
from backbox_host.mpf.shows.library import library_of


def write(out: Writer) -> None:
    library = library_of(out.job)
    for name in library.files:
        with suppress(UnfitError):  # it is reported with the show
            library.show(name)
    show_slides.write(out)
    rules = [(name, *rule) for name, show in library.converted.items() for rule in show.rules]
    if rules:
        out.line("\n# for the steps of shows")
    for name, event, section, value in rules:
        carrier = find_carriers()[section]
        out.section, out.entry = section, Entry(out.source, f"shows.{name}", event, value, "")
        try:
            if hasattr(carrier, "prepare"):
                carrier.prepare(out.entry, out)
            carrier.carry(out.entry, out)
        except UnfitError as error:
            out.skip("", str(error))
