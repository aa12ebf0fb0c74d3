"""The keys of a switch, and the defaults that its kind picks."""

import re
from dataclasses import field
from typing import NamedTuple

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import INPUT, POINTS, Port, choice, flag, number, text, whole


class SwitchKind(NamedTuple):
    close_ms: float
    open_ms: float
    stuck_s: int  # active for longer than this is a fault; 0 if a ball or a hand may rest on it


# Two samples close a switch: a closure of 1 ms always counts, and one of 0.5 ms or less never does.
KINDS = {
    "button": SwitchKind(1, 4, 0),
    "eos": SwitchKind(1, 4, 0),
    "kicker": SwitchKind(1, 7, 5),
    "spinner": SwitchKind(1, 1.5, 0),
    "rollover": SwitchKind(1, 7, 20),
    "target": SwitchKind(1, 7, 20),
    "ball": SwitchKind(1, 7, 0),
    "tilt": SwitchKind(1, 7, 20),
    "coin": SwitchKind(1, 20, 20),
}

COIN_DOOR = r"(coin|front|cabinet|service)_?door|^(sw?_)?door(_?(open|closed?))?$|interlock"

# The first match wins.
_KINDS_BY_NAME = (
    ("spinner", r"spin"),
    ("eos", r"(^|[^a-z])eos|end_of_stroke"),
    ("button", r"flip|button|start|launch|service|enter$"),
    ("tilt", r"tilt|plumb|slam"),
    ("coin", r"coin(?!_?door)|(bill|note)_?(acceptor|validator)|^(s_)?bill$"),
    ("button", COIN_DOOR),
    ("kicker", r"sling|bumper|(^|[^a-z])(pop|jet)s?([^a-z]|$)"),
    ("ball", r"trough|outhole|drain|saucer|scoop|lock|vuk|popper|eject|plunger|shooter|hole|door|drop"),
    ("rollover", r"lane|rollover|orbit|loop|ramp"),
)


def guess_kind(name: str) -> str:
    if "trough" in name.lower():
        return "ball"
    return next((kind for kind, pattern in _KINDS_BY_NAME if re.search(pattern, name.lower())), "target")


@record
class Switch:
    input: Port = field(metadata=INPUT)
    kind: str = field(default="target", metadata=choice(*KINDS))
    normally_closed: bool = field(default=False, metadata=flag())
    close_ms: float | None = field(default=None, metadata=number(0.5, 1000))
    open_ms: float | None = field(default=None, metadata=number(0.5, 1000))
    stuck_s: int | None = field(default=None, metadata=whole(0, 250))
    points: int = field(default=0, metadata=POINTS)
    wire: str = field(default="", metadata=text())
