"""A magnet under the playfield. To fling a ball, it lets it roll away a little, and then pulls it back through."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.mechanisms.coil_mechanism import TwoWay
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.coil_mechanism import TwoWayRow
    from backbox.parts import Parts

    class Row(TwoWayRow):
        fling_off_ms: int
        fling_on_ms: int


_ROLLING = const(1)
_PULLING = const(2)


class Magnet(TwoWay):
    """It counts as on until a fling is over."""

    EVENTS = ("grabbed", "released", "flung")
    SEARCH_TURN = 3

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._fling_off_ms, self._fling_on_ms = row["fling_off_ms"], row["fling_on_ms"]
        self._flinging = 0
        self._fling_timer = Timer(parts.bus, self._go_on_flinging)

    @property
    def is_on(self) -> bool:
        return self._is_on()

    def grab(self, ms: "float | None" = None) -> None:
        """In the middle of a fling, it does nothing."""
        if not self._flinging:
            self._turn_on(self._hold_ms if ms is None else ms)

    def release(self) -> None:
        self._ask(None)

    def fling(self) -> None:
        """With no ball grabbed, it does nothing."""
        if self._wish and not self._flinging and self._takes_orders():
            self._limit.stop()
            self._flinging = _ROLLING
            self._fling_timer.start(self._fling_off_ms)
            self._power(False)

    def _go_on_flinging(self) -> None:
        if self._flinging == _ROLLING:
            self._flinging = _PULLING
            self._fling_timer.start(self._fling_on_ms)
            self._power(True)
        elif self._flinging:
            self._said_on = False  # in place of `released`
            self._ask(None)
            self._let_leave()
            self._post("flung")

    def _first_pulse_ms(self) -> "float | None":
        """A fling is at full power for as long as the coil allows."""
        return self._parts.coils.capped_ms(self._coil, self._fling_on_ms) if self._flinging else None

    def _announce(self) -> None:
        if not self._is_on():
            self._flinging = 0
        super()._announce()

    def search(self) -> None:
        """Holding would catch the ball that it is looking for. A pulse shakes one off a magnetised core."""

    def search_coils(self) -> "list[int]":
        return [] if self._is_on() else [self._coil]


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Magnet]":
    return [Magnet(parts, row) for row in rows]
