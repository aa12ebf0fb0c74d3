"""Says whether a machine fits each chip. It does only if it will work there for life:

docs/reference/memory.md has the rule.
"""

from collections import Counter
from typing import NamedTuple

from backbox_host.board.flashing.chips import CHIPS, PICO, PICO2
from backbox_host.board.flashing.heap import OF_THE_FIRMWARE, estimate_heaps
from backbox_host.board.flashing.setup_depth import MOST_CALLS, deepest_call
from backbox_host.board.link.health import NOT_KEPT
from backbox_host.common.errors import BackboxError
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.model import MachineFile

_NO_LOOKS = "It has no room to read the kickers' switches between samples, so they fire up to 0.4 ms later."


class _Kept(NamedTuple):
    """What a machine that only just fits may do without."""

    wear: bool = True
    looks: bool = True


# Each is tried in turn, with more than it can save on any machine. A Pico takes no looks in any case.
_SAVINGS = {
    PICO.name: [(_Kept(wear=False), 5000)],
    PICO2.name: [(_Kept(looks=False), 25_000), (_Kept(wear=False, looks=False), 30_000)],
}


class Fit:
    def __init__(self, machine: MachineFile) -> None:
        self._machine, self.heaps = machine, estimate_heaps(machine)
        self._kept = dict.fromkeys(CHIPS, _Kept())
        for chip, savings in _SAVINGS.items():
            for kept, most_bytes in savings:
                if -most_bytes < self.heaps[chip].spare_bytes < 0:
                    without = estimate_heaps(machine, *kept)[chip]
                    if without.spare_bytes >= 0:
                        self.heaps[chip], self._kept[chip] = without, kept
        self.keeps_wear = {chip: kept.wear for chip, kept in self._kept.items()}
        self._spare_kb = {chip: heap.spare_bytes // 1000 for chip, heap in self.heaps.items()}
        self._calls, self._caller = deepest_call(machine)
        self.fits = {chip: self._spare_kb[chip] >= 0 and self._calls <= MOST_CALLS[chip] for chip in self.heaps}
        self.fits_some_chip = any(self.fits.values())

    def own_files(self) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The machine's files as they fit a Pico 2, and as they fit a Pico."""
        files = {kept: machine_files(self._machine, *kept) for kept in set(self._kept.values())}
        return files[self._kept[PICO2.name]], files[self._kept[PICO.name]]

    def as_json(self) -> dict[str, object]:
        """A machine that would not start has no memory free."""
        free = {chip: heap.free_bytes if heap.starts else heap.spare_bytes for chip, heap in self.heaps.items()}
        free_kb = {chip: size // 1000 for chip, size in free.items()}
        return {
            "fits": self.fits,
            "heap_spare_kb": self._spare_kb,
            "heap_free_kb": free_kb,
            "keeps_wear": self.keeps_wear,
            "kicks_later": {chip: not kept.looks for chip, kept in self._kept.items()},
        }

    def verdict(self, chip: str) -> str:
        title, spare_kb = CHIPS[chip].title, self._spare_kb[chip]
        if self.fits[chip]:
            fits = f"It fits a {title}, with about {spare_kb} kB of memory to spare at worst."
            kept = self._kept[chip]
            return " ".join([fits, *[_NO_LOOKS] * (not kept.looks), *[NOT_KEPT] * (not kept.wear)])
        if spare_kb >= 0:
            return f"It does not fit a {title}: `setup` nests {self._calls} calls, and that holds {MOST_CALLS[chip]}."
        return f"It does not fit a {title}: at worst it needs about {-spare_kb} kB more memory than that has."

    def verdicts(self) -> list[str]:
        lines = [self.verdict(chip) for chip in reversed(CHIPS)]
        return lines if self.fits_some_chip else [*lines, self._remedy(PICO2.name)]

    def require(self, chip: str) -> None:
        if not self.fits[chip]:
            raise BackboxError(f"The machine was not flashed. {self.verdict(chip)} {self._remedy(chip)}")

    def _remedy(self, chip: str) -> str:
        if self._spare_kb[chip] >= 0:
            return f"Use a loop in place of the calls that lead to `{self._caller}`."
        heap = self.heaps[chip]
        uses = Counter({use: size for use, size in (heap.uses + heap.later).items() if use not in OF_THE_FIRMWARE})
        largest = ", ".join(f"{use} {size // 1000} kB" for use, size in uses.most_common(3))
        if self.fits[PICO2.name]:
            moving = "Use a Pico 2, which it fits: `backbox backup` and `backbox restore` move the saved data."
            return f"{moving} Or make it smaller. Its largest parts: {largest}."
        return f"Make it smaller. Its largest parts: {largest}."
