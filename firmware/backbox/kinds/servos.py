"""A hobby servo. Nothing tells where it is, so it is taken to have arrived after `move_ms`."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.mechanisms.mechanism import BUSY, Mechanism

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.mechanism import MechanismRow
    from backbox.parts import Parts

    class Row(MechanismRow):
        pulses_us: list[int]  # for each position
        move_ms: int


class Servo(Mechanism):
    EVENTS = ("arrived",)
    IS_IN_THE_COIL_TEST = True

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._pulses_us, self._move_ms = row["pulses_us"], row["move_ms"]
        self.pulse_us = 0  # what the board's driver sends; with no signal, a servo goes slack
        self._travel = Timer(parts.bus, self._arrive)

    def move(self, position: str) -> None:
        self._known(position)
        if self._takes_orders():
            self._ask(position)

    def _go(self) -> None:
        self.pulse_us = self._pulses_us[self._positions.index(self._choice())]
        self._travel.start(self._move_ms)

    def _stop(self) -> None:
        self.pulse_us = 0
        self._travel.stop()

    def _test(self, _coil: "int | None") -> str:
        """Each test moves it on by one position, where it stays until the next ball."""
        if not self._arrived:
            return BUSY
        positions = self._positions
        self._trial = positions[(positions.index(self._choice()) + 1) % len(positions)]
        self._follow()
        return ""


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Servo]":
    return [Servo(parts, row) for row in rows]
