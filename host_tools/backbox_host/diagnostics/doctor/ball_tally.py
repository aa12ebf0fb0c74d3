"""On how many balls each switch was hit."""

from collections import Counter

from backbox_host.machine.model import MachineFile

PLAYFIELD = ("kicker", "rollover", "target", "spinner")


class BallTally:
    """A ball begins with the first playfield hit after a serve, so it needs no game to be followed."""

    def __init__(self, machine: MachineFile) -> None:
        firsts = {row.kind: row.counting_switches[0] for row in machine.ball_devices.values()}
        self._server = firsts.get("plunger") or firsts.get("trough") or firsts.get("outhole")
        self._playfield = {name for name, switch in machine.switches.items() if switch.kind in PLAYFIELD}
        self._served = False
        self.balls = 0
        self.hit: Counter[str] = Counter()
        self.last: Counter[str] = Counter()  # the number of the last ball that hit it

    def hear(self, switch: str) -> None:
        if switch == self._server:
            self._served = True
        elif switch in self._playfield:
            self.balls += self._served
            self._served = False
            self.hit[switch] += self.last[switch] != self.balls
            self.last[switch] = self.balls
