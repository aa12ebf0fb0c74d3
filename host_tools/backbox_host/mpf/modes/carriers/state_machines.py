"""MPF's state machines."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_BEFORE_THE_MOVES = 1000  # a priority


def carry(entry: Entry, out: Writer) -> None:
    reposts = entry.flag("repost_start_events_on_restore")
    states = {row.name: _state(row, out, reposts) for row in blocks.rows(entry, out, "states")}
    start = blocks.given(entry, "starting_state") or "start"
    moves = [
        (event, row.text("target"), tuple(row.words("source")), blocks.posted(row, "events_when_transitioning"))
        for row in blocks.rows(entry, out, "transitions")
        for event in blocks.listed(row.get("events"))
    ]
    for state in (start, *(state for _, target, sources, _ in moves for state in (target, *sources))):
        if state not in states:
            raise UnfitError(f"it has no state {state}.")
    persist = entry.flag("persist_state")
    if persist and out.mode is None:
        raise UnfitError("MPF allows persist_state only in a mode.")
    options = {"start": blocks.unless(start, "start"), "persist": persist or None}
    machine = blocks.make(entry, out, "StateMachine", states, **options)
    causes = [blocks.bare(event) for event, *_ in moves]
    for cause in dict.fromkeys(causes):
        if causes.count(cause) > 1:
            blocks.on_at(out, cause, f"{machine}.note()", _BEFORE_THE_MOVES)
    for cause, (event, target, sources, posts) in zip(causes, moves, strict=True):
        noted = causes.count(cause) > 1 or None
        blocks.on_at(
            out, event, blocks.call(f"{machine}.go", target, sources=sources, posts=posts or None, noted=noted)
        )


def _state(row: Entry, out: Writer, reposts: bool) -> blocks.Code:
    out.need("backbox.logic.state_machine", "State")
    started, show = blocks.posted(row, "events_when_started") or None, row.part("show_when_active")
    return blocks.Code(
        blocks.call(
            "State",
            started=started,
            stopped=blocks.posted(row, "events_when_stopped") or None,
            restored=blocks.posted(row, "events_when_restored") or (started if reposts else None),
            show=blocks.show(show, out, blocks.given(show, "show")),
        )
    )


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "state_machines", "StateMachine", name, attribute, ("state",))
