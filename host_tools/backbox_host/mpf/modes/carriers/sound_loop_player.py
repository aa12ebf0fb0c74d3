"""MPF's `sound_loop_player`, whose entries name a track and what to do on it."""

from functools import partial

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import import sounds
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._players import Action, carry_each, helper
from backbox_host.mpf.modes.writer import Writer, literal

_UNKNOWN_MS = 10_000


def carry(entry: Entry, out: Writer) -> None:
    carry_each(entry, out, partial(_action, out))


def _action(out: Writer, track: str, settings: Entry) -> Action:
    action = settings.text("action").lower() or "play"
    if action not in ("play", "stop", "stop_looping"):
        raise UnfitError(f"music has no action {shown(action)}.")
    sounds.note_the_unheard(settings)
    arguments = _arguments(out, settings) if action == "play" else []
    loop = helper(out, f"{track}_music", "backbox.logic.music_loop", f"music_loop(game, {literal(track)})")
    return Action([f"{loop}.{action}({', '.join(arguments)})"])


def _arguments(out: Writer, settings: Entry) -> list[str]:
    wanted = settings.text("sound_loop_set")
    if not (loop_set := out.shared.get("sound_loop_sets", {}).get(wanted.lower())):
        raise UnfitError(f"no config has the sound_loop_set {shown(wanted)}.")
    name = sounds.make_music(out.job, loop_set.text("sound"), loop_set)
    if not (ms := sounds.length_of(out.job, loop_set.text("sound"))):
        text = f"a loop that has no file is taken to last {_UNKNOWN_MS} ms. Put its length in the rules that play it."
        out.job.source.notes.add("changed", "sound_loop_player", text)
    timing = settings.text("timing").lower() or "loop_end"
    if timing not in ("now", "loop_end"):
        out.remark("it starts at once, and not on the next beat or interval.")
    for unused in ("interval", "synchronize", "mode_end_action"):
        settings.get(unused)
    arguments = ["mode", literal(name), str(ms or _UNKNOWN_MS), *["now=True"] * (timing != "loop_end")]
    for when in ("played", "looping", "stopped"):
        events = settings.words(f"events_when_{when}")
        if events in ([], ["use_sound_loop_setting"]):
            events = loop_set.words(f"events_when_{when}")
        if events:
            arguments.append(f"{when}={literal([_own_event(out, event) for event in events])}")
    return arguments


def _own_event(out: Writer, event: str) -> str:
    if not (posting := out.post(event)).startswith("game.post("):
        raise UnfitError(f"music cannot post {shown(event)}, which is a device's event.")
    return event if literal(event) in posting else event.lower()
