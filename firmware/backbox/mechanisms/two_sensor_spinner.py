"""A spinner that knows which way it turns."""

from backbox.loading import boot_only
from backbox.mechanisms.spinner import Spinner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.spinner import Row


class TwoSensorSpinner(Spinner):
    """Two sensors, each active for half a turn, the second a quarter turn after the first. Each half turn is a spin.

    The plate is upright when the two agree. Once it has turned back it is only rocking, and scores nothing until it
    has stopped, or has made a whole turn one way, which takes a new hit.
    """

    @boot_only
    def _listen(self, row: "Row") -> None:
        self._pair = row["switch"], row["second_switch"] or 0
        self._travel = 0  # which way the plate last left upright
        self._last_step = 0
        self._rocking = False
        self._unscored = 0  # half turns made while rocking
        for switch in self._pair:
            self._switches.on_edges(switch, self._edge)

    def _edge(self, switch: int) -> None:
        first, second = self._pair
        upright = self._switches.active[first] == self._switches.active[second]
        step = 1 if upright == (switch == second) else -1  # forwards, the second sensor follows the first
        self._moved_at = self._bus.now
        self._idle.start(self._idle_ms)
        if step == -self._last_step:
            self._rocking = self._rocking or self._spun_at is not None
            self._unscored = 0
        self._last_step = step
        if not upright:
            self._travel = step
            return
        went_over, self._travel = self._travel != -step, 0
        if went_over:
            self._unscored += 1
            if not self._rocking or self._unscored == 2:
                self._rocking = False
                self.direction = step
                while self._unscored:
                    self._unscored -= 1
                    self._spin(switch)

    def _stop(self) -> None:
        self._rocking = False
        self._last_step = self._unscored = 0
        super()._stop()
