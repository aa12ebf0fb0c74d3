"""Flags chattering and dead switches for the service menu.

A switch is dead after a run of balls without a hit that its own past makes very unlikely: 9 balls if it was hit on
nearly every ball, 30 if on half of them, and otherwise 90.
"""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts

_LOOK_MS = const(1000)
_HITS_FORGIVEN = const(2)  # at each look
_CHATTER_HITS = const(14)
_LEAST_HISTORY = const(9)  # balls


class SwitchWatch:
    """`calm` are the switches that a ball cannot hit many times a second. Kickers have their own lock-out."""

    @boot_only
    def __init__(self, parts: "Parts", usage: "list[int]", calm: "list[int]") -> None:
        self._parts = parts
        self._usage = usage  # see SwitchRecords
        self._calm = bytes(calm)
        self._looked_hits = bytearray(len(parts.switches.names))  # the low byte is enough for a second
        self._excess = bytearray(len(parts.switches.names))
        self._ball_hits = words(len(parts.switches.names))
        self._timer = Timer(parts.bus, self._look_for_chatter)
        self._timer.start(_LOOK_MS)
        parts.bus.on("game", "ball_ended", self._look_for_dead)

    def _look_for_chatter(self) -> None:
        self._timer.start(_LOOK_MS)
        hits, looked, excess = self._parts.switches.hits, self._looked_hits, self._excess
        for switch in self._calm:
            if (new := (hits[switch] - looked[switch]) & 0xFF) or excess[switch]:
                excess[switch] = max(0, min(0xFF, excess[switch] + new - _HITS_FORGIVEN))
                looked[switch] = hits[switch] & 0xFF
                if excess[switch] > _CHATTER_HITS:
                    excess[switch] = 0
                    self._parts.bus.fault("chatter", self._parts.switches.names[switch])

    def _look_for_dead(self) -> None:
        switches, usage = self._parts.switches, self._usage
        for switch, on_playfield in enumerate(switches.on_playfield):
            if not on_playfield:
                continue
            at = 3 * switch
            with_hits, balls, run = usage[at], usage[at + 1], usage[at + 2] + 1
            if switches.hits[switch] != self._ball_hits[switch]:
                self._ball_hits[switch] = switches.hits[switch]
                usage[at], usage[at + 1], usage[at + 2] = with_hits + 1, balls + run, 0
                continue
            usage[at + 2] = run
            percent = 100 * with_hits // balls if balls >= _LEAST_HISTORY else 0
            if run >= (9 if percent >= 85 else 30 if percent >= 50 else 90):
                self._parts.bus.fault("dead", switches.names[switch])
