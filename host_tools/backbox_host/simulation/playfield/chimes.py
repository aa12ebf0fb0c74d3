"""The coils that are there to be heard: chimes, bells and the knocker."""

import re

from backbox_host.machine.coil_uses import coil_uses
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import simulated_kinds

RINGS_MS = 1000
KNOCK = 0  # in place of a pitch
_HIGHEST_HZ = 1047
_SEMITONES_DOWN = (0, 5, 8, 12, 17, 20, 24)  # a major chord
_SIZES = ({"high", "small", "10"}, {"middle", "mid", "medium", "100"}, {"low", "large", "big", "1000"})


def chimes_of(machine: MachineFile) -> dict[str, int]:
    """Each with a pitch in hertz, which is made up. A coil that no device uses is known by its name."""
    used = {use.coil for use in coil_uses(machine)}
    spare = [coil for coil in machine.coils if coil not in used]
    of_devices = [coil for kind in simulated_kinds().values() for coil in kind.chimes(machine)]
    named = [coil for coil in spare if _words(coil) & {"chime", "chimes", "bell", "gong"}]
    bars = dict.fromkeys([*of_devices, *sorted(named, key=_size)])
    knockers = [coil for coil in spare if "knocker" in _words(coil)]
    if machine.game and machine.game.knocker:
        knockers.append(machine.game.knocker)
    steps = _SEMITONES_DOWN
    pitches = {coil: round(_HIGHEST_HZ / 2 ** (steps[at % len(steps)] / 12)) for at, coil in enumerate(bars)}
    return pitches | dict.fromkeys(knockers, KNOCK)


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]+", name.lower()))


def _size(name: str) -> int:
    return next((size for size, words in enumerate(_SIZES) if words & _words(name)), 1)
