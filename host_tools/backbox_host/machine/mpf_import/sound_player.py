"""Reads which of MPF's events start and stop each sound."""

from dataclasses import dataclass

from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.events import our_event
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import some_of


@dataclass
class Cues:
    on: str | None = None
    until: str | None = None
    settings: Entry | None = None  # those that it is started with, which win over the sound's own


def read_cues(job: Job, sounds: list[Entry]) -> dict[Entry, Cues]:
    by_name, cues = {sound.name.lower(): sound for sound in sounds}, {sound: Cues() for sound in sounds}
    strangers = []
    for entry in job.source.devices("sound_player"):
        if not (event := our_event(job.draft, entry.name)):
            entry.dropped = True
            strangers.append(entry)
            continue
        for name in list(entry.value) if isinstance(entry.value, dict) else words(entry.value):
            settings = entry.part(name.lower())
            if sound := by_name.get(name.lower()):
                _add(cues[sound], event, settings)
            else:
                settings.note("left_out", f"{name} is not among the imported sounds. A pool is not imported.")
    if strangers:
        events = some_of([entry.name for entry in strangers])
        text = f"Backbox lacks these events: {events}. Have the rules call game.sound in their place."
        job.source.notes.add("left_out", "sound_player", text, strangers[0].place)
    return cues


def _add(cues: Cues, event: str, settings: Entry) -> None:
    action = settings.text("action").lower() or "play"
    if action not in ("play", "replace", "stop", "stop_looping"):
        settings.note("left_out", f"Backbox only plays and stops a sound, and has no action {action}.")
    elif event in (cues.on, cues.until):
        settings.note("left_out", f"it is {event} too, which starts or stops the sound already.")
    elif action.startswith("stop") and not cues.until:
        cues.until = event
    elif not action.startswith("stop") and not cues.on:
        cues.on, cues.settings = event, settings
    else:
        call = "game.stop_sound" if action.startswith("stop") else "game.sound"
        settings.note("left_out", f"a sound has one `on` and one `until`. Have the rules call {call} at {event}.")
