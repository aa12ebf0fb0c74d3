"""The slides and widgets in the steps of shows. A step posts an event, and each mode that plays the show hears it."""

from collections.abc import Iterator
from typing import Any

from backbox_host.machine.keys.show_steps import HOLD
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.modes.carriers._slides import statements_of
from backbox_host.mpf.modes.texts import event_list, literal
from backbox_host.mpf.modes.writer import Writer, only_if
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.steps import Converted
from backbox_host.mpf.slides.plays import BRIEFLY_MS, LONGEST_MS, Request, plays_of, request_of

_OVERLAP_MS = 100  # so that the page beneath does not show between one slide and the next


def write(machine_wide: Writer) -> None:
    """Steps that do the same share an event, since each handler takes a board's heap."""
    shows = library_of(machine_wide.job).converted
    code = {out: "\n".join(out.lines) for out in machine_wide.everyone}
    events: dict[tuple[str | None, str], str] = {}
    for theirs, show in shows.items():
        names = [literal(name) for name in _with_its_parents(show.name, list(shows.values()))] if show.slides else []
        for out in [out for out in code if any(name in code[out] for name in names)]:
            steps = [(at, list(_requests(out, show, at))) for at in dict.fromkeys(at for at, _, _ in show.slides)]
            for request in (request for _, given in steps for _, request in given):
                plays_of(out).note(out, request)
            for at, given in steps:
                if not (statements := _statements(out, theirs, show, given)):
                    continue
                if (key := (out.mode, repr(statements))) not in events:
                    if all(mode != out.mode for mode, _ in events):
                        out.line("\n# for the slides of shows")
                    events[key] = f"show_slide_{len(events) + 1}"
                    out.section, out.entry = "slide_player", None
                    out.on(events[key], statements)
                show.steps[at].setdefault("post", []).append(events[key])


def _with_its_parents(name: str, shows: list[Converted]) -> set[str]:
    parents = [show for show in shows if any(c["show"] == name for step in show.steps for c in step.get("play", ()))]
    return {name}.union(*(_with_its_parents(parent.name, shows) for parent in parents))


def _requests(out: Writer, show: Converted, step: int) -> Iterator[tuple[str, Request]]:
    """In MPF the end of the show takes them down. Here each has the time for which it would be seen."""
    for _, section, value in (each for each in show.slides if each[0] == step):
        later = [at for at, kind, _ in show.slides if at > step and kind == section == "slides"]
        times = [row["ms"] for row in show.steps[step : min(later, default=len(show.steps))]]
        ms: int | None = None if out.game_mode or out.mode == "attract" else BRIEFLY_MS
        if HOLD not in times:
            ms = min(sum(times) + _OVERLAP_MS, LONGEST_MS)
        targets: dict[str, Any] = value if isinstance(value, dict) else dict.fromkeys(event_list(value))
        for target, given in targets.items():
            name = f"{show.name}_{step + 1}" if target == "widgets" else target.partition("{")[0].strip()
            request = request_of(section, name, given)
            yield target, request._replace(most_ms=ms)


def _statements(out: Writer, theirs: str, show: Converted, given: list[tuple[str, Request]]) -> list[str]:
    statements, notes = [], out.job.source.notes
    for target, request in given:
        try:
            statements += only_if(out.split(target)[1], statements_of(out, request, [each for _, each in given]))
        except UnfitError as error:
            show.left_out[f"{request.name}: {error}"] = None
            continue
        if request.action != "remove":
            play = plays_of(out).of(out, request)
            show.left_out |= dict.fromkeys(f"a part of {request.name}: {why}" for why in play.lost)
            for text in play.remarks:
                notes.add("changed", f"shows.{theirs}", f"{request.name}: {text}")
    return statements
