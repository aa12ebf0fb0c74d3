"""Places that hold balls, and all that can come of a kick."""

from support.ball_world.stores import Heap, Row

_MOST_FAILURES = 3


class Holder:
    """A ball device. With no `row` it is the shooter lane of a machine that has no switch there."""

    def __init__(self, world, name, row=None):
        self.world, self.wiring, self.rng, self.name, self.row = world, world.wiring, world.rng, name, row
        self.kind = row.kind if row else "plunger"
        self.is_home = self.kind in ("trough", "outhole")
        self.coil, self.jam_switch = self.key("coil"), self.key("jam_switch")
        self.settle_ms = self.key("settle_ms") or 500
        self.route = [(world.mechanisms[part], at) for part, at in dict(self.key("route") or {}).items()]
        self.is_elevator = bool(self.route and not self.coil)
        if row and row.switches:
            self.store = Row(world, row.switches, lingers=self.kind == "trough")
        else:
            entrance = self.key("entrance_switch")
            closed = entrance and (self.is_home or self.rng.random() < 0.5)
            self.store = Heap(world, entrance, self.key("capacity") or 99, closed)
        self.target = None  # the playfield
        self.is_open = self.kind in ("saucer", "lock")  # to a ball on the playfield
        self.coming = 0
        self.jammed = None
        self.kicked_at = self.entered_at = -1e9
        self._wedged = []
        self._stayed, self._travel_ms = False, 0
        self._kicks = self._holds = 0  # kicks in a row, each so soon that the last may seem to have failed
        if self.coil:
            self.wiring.coil_listeners[self.coil].append(self._powered)
        if self.is_elevator:
            for part, _ in self.route:
                part.moved.append(self.ball_ready)

    def key(self, name):
        return getattr(self.row, name, None)

    def __str__(self):
        return self.name

    @property
    def count(self):
        return len(self.store.balls) + bool(self.jammed)

    @property
    def room(self):
        return self.store.capacity - self.count - self.coming

    @property
    def eject_ms(self):
        slow = self.kind in ("trough", "plunger", "outhole") or self.target
        return self.key("eject_ms") or (2500 if slow else 1000)

    @property
    def seems_to_fail(self):
        """One more ball coming in would pass for one more failed eject."""
        return self._kicks > _MOST_FAILURES and self.wiring.now - self.kicked_at < self.eject_ms + self.settle_ms

    def takes_a_shot(self):
        at_rest = not self.is_elevator or all(part.position == part.rest for part, _ in self.route)
        is_fed = any(other.target is self and other.count for other in self.world.holders)
        room_to_leave = bool(is_fed and self.key("entrance_switch"))
        return self.is_open and self.room > room_to_leave and at_rest and not self.seems_to_fail

    def enter(self, ball, spare_ms=1500):
        self.world.move(ball, self)
        self.entered_at = self.wiring.now
        self.store.add(ball, spare_ms)

    def ball_ready(self):
        """A ball has come to rest, or an elevator has moved."""
        ball = self.store.ready()
        if not ball:
            return
        if self.kind == "plunger":
            self.world.player.sees_a_ball(self)
        elif self.is_elevator and self._routed():
            self._send(ball)
        elif self.key("mechanical"):
            self.wiring.after(self.rng.randint(100, 4000), lambda: self.store.ready() is ball and self._send(ball))

    def _routed(self):
        return all(part.position == at for part, at in self.route)

    def _powered(self, on):
        self._holds += 1
        if on and (hold_ms := self.key("eject_hold_ms")):
            self.wiring.after(hold_ms * self.rng.uniform(0.4, 0.9), self._still_held, self._holds)
        elif on:
            self.wiring.after(self.rng.randint(3, 15), self.kick)

    def _still_held(self, holds):
        if holds == self._holds:
            self.kick()

    def _latest_ms(self):
        return max(80, self.eject_ms - max(self.settle_ms, self.target.settle_ms if self.target else 0) - 80)

    def kick(self):
        world, store, target = self.world, self.store, self.target
        ball = self.jammed or store.ready()
        if not ball:
            return
        is_again = self._stayed or self.wiring.now - self.kicked_at < self.eject_ms + 2500
        self._kicks, self.kicked_at = 1 + self._kicks * is_again, self.wiring.now
        world.stir()
        blocked = target and target.kind != "plunger" and target.room <= 0
        if blocked and not target.coming and self.wiring.now - max(target.entered_at, self.entered_at) > 3000:
            world.referee.fail("ejected into a full device", f"{self} into {target}")
        if blocked or (self._may_fail() and world.chance("weak")):
            self._fail(ball)
            return
        self._stayed = False
        others = [other for other in self._wedged or store.lying() if other is not ball]
        self._send(ball)
        if isinstance(store, Heap) and self.row:
            return
        several = world.chance("several" if self.key("eject_hold_ms") else "double")
        for other in others[: 1 + (self.key("eject_hold_ms") is not None and self.rng.random() < 0.5)] * several:
            if not target or target.kind == "plunger" or target.room > 0:
                self.wiring.note("world", f"{other} goes too")
                self._send(other, is_extra=True)

    def _may_fail(self):
        target = self.target
        if self._kicks > _MOST_FAILURES or (target and not target.row and self.world.empty_serves >= 2):
            return False
        seen_next = target and target.row and not target.is_open
        return bool(not self.key("entrance_switch") or self.key("confirm_switch") or seen_next)

    def _fail(self, ball):
        wiring, store, target, how = self.wiring, self.store, self.target, self.rng.random()
        self._stayed = True
        self.world.empty_serves += bool(target and not target.row)
        if self.jammed or how < 0.25 or isinstance(store, Heap) or self.key("eject_hold_ms"):
            wiring.note("world", f"weak: {ball} does not leave {self}")
            return
        store.lift(ball)
        if self.jam_switch and how < 0.7 and store.balls[1:] and len(store.lying()) == len(store.balls) - 1:
            self._jam(ball)
            return
        ms = self.rng.uniform(60, self._latest_ms())
        wiring.note("world", f"weak: {ball} leaves {self}, and will fall back in {ms:.0f} ms")
        if target and target.kind == "plunger" and target.store.switches and ms > 400 and how > 0.8:
            wiring.after(ms / 2, wiring.tap, target.store.switches[0], self.rng.randint(20, 120))
        wiring.after(ms, self.world.stir)
        wiring.after(ms, store.drop, ball)

    def _jam(self, ball):
        self.store.remove(ball)
        self.jammed = ball
        self.wiring.after(self.rng.randint(20, 70), self.wiring.press, self.jam_switch)
        if self.rng.random() < 0.5:
            self._wedged = self.store.lying()
            for other in self._wedged:
                self.store.lift(other)
        self.wiring.note("world", f"{ball} jams in {self}" + ", and hides the others" * bool(self._wedged))

    def _send(self, ball, is_extra=False):
        world, wiring, target = self.world, self.wiring, self.target
        if ball is self.jammed:
            self.jammed = None
            wiring.release(self.jam_switch)
            for other in self._wedged:
                self.store.drop(other)
            self._wedged = []
        elif ball not in self.store.lying():
            return
        else:
            self.store.lift(ball)
            self.store.remove(ball)
            if self.jam_switch and self.rng.random() < 0.5:
                wiring.after(20, wiring.tap, self.jam_switch, 30)
        world.move(ball, None, heading=target)
        world.referee.left(self, ball, is_extra)
        spare_ms = self._latest_ms() - (target.store.roll_ms if target else 0)
        ms = 60 + max(0, spare_ms - 60) * self.rng.random() ** 2
        self._travel_ms = ms = max(ms, self._travel_ms * is_extra)  # it cannot pass the ball in front
        if target:
            target.coming += 1
        if confirm := self.key("confirm_switch"):
            wiring.after(ms * 0.8, wiring.tap, confirm, 25)
        if self.route and not self.is_elevator and not is_extra:  # a second ball is right behind the first
            wiring.after(ms * self.rng.uniform(0.2, 0.75), self._meet_the_route, ball)
        wiring.after(ms, self._arrive, ball, spare_ms - ms)

    def _meet_the_route(self, ball):
        if not self._routed():
            places = ", ".join(f"{part.name} is {part.position or 'moving'}" for part, _ in self.route)
            self.world.referee.fail("a ball met its route in the wrong position", f"{ball} from {self}: {places}")
            ball.heading = None

    def _arrive(self, ball, spare_ms):
        if self.target:
            self.target.coming -= 1
        if ball.heading:
            self.target.enter(ball, spare_ms)
        else:
            self.world.playfield.enter(ball, self)
