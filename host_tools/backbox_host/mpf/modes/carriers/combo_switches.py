"""Two groups of switches that are held together."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import event_list, literal
from backbox_host.mpf.modes.writer import Writer, keywords

ORDER = 35


def switches(entry: Entry, out: Writer, names: str, tags: str) -> tuple[str, ...]:
    draft = out.job.draft
    found = [draft.need("switches", name) for name in entry.words(names)]
    found += [name for tag in entry.words(tags) for name in draft.tagged(tag)]
    if not found:
        raise UnfitError(f"no switch is among its {names} or has its {tags}.")
    return tuple(dict.fromkeys(found))


def carry(entry: Entry, out: Writer) -> None:
    sides = [literal(switches(entry, out, f"switches_{side}", f"tag_{side}")) for side in "12"]
    events = {
        state: tuple(event_list(entry.get(f"events_when_{state}"))) or (f"{entry.name}_{state}",)
        for state in ("both", "one", "inactive", "switches_1", "switches_2")
    }
    times = {"hold_ms": out.ms(entry.get("hold_time")), "release_ms": out.ms(entry.get("release_time"))}
    if (offset := entry.text("max_offset_time")) and not offset.startswith("-"):
        times["within_ms"] = max(1, out.ms(offset, "s"))
    else:
        del events["switches_1"], events["switches_2"]
    out.need("backbox.logic.switch_pair", "SwitchPair")
    more = keywords({key: str(ms) for key, ms in times.items() if ms})
    out.line(f"SwitchPair(mode, {', '.join(sides)}, {literal(events)}{more})")
