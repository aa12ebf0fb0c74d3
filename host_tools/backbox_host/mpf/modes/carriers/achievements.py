"""MPF's achievements."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.writer import Writer

ORDER = blocks.ORDER
_CONTROLS = {"enable": 20, "start": 5, "complete": 4, "disable": 0, "stop": 2, "reset": 1, "select": 9, "unselect": 8}
_STATES = ("disabled", "enabled", "started", "stopped", "completed", "selected")


def carry(entry: Entry, out: Writer) -> None:
    if out.mode is None:
        raise UnfitError("MPF allows achievements only in a mode.")
    names = {state: blocks.given(entry, f"show_when_{state}") for state in _STATES}
    shows = {state: blocks.show(entry, out, name, with_tokens=False) for state, name in names.items()}
    events = {state: blocks.posted(entry, f"events_when_{state}") for state in _STATES}
    achievement = blocks.make(
        entry,
        out,
        "Achievement",
        enabled=blocks.starts_enabled(entry) and None,
        restartable=entry.flag("restart_after_stop_possible", True) and None,
        stays_started=entry.flag("restart_on_next_ball_when_started") or None,
        stays_enabled=entry.flag("enable_on_next_ball_when_enabled", True) and None,
        events={state: each for state, each in events.items() if each} or None,
        shows={state: show for state, show in shows.items() if show} or None,
        tokens=blocks.tokens(entry, out, [name for state, name in names.items() if shows[state]]),
    )
    blocks.wire(entry, out, achievement, _CONTROLS)


def attribute(name: str, attribute: str, out: Writer) -> str:
    return blocks.read(out, "achievements", "Achievement", name, attribute, ("state", "selected"))
