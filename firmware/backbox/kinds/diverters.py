"""A flap that sends a ball one way or the other. Its coil is held while it is on, or it latches."""

from backbox.loading import boot_only
from backbox.mechanisms.coil_mechanism import LONGEST_MS, TwoWay
from backbox.mechanisms.mechanism import BUSY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.coil_mechanism import TwoWayRow
    from backbox.mechanisms.latch import Latch
    from backbox.parts import Parts

    class Row(TwoWayRow):
        off_coil: int | None


class Diverter(TwoWay):
    """Those that share a coil are one flap, which is on while any of them is. A claim on one rules them all."""

    EVENTS = ("on", "off")
    CATCHES = False

    @boot_only
    def __init__(self, parts: "Parts", row: "Row", sharers: "list[Diverter]") -> None:
        super().__init__(parts, row)
        self._sharers = sharers
        self._latch: Latch | None = sharers[0]._latch if sharers else None
        if row["off_coil"] is not None and not sharers:
            from backbox.mechanisms import latch

            self._latch = latch.Latch(parts, row["off_coil"], self._coil)
            self.tested_coils = self._latch.coils
        sharers.append(self)

    @property
    def is_on(self) -> bool:
        return self._is_on()

    def on(self, ms: "float | None" = None) -> None:
        self._turn_on(ms)

    def off(self) -> None:
        self._ask(None)

    def _claim_changed(self) -> None:
        super()._claim_changed()
        for sharer in self._sharers:
            if sharer is not self:
                sharer._follow()

    def _choice(self) -> str:
        if not self._claimed and any(sharer._claimed == "off" for sharer in self._sharers):
            return "off"
        return super()._choice()

    def _power(self, on: bool) -> None:
        if self._latch:
            self._latch.want(None if self._halted else any(sharer.is_on for sharer in self._sharers))
        else:
            super()._power(on)

    def _is_powered_rightly(self) -> bool:
        return self._latch.is_on == self.is_on if self._latch else super()._is_powered_rightly()

    def _longest_ms(self) -> int:
        return LONGEST_MS if self._latch else super()._longest_ms()

    def _test(self, coil: "int | None") -> str:
        """A latch stays where the test has thrown it, until the next ball."""
        latch = self._latch
        if not latch:
            return super()._test(coil)
        if latch.busy.running:
            return BUSY
        latch.is_on = None
        self._goal, self._trial = None, "on" if coil == self._coil else "off"
        self._follow()
        return ""


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Diverter]":
    by_coil: dict[int, list[Diverter]] = {}
    return [Diverter(parts, row, by_coil.setdefault(row["coil"], [])) for row in rows]
