"""Gives a kind to each switch that no device has claimed."""

import re

from backbox_host.machines.inferred import guess_kind
from backbox_host.mpf.draft import Draft
from backbox_host.mpf.entries import Source

_KINDS_BY_TAG = (
    ("tilt", r"tilt|tilt_warning"),
    ("button", r"start|player|launch|slam_tilt|(left|right)_flipper|service_\w+"),
    ("coin", r"coin"),
    ("kicker", r"sling(shot)?|jet|pop|bumper"),
    ("rollover", r"(in|out)?lane|rollover"),
    ("target", r"target|standup"),
)


def settle_kinds(source: Source, draft: Draft) -> None:
    for entry in source.devices("flippers"):
        draft.claim("button", draft.find("switches", entry.text("activation_switch")))
        draft.claim("eos", draft.find("switches", entry.text("eos_switch")))
    for entry in source.devices("ball_devices"):
        draft.claim("rollover", draft.find("switches", entry.text("confirm_eject_switch")))
    slots = source.settings("credits").get("switches")
    for slot in slots if isinstance(slots, list) else ():
        if isinstance(slot, dict) and isinstance(slot.get("switch"), str):
            draft.claim("coin", draft.find("switches", slot["switch"]))
    if slots:
        source.settings("credits").note("left_out", "the values of coins: each gives one credit.")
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
