"""The people at the machine: they start a game, plunge when they please, and shove."""

_PATIENCE_MS = 400_000


class Player:
    def __init__(self, world, machine, players):
        self.world, self.wiring, self.rng = world, world.wiring, world.rng
        self.players = players
        self.shoved_at = self._swings_until = -1e9
        self._game = machine.game
        self._bobs = [name for name, row in machine.switches.items() if row.kind == "tilt"]
        self._bobs = [name for name in self._bobs if name != machine.game.slam_switch]
        self._slots = [name for name, row in machine.switches.items() if row.kind == "coin"]
        self.busy_until = self._plans = self._presses = 0
        self._due = None
        if world.chance("phantom"):
            self.wiring.after(1000, world.long_phantom)
        for coin in range(players * machine.game.coins_per_credit if self._slots else 0):
            self.wiring.after(1000 + 500 * coin, self.wiring.tap, self._slots[0], 50)
        self.wiring.after(6000, self._start)
        self.wiring.after(_PATIENCE_MS, self._look_in)

    def _look_in(self):
        """Sooner or later someone tries the start button of a machine that has gone quiet with no ball to plunge."""
        world = self.world
        idle_ms = self.wiring.now - max(world.stirred_at, world.playfield.hit_at)
        if idle_ms >= _PATIENCE_MS and world.referee.in_ball and not world.lane.count:
            self.wiring.note("world", "someone tries the start button")
            self.wiring.tap(self._game.start_button, 40)
        self.wiring.after(60_000, self._look_in)

    def _start(self):
        """A machine that misses a ball may want a second press."""
        referee = self.world.referee
        if self.world.technician.is_busy:
            self.wiring.after(1000, self._start)
            return
        self._presses += 1
        if referee.began:
            return
        if self._presses > 4:
            referee.never_began()
            return
        for press in range(self.players):
            self.wiring.after(200 * press, self.wiring.tap, self._game.start_button, 40)
        self.wiring.after(60_000, self._start)

    def sees_a_ball(self, lane):
        world, rng = self.world, self.rng
        ms = rng.choice((250, 400, 1000, 2000, 4500))
        if (lane.row or len(world.in_play()) == 1) and world.chance("slow"):
            ms = rng.choice((45_000, 45_000, 70_000, 330_000))
            self.busy_until = self.wiring.now + ms
            self.wiring.note("world", f"the player will wait {ms // 1000} s")
            if world.chance("phantom") or world.chance("phantom"):
                self.wiring.after(8000, world.long_phantom)
        if self._due is None or self.wiring.now + ms < self._due:
            self._plan(lane, ms)

    def _plan(self, lane, ms):
        self._plans += 1
        self._due = self.wiring.now + ms
        self.wiring.after(ms, self._plunge, lane, self._plans)

    def lane_emptied(self):
        self._plans += 1
        self._due = None

    def _plunge(self, lane, plans):
        if plans != self._plans:
            return
        self._due = None
        if not lane.count:
            return
        if not self.world.referee.began:  # the ball was left there, and is played when the game starts
            self._plan(lane, 3000)
            return
        by_hand, button = not lane.row or lane.row.manual, lane.coil and self._game.launch_button
        if button and not (by_hand and self.rng.random() < 0.5):
            self.wiring.tap(button, 60)
        elif by_hand:
            self.wiring.note("world", "the player plunges")
            lane.kick()
        if lane.count and (by_hand or button):
            self._plan(lane, self.rng.randint(2000, 4000))

    def shove(self):
        wiring, rng = self.wiring, self.rng
        if not self._bobs or wiring.now < self._swings_until or not self.world.referee.in_ball:
            return
        period, swings = rng.randint(250, 600), rng.choice((1, 2, 5, 9))
        self.shoved_at, self._swings_until = wiring.now, wiring.now + period * swings
        wiring.note("world", f"the player shoves, and the bob swings {swings} times")
        for swing in range(swings):
            wiring.after(swing * period, wiring.tap, self._bobs[0], 30)
