"""MPF's `sound_player`."""

from functools import partial

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import import sounds
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.machine.mpf_import.sound_player import cue_key, plain_cue, targets_of
from backbox_host.mpf.modes.carriers._players import Action, carry_each, read_all
from backbox_host.mpf.modes.writer import Writer, literal, only_if

_NO_FILE = "one that is played but has no file still has a track. Put it on the card, and set its ms."
_OF_THE_SOUND = ("volume", "priority", "ducking", "loops")


def _event_of(entry: Entry) -> str:
    return entry.name.partition("{")[0].partition(".")[0].strip()


def prepare(entry: Entry, out: Writer) -> None:
    if any(settings.flag("block") for _, settings in targets_of(entry)):
        out.shared.setdefault("events that block sounds", set()).add(_event_of(entry))


def carry(entry: Entry, out: Writer) -> None:
    carry_each(entry, out, partial(_action, entry, out))


def _action(entry: Entry, out: Writer, sound: str, settings: Entry) -> Action:
    job, key = out.job, cue_key(settings)
    if settings.text("action").lower() in ("load", "unload"):  # the sound board has every sound ready
        read_all(settings)
        return Action([])
    if not key:
        raise UnfitError(f"Backbox only plays and stops a sound, and has no action {shown(settings.text('action'))}.")
    name = sounds.sound_named(job, sound, entry)
    if not {"file", "pool"} & job.draft.sections["sounds"][name].keys():
        job.source.notes.add("changed", "sounds", _NO_FILE)
    sounds.note_the_unheard(settings)
    track = sounds.track_of(job, sound, settings)
    if key == "on" and not sounds.play_with(job, sound, settings):
        _note_other_settings(out, sound, settings)
    for each in (*_OF_THE_SOUND, "block"):
        settings.get(each)
    cue = plain_cue(job, entry, settings)
    if not out.mode and cue and job.draft.sections["sounds"][name].get(key) == cue[1]:
        return Action([])  # the sound's own row has this
    statements = [f"game.stop_sound({literal(name)})"] if key == "until" else _play(out, sound, name, settings)
    delay_ms = out.ms(settings.text("delay"), unit="s") if settings.has("delay") else 0
    if _event_of(entry) in out.shared.get("events that block sounds", ()) and key == "on":
        what = literal(f"sound on {track}")
        if delay_ms:
            statements, delay_ms = [f"mode.after({delay_ms}, lambda: ({', '.join(statements)}))"], 0
        blocking = [f"game.block({what})"] * settings.flag("block")
        statements = only_if(f"not game.is_blocked({what})", statements + blocking)
    return Action(statements, delay_ms)


def _play(out: Writer, sound: str, name: str, settings: Entry) -> list[str]:
    """`mode.sound` plays an effect as `game.sound` does, and stops music with the mode."""
    own = sounds.definition_of(out.job, sound)
    played, stopped = (settings.words(key) or own.words(key) for key in ("events_when_played", "events_when_stopped"))
    statements = [f"mode.sound({literal(name)})", *map(out.post, played)]
    ms = sounds.length_of(out.job, sound)
    if stopped and (not ms or out.job.draft.sections["sounds"][name].get("music")):
        out.skip("events_when_stopped", "a sound board does not say when it has finished, and its length is unknown.")
    elif stopped:
        statements += [f"mode.after({ms}, lambda: {out.post(event)})" for event in stopped]
    return statements


def _note_other_settings(out: Writer, sound: str, settings: Entry) -> None:
    first = sounds.first_played_with(out.job, sound)
    if others := [key for key in _OF_THE_SOUND if settings.has(key) and settings.get(key) != first.get(key)]:
        out.remark(f"{sound} keeps the {', '.join(others)} of its row in [sounds], since a sound has only one.")
