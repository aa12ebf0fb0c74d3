"""Counts the balls in a trough, where they queue from the eject end. A gap that lasts there shows a bad switch."""

from backbox.balls.ball_count import BRUSH_SCANS, BallCount
from backbox.reflex.header import scans_between
from backbox.viper import const

_CALM_MS = const(4000)  # no ball lingers on its way for this long
_LINGERING_SCANS = const(4000)
_MOVE_UP_SCANS = const(2000)  # after a kick, for the queue to close up


class QueueCount(BallCount):
    """A ball comes in over the last switch. One that closes it, and then goes no further, was a phantom."""

    _passing = False  # the last switch has closed for a ball that is not counted yet
    _has_passed = False  # and one has gone on to the next switch
    _still: "int | None" = -1  # the one switch that stayed closed while the queue moved up over it

    def _moved(self, switch: int) -> None:
        switches, active = self.switches, self._parts.switches.active[switch]
        if switch == self._still:
            self._still = None  # it works, so in this trough the balls can move up without a switch opening
        if switch == switches[-1] and active:
            self._passing, self._has_passed = True, self._has_passed and self.touched
            self._touch()
        elif self._passing and len(switches) > 1 and switch == switches[-1]:
            self.touched = self.touched and self._has_passed
            self.entered = max(0, self.entered - (not self._holds(switches[-2])))
        elif self._passing and active and switch in switches[-2:-1]:
            since = scans_between(self._parts.switches.changed_at[switches[-1]], self._parts.bus.now)
            self._passing = False
            if since < BRUSH_SCANS or self._holds(switches[-1]):
                self.touched = self._has_passed = True
                self.entered += 1
        self._unsettled.start(_CALM_MS)

    def counted(self) -> None:
        self._passing = self._passing and self.is_rolling()
        self.entered *= self.is_rolling() or self.is_jammed()

    def seen(self) -> int:
        count = unseen = 0
        for switch in self.switches:
            if self._holds(switch):
                count, unseen = count + unseen + 1, 0
            elif switch in self.blamed:
                unseen += 1  # there is a ball on it if there is one behind it
        return count + self._holds(self._jam)

    def first_free(self) -> "list[int]":
        """The hidden ball may also have lain on the last switch, and been served since."""
        free = super().first_free()
        for switch in (self.switches[-1], self._jam):
            if not (switch is None or switch in free or self._holds(switch)):
                free.append(switch)
        return free

    def is_stuck(self) -> bool:
        if is_stuck := self.holding()[-1:] == [self._still]:
            self.fault("stuck_closed", self._parts.switches.names[self._still or 0], [])
        return is_stuck

    def is_rolling(self) -> bool:
        """Whether a ball has yet to join the queue. One that never does was a phantom."""
        if not self._unsettled.running or self._holds(self._jam):
            return False
        return any(map(self._holds, self.switches[self.seen() :]))

    def has_taken_one_in(self) -> bool:
        way = self.switches[max(0, self.seen() - 1) :]
        return self.entered > 0 and len(self.switches) > 1 and all(map(self._moved_then, way))

    def _moved_then(self, switch: int) -> bool:
        """Since shortly before the last eject."""
        return scans_between(self.first_kicked_at, self._parts.switches.changed_at[switch]) > -_LINGERING_SCANS

    def check(self, just_ejected: bool, held: int, in_sight: bool = False) -> bool:
        if self._holds(self._jam):
            if just_ejected and not self.moved_since(self._jam or 0):
                self.blame("stuck_closed", self._jam or 0)
            return False
        switches = self.switches
        top = max([0] + [at + 1 for at in range(len(switches)) if self._holds(switches[at])])
        fell_back = scans_between(self.kicked_at, self._parts.switches.changed_at[switches[0]]) > BRUSH_SCANS
        fell_back = fell_back and self._holds(switches[0])
        moved_up = scans_between(self.kicked_at, self._parts.switches.changed_at[switches[top - 1]]) < _MOVE_UP_SCANS
        still = [switch for switch in self.holding() if not self.moved_since(switch)]
        if just_ejected and len(still) == 1 and self._still is not None:
            self._still = still[0]
        elif not just_ejected and any(map(self.moved_lately, switches[top : top + 1])):
            self.is_stuck()  # a ball has rolled on to it
        if just_ejected and top > held and not fell_back and not self._moved_then(switches[top - 1]):
            self.blame("stuck_closed", switches[top - 1])  # a ball has gone, and this one never noticed
        elif just_ejected and held < top < len(switches) and not (fell_back or self._moved_then(switches[top])):
            if moved_up and not in_sight:
                self.blame("dead", switches[top])  # a ball rolled down from there unseen
        elif just_ejected and top < min(held, len(switches)):
            if self.moved_since(switches[top]):
                return True  # one kick moved several
            self.blame("dead", switches[top])  # a ball rolled down to there unseen
        elif not self._unsettled.running:
            for switch in switches[:top]:
                if not self._holds(switch):
                    self.blame("dead", switch, [switches[top - 1]])
        return False
