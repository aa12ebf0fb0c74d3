"""What chatter is, for the board and for the doctor: more than 14 suspect closures beyond a switch's allowance.

    Switch                          Suspect closures                                  Allowed a second
    rollover, target, ball switch   all                                               2
    kicker                          all, and a rapid one counts twice                 3
    spinner                         a rapid one that is suddenly quicker, as three    1
    coin                            one at an uneven pace, unlike a bill acceptor's   1
    any other                       a rapid one                                       1

A closure is rapid if it is the third or later in a row to come within 30 ms of the one before.
"""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK
from backbox.reflex.kickers import MOST_HITS, SCANS_PER_HIT
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Reporter(Protocol):
        def fault(self, code: str, device: str) -> None: ...

    class Watched(Protocol):
        names: Any
        changed_at: list[int]


# How a switch is watched.
RAPID = const(0)
RAPID_WHEN_IDLE = const(1)  # a motor's or a reel's, whose own pace may be quick
SPINNER = const(2)  # only when idle too, which spares the main loop at each turn in play
COIN = const(3)
KICKER = const(4)
CALM = const(5)

_RAPID_SCANS = const(60)
_RAPID_COIN_SCANS = const(255)
_RAPID_RUN = const(3)  # a worn contact gives fewer in a row
_SECOND = const(2000)  # scans
_EACH = (_SECOND, _SECOND, _SECOND, _SECOND, SCANS_PER_HIT, _SECOND // 2)  # a suspect closure's debt, by watch


class Chatter:
    """A switch's debt is the time that its suspect closures will take to be forgiven."""

    @boot_only
    def __init__(
        self, bus: "Reporter", switches: "Watched", watch: "list[int]", is_idle: "Callable[[], bool]", now: int = 0
    ) -> None:
        self._bus, self._switches, self._is_idle = bus, switches, is_idle
        self._watch = bytes(watch)
        self._hit_at = words(len(watch))
        self._judged_at = words(len(watch))
        self._debt = words(len(watch))
        self._period = bytearray(len(watch))
        self._run = bytearray(len(watch))
        for switch in range(len(watch)):
            self._hit_at[switch] = now

    def hit(self, switch: int) -> None:
        """It has few locals, so that its frame needs no heap."""
        weight = self._watch[switch] == CALM or self._weight(switch)
        if weight:
            at, each = self._switches.changed_at[switch], _EACH[self._watch[switch]]
            debt = self._debt[switch] - ((at - self._judged_at[switch]) & CLOCK_MASK)
            self._judged_at[switch] = at
            self._debt[switch] = debt = weight * each + (debt if debt > 0 else 0)
            if debt > MOST_HITS * each:
                self._debt[switch] = 0
                self._bus.fault("chatter", self._switches.names[switch])

    def _weight(self, switch: int) -> int:
        """How many suspect closures this one counts as."""
        watch, period = self._watch[switch], (self._switches.changed_at[switch] - self._hit_at[switch]) & CLOCK_MASK
        self._hit_at[switch] = self._switches.changed_at[switch]
        if watch < COIN and not ((period <= _RAPID_SCANS or self._run[switch]) and (not watch or self._is_idle())):
            return 0
        last = self._period[switch]
        if period <= _RAPID_COIN_SCANS:
            self._period[switch] = period
        if watch == COIN:
            return period <= _RAPID_SCANS or (period <= _RAPID_COIN_SCANS and 8 * abs(period - last) > period)
        self._run[switch] = min(self._run[switch] + 1, _RAPID_RUN) if period <= _RAPID_SCANS else 0
        if self._run[switch] < _RAPID_RUN:
            return watch == KICKER
        return 3 * (5 * (period + 2) < 4 * last) if watch == SPINNER else 1 + (watch == KICKER)
