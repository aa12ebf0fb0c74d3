"""Flags a switch that closes again and again, faster than a hand, a bat or a swinging bob can make it.

A spinner may close that fast, so there it counts only turns that are suddenly quicker than the last, and only while no
ball is in play. So it is with rollovers and targets, which a machine file may not have told from a spinner.
A bill acceptor sends a note as many pulses at an even pace, so on a coin switch only an uneven pace counts.
"""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.bus import Bus
    from backbox.devices.switches import Switches

# When a switch is watched.
ALWAYS = const(0)
WHEN_IDLE = const(1)
SPINNER = const(2)
COIN = const(3)

_RAPID_SCANS = const(60)
_RAPID_COIN_SCANS = const(255)
_RAPID_RUN = const(3)  # a worn contact gives fewer in a row
_POINT = const(2000)  # a point is forgiven each second
_SPINNER_POINTS = const(3)
_MOST_POINTS = const(12)


class Chatter:
    @boot_only
    def __init__(self, bus: "Bus", switches: "Switches", watch: "list[int]", is_idle: "Callable[[], bool]") -> None:
        self._bus, self._switches, self._is_idle = bus, switches, is_idle
        self._watch = bytes(watch)
        self._hit_at = words(len(watch))
        self._judged_at = words(len(watch))
        self._debt = words(len(watch))
        self._period = bytearray(len(watch))
        self._run = bytearray(len(watch))

    def hit(self, switch: int) -> None:
        """It has few locals, so that its frame needs no heap."""
        period = (self._switches.changed_at[switch] - self._hit_at[switch]) & CLOCK_MASK
        self._hit_at[switch] = self._switches.changed_at[switch]
        if self._watch[switch] == COIN or (
            (period <= _RAPID_SCANS or self._run[switch]) and (not self._watch[switch] or self._is_idle())
        ):
            self._judge(switch, period)

    def _judge(self, switch: int, period: int) -> None:
        now, watch = self._hit_at[switch], self._watch[switch]
        debt = max(0, self._debt[switch] - ((now - self._judged_at[switch]) & CLOCK_MASK))
        self._judged_at[switch] = now
        if watch == COIN:
            if period <= _RAPID_COIN_SCANS:
                debt += _POINT * (period <= _RAPID_SCANS or 8 * abs(period - self._period[switch]) > period)
                self._period[switch] = period
        elif period > _RAPID_SCANS:
            self._run[switch] = 0
        else:
            self._run[switch] = min(self._run[switch] + 1, _RAPID_RUN)
            if self._run[switch] == _RAPID_RUN:
                if watch != SPINNER:
                    debt += _POINT
                elif 5 * (period + 2) < 4 * self._period[switch]:
                    debt += _SPINNER_POINTS * _POINT
            self._period[switch] = period
        if debt > _MOST_POINTS * _POINT:
            debt = 0
            self._bus.fault("chatter", self._switches.names[switch])
        self._debt[switch] = debt
