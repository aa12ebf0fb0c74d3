"""Says whether a machine fits each chip. It does only if it will work there for life:

docs/reference/memory.md has the rule.
"""

from collections import Counter

from backbox_host.board.flashing.chips import CHIPS, PICO, PICO2
from backbox_host.board.flashing.heap import OF_THE_FIRMWARE, estimate_heaps
from backbox_host.board.flashing.setup_depth import MOST_CALLS, deepest_call
from backbox_host.board.link.health import NOT_KEPT
from backbox_host.common.errors import BackboxError
from backbox_host.machine.model import MachineFile

_WEAR_BYTES = 5000  # more than the record of wear takes on any machine


class Fit:
    def __init__(self, machine: MachineFile) -> None:
        self._heaps = estimate_heaps(machine)
        self.keeps_wear = dict.fromkeys(CHIPS, True)
        if -_WEAR_BYTES < self._heaps[PICO.name].spare_bytes < 0:
            without = estimate_heaps(machine, keeps_wear=False)[PICO.name]
            if without.spare_bytes >= 0:
                self._heaps[PICO.name], self.keeps_wear[PICO.name] = without, False
        self._spare_kb = {chip: heap.spare_bytes // 1000 for chip, heap in self._heaps.items()}
        self._calls, self._caller = deepest_call(machine)
        self.fits = {chip: self._spare_kb[chip] >= 0 and self._calls <= MOST_CALLS[chip] for chip in self._heaps}
        self.fits_some_chip = any(self.fits.values())

    def as_json(self) -> dict[str, object]:
        """A machine that would not start has no memory free."""
        free = {chip: heap.free_bytes if heap.starts else heap.spare_bytes for chip, heap in self._heaps.items()}
        free_kb = {chip: size // 1000 for chip, size in free.items()}
        return {
            "fits": self.fits,
            "heap_spare_kb": self._spare_kb,
            "heap_free_kb": free_kb,
            "keeps_wear": self.keeps_wear,
        }

    def verdict(self, chip: str) -> str:
        title, spare_kb = CHIPS[chip].title, self._spare_kb[chip]
        if self.fits[chip]:
            fits = f"It fits a {title}, with about {spare_kb} kB of memory to spare at worst."
            return fits if self.keeps_wear[chip] else f"{fits} {NOT_KEPT}"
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
        heap = self._heaps[chip]
        uses = Counter({use: size for use, size in (heap.uses + heap.later).items() if use not in OF_THE_FIRMWARE})
        largest = ", ".join(f"{use} {size // 1000} kB" for use, size in uses.most_common(3))
        if self.fits[PICO2.name]:
            moving = "Use a Pico 2, which it fits: `backbox backup` and `backbox restore` move the saved data."
            return f"{moving} Or make it smaller. Its largest parts: {largest}."
        return f"Make it smaller. Its largest parts: {largest}."
