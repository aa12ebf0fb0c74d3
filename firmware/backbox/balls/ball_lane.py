"""When a plunger launches its ball, and when that is known to have gone. Only a machine with a plunger loads this."""

from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.balls.ball_device import BallDevice
    from backbox.balls.ball_search import BallSearch
    from backbox.parts import Parts

    class Served(Protocol):
        wanted: int
        on_playfield: int
        auto_launch: bool
        trough: BallDevice
        searcher: BallSearch

        @property
        def excess(self) -> int: ...
        def may_be_waiting(self) -> bool: ...


_LAUNCH_SHAKE_SCANS = const(200)
_ROLL_BACK_MS = const(2500)


class Lane:
    @boot_only
    def __init__(self, parts: "Parts", balls: "Served", plunger: "BallDevice", button: "int | None") -> None:
        self._balls, self._plunger = balls, plunger
        self._waits = plunger.manual or button is not None  # for the player
        parts.switches.on(button, True, self._launch)
        if balls.trough.counts_at_entrance:
            parts.switches.on(plunger.counter.switches[0], False, self._opened)

    def _launch(self, _: int) -> None:
        """Between balls too, since the next may be waiting for one that is hidden behind this."""
        balls = self._balls
        if (balls.wanted or balls.on_playfield) and not balls.trough.ejecting:
            self._plunger.eject()

    def should_launch(self) -> bool:
        balls = self._balls
        if balls.wanted:
            return balls.auto_launch or not self._waits
        return bool(balls.on_playfield and (balls.may_be_waiting() or balls.searcher.round))  # it may hide another

    def stranded(self) -> int:
        """The balls in it that nothing can launch."""
        plunger = self._plunger
        return plunger.count if plunger.broken and not plunger.manual and self._balls.excess <= 0 else 0

    def heard(self) -> None:
        """A ball has hit something."""
        if self._plunger.has_left() and self._plunger.scans_since_kick() > _LAUNCH_SHAKE_SCANS:
            self._plunger.confirm(False)

    def _opened(self, _: int) -> None:
        """Holds up a trough that cannot see its balls, since one that rolled back would pass for the next it served."""
        self._plunger.hold.start(max(_ROLL_BACK_MS, self._plunger.eject_ms))
