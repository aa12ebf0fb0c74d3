"""Events that cause one of several others."""

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import event_list, literal, typed
from backbox_host.mpf.modes.writer import Writer, keywords

ORDER = 57
_FLAGS = {
    "force_all": ("all_first", True),
    "force_different": ("different", True),
    "disable_random": ("in_order", False),
}


def carry(entry: Entry, out: Writer) -> None:
    given = entry.get("events") if isinstance(entry.value, dict) else entry.value
    weights = [(text, given.get(text, "1") if isinstance(given, dict) else "1") for text in event_list(given)]
    if isinstance(given, dict):
        weights.sort(key=lambda pair: pair[0].partition("{")[0])
    events = []
    for text, weight in weights:
        name, condition = out.split(text)
        if not isinstance(number := typed(weight or "1"), int) or number < 0:
            raise UnfitError(f"the weight of {name}, {shown(weight)}, is no whole number.")
        events.append(f"({literal(name)}, {number}{f', lambda: {condition}' if condition else ''})")
    if not events:
        raise UnfitError("it has no events.")
    more = {ours: str(not usual) for key, (ours, usual) in _FLAGS.items() if entry.flag(key, usual) != usual}
    more |= {"fallback": literal(fallback)} if (fallback := entry.text("fallback_event")) else {}
    more |= {"shared": "True"} if entry.choice("scope", "player", "machine") == "machine" else {}
    out.need("backbox.logic.chance", "RandomEvents")
    name = out.name(f"draw at {entry.name.partition('{')[0]}")
    out.line(f"{name} = RandomEvents(game, [{', '.join(events)}]{keywords(more)})")
    out.on(entry.name, f"{name}.post()")
