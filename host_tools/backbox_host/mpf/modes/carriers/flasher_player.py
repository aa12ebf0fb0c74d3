"""Events that light a light for a moment."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.writer import Writer, literal
from backbox_host.mpf.shows.calls import one_or_list
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.lights import fade_ms, settings_of

ORDER = 55


def carry(entry: Entry, out: Writer) -> None:
    library, statements = library_of(out.job), []
    for text, given in settings_of(entry.value).items():
        entry.get(text.lower())
        settings = given if isinstance(given, dict) else {"ms": given}
        try:
            lights, ms = library.lights.of(text), fade_ms(settings.get("ms") or "100")
            colour = library.colours.spelled(str(settings.get("color") or "on"))
        except UnfitError as error:
            out.skip(text, str(error))
            continue
        more = "" if colour == "on" else f", {literal(colour)}"
        statements += [f"mode.shows.flash({literal(one_or_list(lights))}, {ms}{more})"] * bool(lights)
    out.on(entry.name, statements)
