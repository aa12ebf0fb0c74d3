"""Backbox's names for those of MPF's events that it has too."""

import re
from functools import cache

from backbox_host.machine.mpf_import.draft import Draft

_OF_THE_GAME = {
    "started": "game_start|game_starting|game_started|mode_game_started",
    "player_added": "player_added|player_add_success",
    "ball_started": "ball_starting|ball_started",
    "ball_ended": "ball_will_end|ball_ending|ball_ended",
    "ending": "game_will_end|game_ending",
    "ended": "game_ended",
    "tilt_warning": "tilt_warning",
    "tilt": "tilt",
    "slam": "slam_tilt",
}


@cache
def _of_devices() -> list[tuple[str, str, str]]:
    """MPF's pattern, the section and our event. A switch's come last, since they would match a spinner's too."""
    from backbox_host.machine.registry import find_kinds  # the kinds import this module

    found = [(theirs, key, ours) for key, kind in find_kinds().items() for ours, theirs in kind.MPF_EVENTS.items()]
    return [*found, (r"(.+)_active", "switches", "hit"), (r"(.+)_inactive", "switches", "released")]


def our_event(draft: Draft, event: str) -> str | None:
    """None for one with a condition, a mode's, the config's own, or that of a device that was left out."""
    for ours, pattern in _OF_THE_GAME.items():
        if re.fullmatch(pattern, event):
            return f"game.{ours}"
    for pattern, section, ours in _of_devices():
        if (found := re.fullmatch(pattern, event)) and (name := draft.find(section, found[1])):
            return f"{name}.{ours}"
    return None


def mpf_event(event: str) -> str:
    """One that MPF does not have keeps its name, for a config to post."""
    device, _, what = event.partition(".")
    if device == "game" and what in _OF_THE_GAME:
        theirs = _OF_THE_GAME[what].split("|")
        return f"game_{what}" if f"game_{what}" in theirs else theirs[0]
    for pattern, _, ours in _of_devices():
        if what == ours and device not in ("game", "rules"):
            return pattern.replace("(?:ed)?", "").replace("(.+)", device)
    return what if device == "rules" else f"{device}_{what}"
