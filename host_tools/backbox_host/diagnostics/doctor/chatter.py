"""Switches that chatter, as the firmware defines it in `core/chatter.py`.

The doctor has time to watch every switch always, where a board leaves some alone in play.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from backbox.core import chatter
from backbox.reflex.header import CLOCK_MASK, SCAN_US
from backbox.reflex.kickers import MOST_HITS
from backbox_host.diagnostics.doctor.finding import Check, Finding, counted
from backbox_host.machine.model import MachineFile

_SHOWN = 8  # the latest closures, which are the evidence
_HAND_US = 160_000  # a hand can keep up this pace
_WORN_SHARE = 0.4  # a worn contact doubles its hits, so a rattling ball can make a few of them look like chatter


def _is_coasting(periods_us: Sequence[int]) -> bool:
    steps = [after - before for before, after in pairwise(periods_us)]
    return sum(step > -2000 for step in steps) >= 0.8 * len(steps) and max(periods_us) > 1.1 * min(periods_us)


class Chatter(Check):
    """`watch` is the compiled table's column. To the firmware's judge, this stands for the switches and the bus."""

    def __init__(self, machine: MachineFile, watch: list[int], kinds_are_guessed: bool, times_are_exact: bool) -> None:
        super().__init__(machine)
        self._guessed, self._exact = kinds_are_guessed, times_are_exact
        self.names, self.changed_at = list(machine.switches), [0] * len(watch)
        self._numbers = {name: at for at, name in enumerate(self.names)}
        self._watch = dict(zip(self.names, watch, strict=True))
        self._judge = chatter.Chatter(self, self, watch, lambda: True)
        self._recent = {name: deque[int](maxlen=_SHOWN) for name in self.names}
        self.worn: Collection[str] = ()
        self._alarms: Counter[str] = Counter()
        self._first: dict[str, list[int]] = {}  # the closures that led to the first alarm

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        if active:
            self._recent[switch].append(time_us)
            self.changed_at[self._numbers[switch]] = time_us // SCAN_US & CLOCK_MASK
            self._judge.hit(self._numbers[switch])

    def fault(self, code: str, device: str) -> None:
        if not self._is_in_doubt(device):
            self._alarms[device] += 1
            self._first.setdefault(device, list(self._recent[device]))

    def _is_in_doubt(self, switch: str) -> bool:
        """A log's times are too rough for a spinner's turns, and a guessed target may be a spinner or a button."""
        if self._watch[switch] == chatter.SPINNER:
            return not self._exact
        if not self._guessed or self.machine.switches[switch].kind not in ("target", "rollover"):
            return False
        periods_us = [after - before for before, after in pairwise(self._recent[switch])]
        return _is_coasting(periods_us) or sum(periods_us) > _HAND_US * len(periods_us)

    def _is_only_bouncing(self, switch: str) -> bool:
        """A spinner's debounce is so short that each bounce of a worn one is a hit."""
        is_seldom = self._alarms[switch] * MOST_HITS < _WORN_SHARE * self.hits[switch]
        return is_seldom or self._watch[switch] == chatter.SPINNER

    def findings(self, end_us: int) -> Iterator[Finding]:
        for name, times_us in self._first.items():
            if name in self.worn and self._is_only_bouncing(name):
                continue
            yield Finding(
                "chatter",
                name,
                times_us[0],
                f"{name} chatters: it closes by itself, faster than play can explain.",
                f"It closed {len(times_us)} times in {(times_us[-1] - times_us[0]) / 1000:,.0f} ms, and had"
                f" {counted(self.hits[name], 'hit')} in all.",
                "Widen the gap or slacken the rubber, and look for a loose wire or a cracked solder joint.",
            )
