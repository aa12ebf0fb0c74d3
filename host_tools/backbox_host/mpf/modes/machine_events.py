"""The events that MPF's switches and devices post, beyond those that Backbox's own devices have."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.texts import conditional, event_list, literal, milliseconds
from backbox_host.mpf.modes.writer import Writer


def prepare(out: Writer) -> None:
    pass


def write(out: Writer) -> None:
    """Only those that something listens for."""
    out.section = "switches"
    out.line("")
    out.comment("the events of switches")
    start = len(out.lines)
    for name in out.job.draft.sections["switches"]:
        out.entry = entry = out.job.draft.origins[name]
        try:
            _of_a_switch(out, name, entry)
        except UnfitError as error:
            out.skip("", str(error))
    if len(out.lines) == start:
        del out.lines[-2:]


def _of_a_switch(out: Writer, switch: str, entry: Entry) -> None:
    tags = [tag for word in entry.words("tags") for tag in word.split()]
    for what, key, ends in (("hit", "activated", ("", "_active")), ("released", "deactivated", ("_inactive",))):
        at_once = []
        for text in [f"sw_{tag}{end}" for tag in tags for end in ends] + event_list(entry.get(f"events_when_{key}")):
            event, _, time = conditional(text)
            if time:
                out.line(f"flow.relay_held({literal((switch, what == 'hit', milliseconds(time), event))[1:-1]})")
            elif event in out.project.heard or not event.startswith("sw_"):
                at_once.append(event)
        if at_once:
            out.line(f"flow.relay({', '.join(map(literal, [f'{switch}.{what}', *at_once]))})")
