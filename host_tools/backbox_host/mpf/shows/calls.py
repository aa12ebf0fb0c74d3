"""The arguments by which the rules play one of MPF's shows."""

from collections.abc import Iterable
from typing import Any

from backbox_host.machine.mpf_import.job import Job
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.lights import time_ms
from backbox_host.mpf.shows.steps import parameter_name, speed_of, times_of, whole_number

DEFAULTS = {"times": 1, "speed": 1, "priority": 0, "step": 1, "manual": False, "sync_ms": 0}


def is_true(text: Any) -> bool:
    return str(text).lower() in ("true", "t", "yes", "y", "on", "enable", "1")


def one_or_list(names: list[str]) -> str | list[str]:
    return names if len(names) > 1 else "".join(names)


def token_values(job: Job, shows: Iterable[str], tokens: dict[str, Any]) -> dict[str, Any]:
    """Each token is read as what it stands for in the first of the shows that has it. Those of none are left out."""
    library = library_of(job)
    roles = {token: role for name in reversed(list(shows)) for token, role in library.show(name).roles.items()}
    values = {}
    for token, given in tokens.items():
        if token in roles and given is not None:
            value = library.value(roles[token], ", ".join(map(str, given)) if isinstance(given, list) else str(given))
            values[parameter_name(token)] = one_or_list(value) if isinstance(value, list) else value
    return values


def show_arguments(job: Job, show: str, tokens: dict[str, Any], settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The show's name here, and the arguments of `play` that are not at their defaults. `settings` are MPF's."""
    library = library_of(job)
    name = library.show(show).name
    sync = settings.get("sync_ms")
    arguments = {
        "times": times_of(settings.get("loops")),
        "speed": speed_of(settings.get("speed")),
        "priority": whole_number("priority", settings.get("priority")),
        "step": whole_number("start_step", settings.get("start_step"), 1),
        "manual": is_true(settings.get("manual_advance")),
        "sync_ms": max(0, round(time_ms(_usual_sync(job) if sync is None else sync))),
    }
    library.is_used = True
    given = {key: value for key, value in arguments.items() if value != DEFAULTS[key]}
    return name, given | token_values(job, [show], tokens)


def _usual_sync(job: Job) -> str:
    settings = job.source.config.sections.get("mpf")
    return str((isinstance(settings, dict) and settings.get("default_show_sync_ms")) or "0")
