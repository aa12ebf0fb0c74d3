"""With no table: toys, such as a captive ball's see-saw, that rest on one of two switches."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import switches_read
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.shots import playfield_switches

_OPPOSITES = {"left": "right", "down": "up", "closed": "open", "bottom": "top", "back": "front", "home": "away"}
_SWING_MS = (100, 300)


def find_see_saws(machine: MachineFile) -> list[tuple[str, str]]:
    """Pairs of switches that are named as opposites, may rest closed, and are read by the rules."""
    may_rest = [name for name in playfield_switches(machine) if machine.switches[name].stuck_s == 0]
    read = switches_read(machine) if may_rest else []
    free = {tuple(re.split("[_-]", name.lower())): name for name in may_rest if name in read}
    pairs = []
    for words in list(free):
        for at, word in enumerate(words):
            other = (*words[:at], _OPPOSITES.get(word, "_"), *words[at + 1 :])
            if words in free and other in free:
                pairs.append((free.pop(words), free.pop(other)))
    return pairs


class SeeSaws:
    """Each begins on its first switch. A shot at either lifts it, and it comes down on one of the two."""

    def __init__(self, stage: Stage, pairs: Sequence[tuple[str, str]]) -> None:
        self._stage = stage
        self._pairs = {switch: pair for pair in pairs for switch in pair}
        for first, _ in pairs:
            stage.set_switch(first, True)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        if not (pair := self._pairs.get(switch)):
            return False
        stage = self._stage
        if resting_on := next((each for each in pair if each in stage.active), None):
            stage.set_switch(resting_on, False)
            stage.later(stage.random.uniform(*_SWING_MS), partial(stage.set_switch, stage.random.choice(pair), True))
        roll_on()
        return True
