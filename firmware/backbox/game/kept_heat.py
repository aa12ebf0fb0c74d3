"""Keeps each winding's heat in the journal, so that switching off and on does not cool it.

The journal is kept ahead of the gate's account, in steps of 3 K: the gate says when a coil has come within a step of
what is written. A board has no clock while it is off, so it takes it that no time has passed.
"""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.gate import COIL_WORDS, HEAT, HEAT_MARK
from backbox.reflex.header import CLOCK_MASK, COILS, NOW, UPKEEP_AT
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from backbox.devices.parts import Parts

_STEP = const(1 << 23)  # 32 of them are the gate's HEAT_LIMIT
_COLD = const(_STEP >> 3)
_COILS_A_RECORD = const(6)
_LOOK_MS = const(120_000)  # for coils that have cooled


class KeptHeat:
    @boot_only
    def __init__(
        self, parts: "Parts", steps: "dict[str, int] | None", add: "Callable[[dict[str, Any]], object]"
    ) -> None:
        """With no `steps`, nothing is known, and every winding is taken to be at its limit."""
        self._parts, self._add = parts, add
        self._written = bytearray(len(parts.coils.names))
        self._timer = Timer(parts.bus, self._cooled)
        self._timer.start(_LOOK_MS)
        m = parts.reflex.memory
        for coil in range(len(self._written)):
            row = m[COILS] + coil * COIL_WORDS
            if steps != {}:
                self._written[coil] = min(32, 32 if steps is None else steps.get(parts.coils.names[coil], 0))
            m[row + HEAT], m[row + HEAT_MARK] = self._written[coil] * _STEP, 0
        if any(self._written):
            m[UPKEEP_AT] = (m[NOW] + 2) & CLOCK_MASK

    def _cooled(self) -> None:
        self._timer.start(_LOOK_MS)
        self.write(True)

    def write(self, cooled_too: bool = False) -> None:
        m, record = self._parts.reflex.memory, {}
        for coil, written in enumerate(self._written):
            row = m[COILS] + coil * COIL_WORDS
            steps = min(m[row + HEAT] // _STEP, 64) + 2
            if m[row + HEAT_MARK] != CLOCK_MASK:  # the gate has not passed it
                steps = steps if m[row + HEAT] > _COLD else 0
                if not (cooled_too and steps + 1 < written):
                    continue
            if steps != written:
                record[self._parts.coils.names[coil]] = steps
            self._written[coil], m[row + HEAT_MARK] = steps, max(0, steps - 1) * _STEP
            if len(record) == _COILS_A_RECORD:
                self._add({"heat": record})
                record = {}
        if record:
            self._add({"heat": record})

    def records(self) -> "Iterator[dict[str, Any]]":
        for coil, steps in enumerate(self._written):
            if steps:
                yield {"heat": {self._parts.coils.names[coil]: steps}}
