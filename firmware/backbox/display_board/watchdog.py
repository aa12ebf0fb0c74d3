"""Restarts a display board that has hung. A reset lets go of /OE, so the panels are emptied first."""

from machine import WDT, Timer, mem32

from backbox.board import registers
from backbox.display_board.panels import Panels
from backbox.viper import const

_TICK_MS = const(250)
_DARK_TICKS = const(6)
_RESET_MS = const(2000)


def stop_watchdog() -> None:
    mem32[registers.WATCHDOG + registers.ATOMIC_CLEAR] = registers.WATCHDOG_ENABLE


class Watchdog:
    def __init__(self, panels: Panels) -> None:
        self._panels, self._ticks = panels, 0
        self._chip = WDT(timeout=_RESET_MS)
        self._timer = Timer(period=_TICK_MS, callback=self._tick, hard=True)  # type: ignore[call-overload]

    def _tick(self, _: object) -> None:
        self._ticks += 1
        if self._ticks >= _DARK_TICKS:
            self._panels.darken()

    def feed(self) -> None:
        if self._ticks >= _DARK_TICKS:
            raise RuntimeError("the display stalled")
        self._ticks = 0
        self._chip.feed()
