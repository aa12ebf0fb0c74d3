"""The balls of one machine, and where each is."""

from support.ball_world.holders import Holder
from support.ball_world.mechanisms import mechanisms_of
from support.ball_world.player import Player
from support.ball_world.playfield import Playfield

# How likely each mishap is at each chance of it. A world has about half of them, so that rare paths are not drowned.
MISHAPS = {
    "weak": 0.2,
    "double": 0.1,
    "several": 0.5,
    "linger": 0.25,
    "bounce": 0.2,
    "shake": 0.3,
    "phantom": 0.15,
    "miss": 0.1,
    "slow": 0.25,
    "shove": 0.08,
}


class Ball:
    def __init__(self, number):
        self._number = number
        self.place = self.heading = None
        self.loose = False
        self.seen = False  # it has made a clear hit since it was last in the lane
        self.steps = self.spare_ms = 0

    def __str__(self):
        return f"ball {'ABCDEFGHIJKLM'[self._number]}"


class World:
    def __init__(self, machine, wiring, referee, rng, pulse_us, holds=(), has_defect=False):
        self.wiring, self.referee, self.rng, self.has_defect = wiring, referee, rng, has_defect
        self.mishaps = {name: chance for name, chance in MISHAPS.items() if rng.random() < 0.55}
        self.stirred_at = 0
        self.empty_serves = 0  # in this turn
        self.technician = None  # whoever makes the world sets this
        self.mechanisms = mechanisms_of(self, machine, pulse_us)
        self._connect(machine)
        self.ball_switches = [
            switch
            for holder in self.holders
            for switch in (
                *holder.store.switches,
                *map(holder.key, ("jam_switch", "entrance_switch", "confirm_switch")),
            )
            if switch
        ]
        for motor in getattr(machine, "motors", {}).values():
            self.ball_switches += dict(motor.positions).values()
        self.balls = [Ball(number) for number in range(machine.game.balls or self.trough.store.capacity)]
        for ball in self.balls:
            ball.place = self.trough if self.trough.room else self.drain
            ball.place.store.put(ball)
        self.playfield = Playfield(self, machine, holds)
        self.player = Player(self, machine, min(machine.game.max_players, rng.choice((1, 1, 1, 2, 2, 3, 4))))

    def _connect(self, machine):
        named = {name: Holder(self, name, row) for name, row in machine.ball_devices.items()}
        by_kind = {holder.kind: holder for holder in named.values()}
        self.trough = by_kind.get("trough") or by_kind["outhole"]
        self.drain = by_kind.get("outhole", self.trough)
        self.lane = by_kind.get("plunger") or Holder(self, "the lane")
        self.holders = list(named.values())
        self.drain.target = self.trough
        self.trough.target = self.lane
        for holder in self.holders:
            if holder.key("to") in named:
                holder.target = named[holder.key("to")]
                holder.target.is_open &= self.rng.random() < 0.5

    def chance(self, mishap):
        return mishap in self.mishaps and self.rng.random() < self.mishaps[mishap]

    def stir(self):
        self.stirred_at = self.wiring.now

    def move(self, ball, place, heading=None):
        self.wiring.note("world", f"{ball} enters {place}" if place else f"{ball} leaves {ball.place}")
        if ball.place is self.lane:
            self.player.lane_emptied()
        if place is self.lane:
            ball.seen = False
        ball.place, ball.heading, ball.loose = place, heading, False
        self.stir()

    def out_of_home(self):
        return [ball for ball in self.balls if not ((at := ball.place or ball.heading) and at.is_home)]

    def in_play(self):
        """Those that are out of home, less those that the rules have locked."""
        balls = self.out_of_home()
        for holder in self.holders:
            for ball in [ball for ball in balls if ball.place is holder][: self.referee.locked(holder)]:
                balls.remove(ball)
        return balls

    def is_still(self):
        return all(ball.loose or (ball.place and ball.place.store.still) for ball in self.balls)

    def flicker(self, switch, ms):
        self.stir()
        self.wiring.tap(switch, ms)
        self.wiring.after(ms, self.stir)

    def _free_switches(self):
        return [(holder, at) for holder in self.holders for at in range(holder.count, len(holder.store.switches))]

    def phantom(self):
        """While a ball is loose, one outlasts the settling only where that could not be the end of the ball."""
        if not (free := self._free_switches()):
            return
        holder, at = self.rng.choice(free)
        ms = self.rng.uniform(10, 150 if holder is self.lane else holder.settle_ms * 0.7)
        above_a_gap = holder.kind == "trough" and at >= holder.count + len(self.balls) - self.trough.count
        just_kicks = holder.kind == "saucer" and not holder.target and holder.name not in self.referee.ruled
        if (above_a_gap or just_kicks) and self.rng.random() < 0.5:
            ms = self.rng.uniform(600, 1400)
        self._haunt(holder, at, ms)

    def long_phantom(self):
        """Anywhere, when every ball is in plain sight."""
        in_sight = all(ball.place and ball.place.row and ball.place.room >= 0 for ball in self.balls)
        if in_sight and self.is_still() and (free := self._free_switches()):
            self._haunt(*self.rng.choice(free), self.rng.uniform(600, 2000))

    def _haunt(self, holder, at, ms):
        self.wiring.note("world", f"a phantom closes {holder.store.switches[at]} for {ms:.0f} ms")
        self.flicker(holder.store.switches[at], ms)
