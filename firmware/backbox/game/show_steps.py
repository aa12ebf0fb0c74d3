"""Compiles a show's steps to the words that `core/shows.py` plays.

The host does this for the shows that it can see. A board loads this module only for any other.
"""

from array import array

from backbox.core.lights import checked_colour
from backbox.core.shows import HEAD_WORDS
from backbox.game.player import whole
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.lights import Lights

    Step = tuple[int, dict[int, int], int]  # its ms, the colours by light, and the ms of its fade

LONGEST_FADE_MS = const(600_000)  # so that working out a level needs no long integer


def from_rules(lights: "Lights", steps: "Any", colour_of: "Callable[[Any], int]") -> bytes:
    """Each step is (ms, {name: colour}) or (ms, {name: colour}, fade_ms)."""
    if isinstance(steps, str):
        raise ValueError("there is no show %r" % steps)
    indexed = []
    for step in steps:
        if len(step) not in (2, 3):
            raise ValueError("a step is (ms, {light: colour}), or (ms, {light: colour}, fade_ms)")
        for name in step[1]:
            if not isinstance(name, str) or name not in lights.names:
                raise ValueError("there is no light %r" % (name,))
        named = [(lights.members(lights.names.index(name)), name) for name in step[1]]
        named.sort(key=lambda row: (-len(row[0]), row[1]))  # a light's own colour wins over its group's
        colours = {light: colour_of(step[1][name]) for members, name in named for light in members}
        indexed.append((whole(step[0]), colours, whole(step[2]) if len(step) > 2 else 0))
    return encode(lights.span, indexed)


def encode(span_of: "Callable[[int], int]", steps: "list[Step]") -> bytes:
    """A light starts each round dark. Where the lights of one show overlap, the shorter lies on top."""
    if not steps or min(step[0] for step in steps) < 1:
        raise ValueError("a show needs steps, each of 1 ms or more")
    spans = {light: span_of(light) for step in steps for light in step[1]}
    order = sorted(spans, key=lambda light: ((spans[light] & 0xFFFF) - (spans[light] >> 16), light))
    slots = {light: slot for slot, light in enumerate(order)}
    words = array("I", (0, len(order), HEAD_WORDS + 2 * len(order)))  # no step is longer than the first
    for light in order:
        words.append(spans[light])
        words.append(0)
    lit: dict[int, int] = {}
    scans = 0
    for ms, colours, fade_ms in steps:
        if not 0 <= fade_ms <= min(ms, LONGEST_FADE_MS):
            raise ValueError("this step's fade can last 0 to %d ms, not %d" % (min(ms, LONGEST_FADE_MS), fade_ms))
        changed = sorted(light for light in colours if colours[light] != lit[light]) if scans else order
        scans = min(scans + ms * SCANS_PER_MS, CLOCK_MASK)
        words.extend(array("I", (scans, fade_ms * SCANS_PER_MS, HEAD_WORDS + 2 * len(changed))))
        for light in changed:
            words.append(slots[light] >> 5 << 24 | lit.get(light, 0))
            lit[light] = checked_colour(colours.get(light, 0))
            words.append((slots[light] & 31) << 24 | lit[light])
    words[0] = scans
    return bytes(words)
