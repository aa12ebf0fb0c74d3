"""Switches that close more often than a ball or a hand could make them."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from statistics import median

from backbox_host.doctor.finding import Check, Finding
from backbox_host.kinds.spinners import spins
from backbox_host.machines.model import MachineFile

_BURST = (8, 300_000)  # this many closures within this time
_BARRAGE = (30, 5_000_000)  # which only a hand on a button can keep up
_SPINNER_BURSTS = 3
_WORN_SHARE = 0.4  # a worn contact doubles its hits, so a rattling ball can make a burst of a few of them


def _is_coasting(periods_us: Sequence[int]) -> bool:
    steps = [after - before for before, after in pairwise(periods_us)]
    return sum(step > -2000 for step in steps) >= 0.8 * len(steps) and max(periods_us) > 1.1 * min(periods_us)


def _is_ragged(periods_us: Sequence[int]) -> bool:
    """A plate has inertia, so it cannot speed up and slow down from one turn to the next, again and again."""
    jumps = sum(after < 0.8 * before for before, after in pairwise(periods_us))
    return jumps >= 2 and max(periods_us) < 30_000


def _is_a_note(periods_us: Sequence[int]) -> bool:
    """A bill acceptor sends pulses at an even pace, perhaps with a pause after each few."""
    usual = median(periods_us)
    return usual > 30_000 and sum(abs(period - usual) <= usual / 8 for period in periods_us) >= 0.7 * len(periods_us)


class Chatter(Check):
    def __init__(self, machine: MachineFile, kinds_are_guessed: bool, times_are_exact: bool) -> None:
        super().__init__(machine)
        self._guessed, self._exact = kinds_are_guessed, times_are_exact
        self._spinners = {name for name in machine.switches if spins(machine, name)}
        self._recent: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_BARRAGE[0]))
        self.worn: Collection[str] = ()
        self._hits: Counter[str] = Counter()
        self._bursts: Counter[str] = Counter()
        self._first: dict[str, tuple[int, int, int]] = {}  # when, how many closures, and in how long

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        if not active:
            return
        self._hits[switch] += 1
        recent = self._recent[switch]
        recent.append(time_us)
        for count, within_us in (_BURST, _BARRAGE):
            is_fast = len(recent) >= count and time_us - recent[-count] <= within_us
            if is_fast and self._is_false(switch, list(recent)[-count:]):
                self._bursts[switch] += 1
                self._first.setdefault(switch, (recent[-count], count, time_us - recent[-count]))
                recent.clear()

    def _spins(self, switch: str) -> bool:
        return switch in self._spinners

    def _is_false(self, switch: str, times_us: list[int]) -> bool:
        periods_us = [after - before for before, after in pairwise(times_us)]
        if self._spins(switch):
            return self._exact and _is_ragged(periods_us)
        kind = self.machine.switches[switch].kind
        if kind == "coin":
            return not _is_a_note(periods_us)
        if kind in ("button", "eos") and len(times_us) == _BARRAGE[0]:
            return False
        return not (self._guessed and kind in ("target", "rollover") and _is_coasting(periods_us))

    def findings(self, end_us: int) -> Iterator[Finding]:
        for name, (time_us, count, span_us) in self._first.items():
            if name in self.worn and self._bursts[name] * _BURST[0] < _WORN_SHARE * self._hits[name]:
                continue
            if self._bursts[name] >= (_SPINNER_BURSTS if self._spins(name) else 1):
                yield Finding(
                    "chatter",
                    name,
                    time_us,
                    f"{name} chatters: it closes by itself, faster than play can explain.",
                    f"It closed {count} times in {span_us / 1000:,.0f} ms, and {self._hits[name]:,} times in all.",
                    "Widen the gap or slacken the rubber, and look for a loose wire or a cracked solder joint.",
                )
