"""Keeps each winding's heat in the journal, so that switching off and on does not cool it.

The journal is kept ahead of the gate's account. The gate says when a coil has used up half of that lead. The lead then
grows, up to 6 K, and it shrinks again while the coil rests: a cut must not make a cold coil look hot. A board has no
clock while it is off, so it takes it that no time has passed. Coils are known by their outputs, since names change.
"""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex import events
from backbox.reflex.gate import COIL_WORDS, HEAT, HEAT_LIMIT, HEAT_MARK
from backbox.reflex.header import CLOCK_MASK, COILS, NOW, UPKEEP_AT
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from backbox.parts import Parts

_UNIT = const(1 << 15)  # 8,192 of them are the gate's HEAT_LIMIT
MOST_DOUBLINGS = const(8)
_WORTH_A_RECORD = const(40)  # half a kelvin
_COILS_A_RECORD = const(12)
_LOOK_MS = const(15_000)  # for coils that have cooled


class KeptHeat:
    @boot_only
    def __init__(
        self, parts: "Parts", outputs: "list[int]", units: "dict[str, int] | None", add: "Callable[[Any], object]"
    ) -> None:
        """With no `units`, nothing is known, and every winding is taken to be at its limit."""
        self._memory = m = parts.reflex.memory
        self._outputs, self._add = bytes(outputs), add
        self._written = [HEAT_LIMIT // _UNIT if units is None else units.get(str(output), 0) for output in outputs]
        self._doublings = bytearray(len(outputs))
        self._timer = Timer(parts.bus, self._cooled)
        self._timer.start(_LOOK_MS)
        parts.reports[events.WARMER] = lambda _: self.write()
        for coil, written in enumerate(self._written):
            row = m[COILS] + coil * COIL_WORDS
            m[row + HEAT] = m[row + HEAT_MARK] = min(written * _UNIT, HEAT_LIMIT)
        if any(self._written):
            m[UPKEEP_AT] = (m[NOW] + 2) & CLOCK_MASK

    def _cooled(self) -> None:
        self._timer.start(_LOOK_MS)
        self.write(2)

    def write(self, halvings: int = 0) -> None:
        """Of each coil that has passed its mark. With `halvings`, the leads of those at rest shrink, or else all go."""
        m, record = self._memory, {}
        for coil, written in enumerate(self._written):
            row = m[COILS] + coil * COIL_WORDS
            is_passed, heat = m[row + HEAT_MARK] == CLOCK_MASK, -(-m[row + HEAT] // _UNIT)
            has_cooled = heat + (2 << self._doublings[coil]) < written
            if not (is_passed or (halvings and has_cooled) or halvings == MOST_DOUBLINGS):
                continue
            doublings = self._doublings[coil] + (2 if is_passed else -halvings)
            self._doublings[coil] = doublings = max(0, min(doublings, MOST_DOUBLINGS))
            units = heat + (2 << doublings)
            if is_passed or written - units > _WORTH_A_RECORD:
                self._written[coil] = record[str(self._outputs[coil])] = units
                m[row + HEAT_MARK] = min((heat + (1 << doublings)) * _UNIT, HEAT_LIMIT)
            if len(record) == _COILS_A_RECORD:
                self._add({"heat": record})
                record = {}
        if record:
            self._add({"heat": record})

    def records(self) -> "Iterator[dict[str, Any]]":
        for output, units in zip(self._outputs, self._written):
            if units:
                yield {"heat": {str(output): units}}
