"""Gives a kind to each switch that no device has claimed."""

import re

from backbox_host.machine.keys.switches import guess_kind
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


def settle_kinds(source: Source, draft: Draft) -> None:
    for name, row in draft.sections["switches"].items():
        tags = draft.origins[name].tags
        for kind, pattern in _KINDS_BY_TAG:
            if any(re.fullmatch(pattern, tag) for tag in tags):
                draft.claim(kind, name)
        if "kind" in row:
            continue
        on_playfield = any(tag.endswith("_active") for tag in tags)
        kind = guess_kind(name)
        row["kind"] = "rollover" if on_playfield and kind in ("button", "tilt", "coin", "kicker") else kind
        if kind == "target" and not on_playfield and not re.search("target|standup", name.lower()):
            row["stuck_s"] = 0  # it may be a motor's position switch, which rests closed
        draft.comments[name] += "; kind guessed from the name"
