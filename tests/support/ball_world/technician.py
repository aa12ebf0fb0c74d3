"""Someone who works on the machine before the game: they test coils, and move balls by hand with the door open."""

from support.ball_world.stores import Heap

_LOOK_MS = 500
_REST_MS = 7000  # with nothing moving, between one job and the next


class Technician:
    """It has dice of its own, so that a game with no technician does not depend on it."""

    def __init__(self, world, machine, rng, test_coil):
        self.world, self.wiring, self.rng = world, world.wiring, rng
        self._door, self._test_coil = machine.game.door_switch, test_coil
        self._jobs = rng.randint(1, 3) if rng.random() < 0.25 else 0
        self.is_busy = bool(self._jobs)
        self._done_at = 0
        if self.is_busy:
            self.wiring.after(_LOOK_MS, self._next_job)

    def _next_job(self):
        world, wiring = self.world, self.wiring
        is_quiet = wiring.now - max(world.stirred_at, self._done_at) > _REST_MS
        if not is_quiet or any(not ball.place for ball in world.balls):
            wiring.after(_LOOK_MS, self._next_job)
        elif not self._jobs:
            self.is_busy = False
        elif self._door and self.rng.random() < 0.6:
            wiring.note("world", "the technician opens the door")
            wiring.press(self._door)
            wiring.after(self.rng.randint(500, 3000), self._take_a_ball)
        else:
            self._test_a_coil()

    def _done(self):
        self._jobs -= 1
        self._done_at = self.wiring.now
        self._next_job()

    def _test_a_coil(self):
        world = self.world
        holders = [holder for holder in (world.trough, world.trough, *world.holders) if holder.coil]
        if holders:
            holder = self.rng.choice(holders)
            world.referee.tested(holder)
            self.wiring.note("world", f"the technician tests {holder.coil}: {self._test_coil(holder.coil) or 'done'}")
        self._done()

    def _take_a_ball(self):
        world = self.world
        in_reach = [each for each in dict.fromkeys((*world.holders, world.lane)) if each.store.lying()]
        unseen = [each for each in in_reach if isinstance(each.store, Heap)]
        in_reach = [each for each in in_reach if not each.jammed and not (each in unseen and unseen[1:])]
        if not in_reach:
            self._close_the_door()
            return
        holder = self.rng.choice(in_reach)
        store = holder.store
        ball = self.rng.choice(store.lying())
        store.lift(ball)
        store.remove(ball)
        world.move(ball, None)
        if holder is world.lane:
            holder.ball_ready()  # if another lay behind it
        self.wiring.after(self.rng.choice((400, 2000, 8000, 40_000)), self._put_down, ball)

    def _put_down(self, ball):
        world = self.world
        places = [each for each in world.holders if each.room > 0 and (each.takes_a_shot() or each is world.lane)]
        self.rng.choice([world.drain, *places, *places]).enter(ball)
        self.wiring.after(self.rng.choice((500, 2000, 10_000)), self._close_the_door)

    def _close_the_door(self):
        self.wiring.note("world", "the technician shuts the door")
        self.wiring.release(self._door)
        self.world.stir()
        self._done()
