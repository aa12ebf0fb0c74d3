"""Holds up a queue event, such as the end of a ball, until another event comes."""

import re

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.carriers.queue_event_player import arguments
from backbox_host.mpf.modes.writer import Writer

ORDER = 54
_OF_A_SCREEN = re.compile(r"(slide|widget|video)_.+")


def carry(entry: Entry, out: Writer) -> None:
    values = arguments(entry)
    post, wait_for = out.post(entry.text("post"), **values), entry.text("wait_for")
    if entry.flag("pass_args") and not values:
        post = post[:-1] + ", **game.event)"
    screens = [other.source.config.sections for other in out.everyone]
    texts = (repr(value) for each in screens for key, value in each.items() if key.startswith(("slide", "widget")))
    if _OF_A_SCREEN.fullmatch(wait_for) or re.search(rf"events_when\w+': \[?'{re.escape(wait_for)}'", "".join(texts)):
        out.skip("wait_for", f"{wait_for} comes from a slide or a widget, so the game does not wait for it.")
        out.on(entry.name, post)
        return
    out.need("backbox.logic.relays", "QueueRelay")
    name = out.name(f"wait at {entry.name.partition('{')[0]}")
    out.line(f"{name} = QueueRelay(mode)")
    out.on(entry.name, [f"{name}.hold()", post])
    out.on(wait_for, f"{name}.release()", out.priority)
