"""Gives a kind to each switch that no device has claimed."""

import re

from backbox_host.machine.keys.switches import COIN_DOOR, guess_kind
from backbox_host.machine.mpf_import.draft import Draft
from backbox_host.machine.mpf_import.entries import Source

_KINDS_BY_TAG = (
    ("tilt", r"tilt|tilt_warning"),
    ("button", r"start|player|launch|slam_tilt|(left|right)_flipper|service_\w+"),
    ("coin", r"coin"),
    ("kicker", r"sling(shot)?|jet|pop|bumper"),
    ("rollover", r"(in|out)?lane|rollover"),
    ("target", r"target|standup"),
)


def _is_unused_door(draft: Draft, name: str) -> bool:
    """A name does not tell which way round a door's switch works, and a wrong guess would keep every coil off."""
    tags = draft.origins[name].tags
    is_named_so = re.search(f"(?:{COIN_DOOR})(_?(open|closed?|switch))?$", name.lower())
    return "door_switch" not in draft.game and bool("service_door_closed" in tags or (is_named_so and not tags))


def settle_kinds(source: Source, draft: Draft) -> None:
    for name, row in draft.sections["switches"].items():
        tags = draft.origins[name].tags
        for kind, pattern in _KINDS_BY_TAG:
            if any(re.fullmatch(pattern, tag) for tag in tags):
                draft.claim(kind, name)
        if _is_unused_door(draft, name):
            what = "the coils stay on while the door is open. To stop them, make it the game's door_switch"
            draft.origins[name].note("changed", f"{what}, with normally_closed set so that it is active then.")
        if "kind" in row:
            continue
        on_playfield = any(tag.endswith("_active") for tag in tags)
        kind = guess_kind(name)
        row["kind"] = "rollover" if on_playfield and kind in ("button", "tilt", "coin", "kicker") else kind
        if kind == "target" and not on_playfield and not re.search("target|standup", name.lower()):
            row["stuck_s"] = 0  # it may be a motor's position switch, which rests closed
        draft.comments[name] += "; kind guessed from the name"
