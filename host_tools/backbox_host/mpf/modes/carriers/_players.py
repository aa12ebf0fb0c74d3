"""What the carriers of sounds, coils and displays share: an event, and several things that it works."""

from collections.abc import Callable
from typing import NamedTuple

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.sound_player import targets_of
from backbox_host.mpf.modes.writer import Writer, only_if


class Action(NamedTuple):
    statements: list[str]
    delay_ms: int = 0


def carry_each(entry: Entry, out: Writer, action_of: Callable[[str, Entry], Action]) -> None:
    """One handler does all that has the same delay. A target that is unfit leaves the others as they are."""
    by_delay: dict[int, list[str]] = {}
    unfit: list[tuple[str, str]] = []
    given = targets_of(entry)
    for target, settings in given:
        try:
            name, condition = out.split(target)
            statements, delay_ms = action_of(name, settings)
        except UnfitError as error:
            unfit.append((target, str(error)))
            read_all(settings)
            continue
        if statements:
            by_delay.setdefault(delay_ms, []).extend(only_if(condition, statements))
    if unfit and len(unfit) == len(given):
        raise UnfitError(unfit[0][1])
    for target, why in unfit:
        out.skip(target, why)
    for delay_ms, statements in by_delay.items():
        out.on(entry.name, statements, delay_ms=delay_ms)


def read_all(settings: Entry) -> None:
    """For keys that make no difference, or that belong to something which has been reported already."""
    for key in settings.value if isinstance(settings.value, dict) else ():
        settings.get(key.lower())


def helper(out: Writer, wanted: str, module: str, made: str) -> str:
    """The name of an object that this file makes once, at its first use."""
    names: dict[tuple[str | None, str], str] = out.shared.setdefault("helpers", {})
    if (out.mode, made) not in names:
        names[out.mode, made] = out.name(wanted)
    out.need(module, made.partition("(")[0])
    if (line := f"{names[out.mode, made]} = {made}") not in out.lines:  # an unfit entry takes its lines back
        out.line(line)
    return names[out.mode, made]
