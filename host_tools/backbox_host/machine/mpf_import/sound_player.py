"""Reads MPF's sound_player: which sounds each event starts and stops."""

from collections.abc import Iterator

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.events import our_event
from backbox_host.machine.mpf_import.job import Job

_CUES = {"play": "on", "replace": "on", "stop": "until", "stop_looping": "until"}
_NEEDS_THE_RULES = ("delay", "block", "events_when_played", "events_when_stopped")


def targets_of(entry: Entry) -> list[tuple[str, Entry]]:
    """What an entry of one of MPF's players names, each with its settings. A name may have a condition."""
    value = entry.value
    if isinstance(value, str):
        value = [value] if "{" in value else value.split(",")
    names = [name.strip() for name in value or () if isinstance(name, str)]
    return [(name, entry.part(name.lower())) for name in names if name not in ("", "_overwrite")]


def cue_key(settings: Entry) -> str | None:
    """`on` or `until`, for an action that starts or stops a sound."""
    return _CUES.get(settings.text("action").lower() or "play")


def plain_cue(job: Job, entry: Entry, settings: Entry) -> tuple[str, str] | None:
    """The key and the event, if a sound's own row could say this."""
    key, event = cue_key(settings), our_event(job.draft, entry.name)
    return (key, event) if key and event and not any(map(settings.has, _NEEDS_THE_RULES)) else None


def plain_cues(job: Job) -> Iterator[tuple[str, str, str, Entry]]:
    """Each with its sound's name before it, and its settings after. The rules carry whatever the rows do not."""
    for entry in job.source.devices("sound_player"):
        for sound, settings in targets_of(entry):
            if cue := plain_cue(job, entry, settings):
                yield sound, *cue, settings
