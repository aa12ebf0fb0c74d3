"""How balls lie in a device, and what its switches make of them. `balls` runs from the eject end."""

_ROLL_MS = 110  # the most that a ball takes from one switch to the next


class Row:
    """A switch for each ball. Balls come in at the far end and roll down, and those with no room wait there unseen."""

    def __init__(self, world, switches, lingers):
        self.wiring, self.rng, self.world = world.wiring, world.rng, world
        self.switches, self.capacity, self._lingers = switches, len(switches), lingers
        self.roll_ms = _ROLL_MS * self.capacity
        self.balls = []
        self._slots = [None] * self.capacity
        self._busy = set()  # balls that are rolling, lingering or in the air

    def put(self, ball):
        self._slots[len(self.balls)] = ball
        self.wiring.press(self.switches[len(self.balls)])
        self.balls.append(ball)

    @property
    def still(self):
        return not self._busy

    def ready(self):
        ball = self._slots[0]
        return ball if ball not in self._busy else None

    def add(self, ball, spare_ms):
        self.balls.append(ball)
        ball.spare_ms = spare_ms
        self._roll(0)

    def lift(self, ball):
        """It leaves its switch, and keeps its place until `drop` or `remove`."""
        self._busy.add(ball)
        self.wiring.release(self.switches[self._slots.index(ball)])

    def drop(self, ball):
        self.wiring.press(self.switches[self._slots.index(ball)])
        self._free(ball)

    def remove(self, ball):
        self._slots[self._slots.index(ball)] = None
        self.balls.remove(ball)
        self._busy.discard(ball)
        self.wiring.after(self.rng.randint(40, 120), self._roll)

    def lying(self):
        return [ball for ball in self._slots if ball and ball not in self._busy]

    def _roll(self, entry_ms=150):
        slots = self._slots
        for at in range(1, self.capacity):
            ball = slots[at]
            if ball and not slots[at - 1] and ball not in self._busy:
                self.lift(ball)
                slots[at - 1], slots[at] = ball, None
                self.wiring.after(self.rng.randint(20, 55), self._land, ball)
        if not slots[-1] and (waiting := [ball for ball in self.balls if ball not in slots]):
            slots[-1] = waiting[0]
            self._busy.add(waiting[0])
            self.wiring.after(entry_ms * self.rng.uniform(0.5, 2), self._land, waiting[0])

    def _land(self, ball):
        at, ms = self._slots.index(ball), self.rng.randint(25, 55)
        self.world.stir()
        self.wiring.press(self.switches[at])
        if at and self._lingers and not self._slots[at - 1] and ball.spare_ms > 200 and self.world.chance("linger"):
            ms = self.rng.uniform(200, min(1500, ball.spare_ms))
            ball.spare_ms = 0
            self.wiring.note("world", f"{ball} lingers on {self.switches[at]}")
        elif (not at or self._slots[at - 1]) and ball.spare_ms > 200 and self.world.chance("bounce"):
            self.wiring.note("world", f"{ball} bounces on {self.switches[at]}")
            self.wiring.after(ms, self.wiring.tap, self.switches[at], gap := self.rng.randint(15, 120), -1)
            ms += gap + 10
            ball.spare_ms = 0
        self.wiring.after(ms, self._free, ball)

    def _free(self, ball):
        self._busy.discard(ball)
        if ball is self._slots[0]:
            ball.spare_ms = 0
            ball.place.ball_ready()
        self._roll()


class Heap:
    """Balls that no switch sees lying: behind an entrance switch, or in a lane with none."""

    roll_ms = 300

    def __init__(self, world, entrance, capacity, closed_when_full):
        self.wiring, self.rng, self.world = world.wiring, world.rng, world
        self.entrance, self.capacity, self._closed_when_full = entrance, capacity, closed_when_full
        self.switches = ()
        self.balls = []
        self._busy = set()
        self._on_switch = False
        self._clear_at = 0

    def put(self, ball):
        self.balls.append(ball)
        if self._closed_when_full and len(self.balls) == self.capacity:
            self._on_switch = True
            self.wiring.press(self.entrance)

    @property
    def still(self):
        return not self._busy

    def ready(self):
        return self.balls[0] if self.balls and self.balls[0] not in self._busy else None

    def add(self, ball, _):
        self.balls.append(ball)
        self._busy.add(ball)
        if self.entrance:
            self._cross(ball)
        else:
            self.wiring.after(100, self.drop, ball)

    def _cross(self, ball):
        wiring, ms = self.wiring, self.rng.randint(25, 110)
        if self._on_switch or wiring.now < self._clear_at:
            wiring.after(max(50, self._clear_at - wiring.now) if not self._on_switch else 250, self._cross, ball)
            return
        self.world.stir()
        if self.world.chance("bounce"):
            wiring.note("world", f"{ball} bounces on {self.entrance}")
            wiring.tap(self.entrance, 25)
            start = 25 + self.rng.randint(15, 130)
        else:
            start = 0
        self._on_switch = True
        wiring.after(start, wiring.press, self.entrance)
        wiring.after(start + ms, self._crossed, ball)

    def _crossed(self, ball):
        inside = 1 + sum(other not in self._busy for other in self.balls)
        if not (self._closed_when_full and inside >= self.capacity):
            self._clear()
        self.drop(ball)

    def _clear(self):
        self._on_switch = False
        self._clear_at = self.wiring.now + 260
        self.wiring.release(self.entrance)

    def lift(self, ball):
        """Nothing shows."""

    def drop(self, ball):
        self._busy.discard(ball)
        ball.place.ball_ready()

    def remove(self, ball):
        was_full = self._closed_when_full and len(self.lying()) >= self.capacity
        self.balls.remove(ball)
        if was_full:
            self.wiring.after(self.rng.randint(40, 200), self._clear)

    def lying(self):
        return [ball for ball in self.balls if ball not in self._busy]
