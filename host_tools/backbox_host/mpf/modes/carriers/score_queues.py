"""MPF's score queues."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_USUAL_MS = 200


def carry(entry: Entry, out: Writer) -> None:
    if out.mode:
        raise UnfitError("MPF allows score queues only in the machine-wide config.")
    given = entry.get("chimes")
    names = [str(name) for name in given] if isinstance(given, list) else str(given or "").split(",")
    chimes = tuple(
        "" if name.strip().lower() in ("", "none") else out.job.draft.need("coils", name.strip()) for name in names
    )
    stroke_ms = out.ms(entry.text("delay"), "s") if entry.text("delay") else _USUAL_MS
    blocks.make(entry, out, "ScoreQueue", chimes, stroke_ms=blocks.unless(stroke_ms, _USUAL_MS))
    out.shared.setdefault("score queues", set()).add(entry.name)
