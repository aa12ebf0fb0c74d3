"""The high-score mode's settings. Backbox keeps a table of its own, for the score alone."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.built_in import categories
from backbox_host.mpf.modes.writer import Writer

ORDER = 11
SETTINGS = True


def carry(entry: Entry, out: Writer) -> None:
    if out.built_in != "high_score":
        raise UnfitError("these are for code that is not carried.")
    if others := [name for name in categories(entry) if name != "score"]:
        out.skip("categories", f"only scores have a table, and not {', '.join(others)}.")
    if entry.get("defaults"):
        out.skip("defaults", "the table begins empty.")
    if [key for key in ("enter_initials_timeout", "award_slide_display_time") if entry.get(key)]:
        out.remark("the time to enter initials, and for which they are shown, is Backbox's own.")
