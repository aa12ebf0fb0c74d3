"""What a dead switch is, for the board and for the doctor, and the board's watch for one at the end of each ball."""

from backbox.loading import boot_only
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts

_FEWEST_BALLS = const(9)  # three poor games may miss anything
_MOST_BALLS = const(90)
_FINE = const(1000)  # small odds are kept in thousandths


def is_beyond_chance(hit: int, before: int, after: int, odds: int) -> bool:
    """Whether fewer than one in `odds` sound switches, hit on `hit` of `before` balls, is missed by `after` more.

    That is the chance that all of its hits fall among the first balls. Small integers are used, as they need no heap.
    """
    if before > 100:
        hit, before = hit // ((before + 99) // 100), before // ((before + 99) // 100)
    one = 1
    while after and hit and odds >= one:
        if odds < _FINE and one == 1:
            odds, one = odds * _FINE, _FINE
        before, after = before + 1, after - 1
        odds = odds * (before - hit) // before
    return odds < one


def is_dead(hit: int, before: int, after: int) -> bool:
    """The odds grow with its past, from 10,000 to a million, since a long life has more chances of a fluke."""
    return after >= _MOST_BALLS or (
        after >= _FEWEST_BALLS and is_beyond_chance(hit, before, after, 1000 * min(max(before, 10), 1000))
    )


class SwitchWatch:
    @boot_only
    def __init__(self, parts: "Parts", usage: "list[int]") -> None:
        self._parts = parts
        self._usage = usage  # see SwitchRecords
        self._ball_hits = words(len(parts.switches.names))
        parts.bus.on("game", "ball_ended", self._look_for_dead)

    def _look_for_dead(self) -> None:
        switches, usage = self._parts.switches, self._usage
        for switch, on_playfield in enumerate(switches.on_playfield):
            if not on_playfield:
                continue
            at = 3 * switch
            usage[at + 2] += 1
            if switches.hits[switch] != self._ball_hits[switch]:
                self._ball_hits[switch] = switches.hits[switch]
                usage[at], usage[at + 1], usage[at + 2] = usage[at] + 1, usage[at + 1] + usage[at + 2], 0
            elif is_dead(usage[at], usage[at + 1], usage[at + 2]):
                self._parts.bus.fault("dead", switches.names[switch])
