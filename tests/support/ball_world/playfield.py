"""What loose balls do: they hit switches, make shots, get caught or stuck, and drain."""

_SHAKE_MS = 250  # a hit so soon after a pulse might be the coil's doing


class Playfield:
    def __init__(self, world, machine, holds):
        self.world, self.wiring, self.rng = world, world.wiring, world.rng
        self.shots_left = 0  # in this turn; after them a ball only drains
        self.hit_at = self._pulsed_at = -1e9
        self._catchers = list(holds)  # a switch, and the coil that catches a ball there
        for section in ("magnets", "up_posts"):
            self._catchers += [(row.switch, row.coil) for row in getattr(machine, section, {}).values() if row.switch]
        self._caught = {coil: [] for _, coil in self._catchers}
        self._dropped_at = dict.fromkeys(self._caught, -1e9)
        taken = {machine.game.slam_switch, machine.game.door_switch, machine.game.service_button}
        taken |= {machine.game.start_button, machine.game.launch_button, *world.ball_switches}
        taken |= {switch for switch, _ in self._catchers}
        taken |= {switch for bank in machine.drop_targets.values() for switch in bank.switches}
        kinds = ("target", "rollover", "kicker")
        self.switches = [name for name, row in machine.switches.items() if row.kind in kinds and name not in taken]
        busy = {row.on.partition(".")[0] for row in machine.awards.values()}
        busy |= {row.switch for row in machine.kickers.values()}
        self.plain = [name for name in self.switches if name not in busy]
        self._kickers = {row.coil for row in machine.kickers.values()}
        self._may_stick = bool(self._kickers and getattr(machine.game, "ball_search", True))
        self._stuck = None
        for coil in machine.coils:
            self.wiring.coil_listeners[coil].append(lambda on, coil=coil: self._powered(coil, on))

    def _powered(self, coil, on):
        wiring = self.wiring
        if on:
            self._pulsed_at = wiring.now
            if coil not in self._kickers and coil not in self._caught and self.world.chance("shake"):
                self._shake(coil)
            if self._stuck and coil in self._kickers:
                wiring.note("world", f"{self._stuck} is knocked free")
                self._roll_on(self._stuck)
                self._stuck = None
        elif coil in self._caught:
            self._dropped_at[coil] = wiring.now
            while self._caught[coil]:
                self._roll_on(self._caught[coil].pop())

    def _shake(self, coil):
        under_balls = [name for holder in self.world.holders for name in holder.store.switches]
        under_balls = [name for name in under_balls if self.wiring.is_pressed(name)]
        switch = self.rng.choice(self.plain + under_balls[-2:])
        self.wiring.note("world", f"{coil} shakes {switch}")
        by = -1 if switch in under_balls else 1
        self.wiring.after(self.rng.randint(5, 40), self.wiring.tap, switch, self.rng.randint(5, 30), by)

    def enter(self, ball, source):
        ball.loose = True
        self.wiring.note("world", f"{ball} is on the playfield")
        if source.kind == "plunger":
            ball.steps = self.rng.randint(1, 6)
            if self._may_miss_everything(source) and self.world.chance("miss"):
                self.world.empty_serves += 1
                self.wiring.after(self.rng.randint(1500, 4000), self._drain, ball)
                return
        self._roll_on(ball)

    def _may_miss_everything(self, lane):
        return lane.row or (self.world.empty_serves < 2 and len(self.world.out_of_home()) == 1)

    def _roll_on(self, ball):
        self.wiring.after(self.rng.choice((300, 700, 2000, 3800)) + self.rng.randint(0, 600), self._step, ball)

    def _step(self, ball):
        world, rng = self.world, self.rng
        ball.steps -= 1
        if world.chance("phantom"):
            world.phantom()
        if world.chance("shove"):
            world.player.shove()
        if not ball.seen:
            self._hit(ball, rng.choice(self.plain))
        elif ball.steps < 0 and (world.lane.row or not world.trough.seems_to_fail):
            self._drain(ball)
        elif self.shots_left <= 0 or not self._shoot(ball):
            self._hit(ball, rng.choice(self.plain))

    def _shoot(self, ball):
        world, rng, wiring = self.world, self.rng, self.wiring
        self.shots_left -= 1
        aim, lane = rng.random(), world.lane
        holders = [holder for holder in world.holders if holder.takes_a_shot()]
        if aim < 0.5 and holders:
            holder = rng.choice(holders)
            if holder.store.switches and not holder.count and world.chance("bounce"):
                wiring.note("world", f"{ball} rattles out of {holder}")
                world.flicker(holder.store.switches[-1], rng.uniform(10, holder.settle_ms * 0.7))
                self._roll_on(ball)
            else:
                holder.enter(ball)
        elif aim < 0.65 and self._catchers:
            switch, coil = rng.choice(self._catchers)
            if coil in wiring.energised or wiring.now - self._dropped_at[coil] < 1500:
                return False
            self._touch(ball, switch)
            wiring.after(rng.randint(60, 120), self._catch, ball, coil)
        elif aim > 0.98 and lane.row and lane.room > 0 and world.trough.store.switches:
            wiring.note("world", f"{ball} rolls back into the lane")
            lane.enter(ball)
        elif aim > 0.95 and self._may_stick and not world.has_defect:
            wiring.note("world", f"{ball} sticks")
            self._may_stick, self._stuck = False, ball
        else:
            self._hit(ball, rng.choice(self.switches))
        return True

    def _catch(self, ball, coil):
        if coil in self.wiring.energised:
            self.wiring.note("world", f"{ball} is held by {coil}")
            self._caught[coil].append(ball)
        else:
            self._roll_on(ball)

    def _touch(self, ball, switch):
        wiring = self.wiring
        wiring.note("world", f"{ball} hits {switch}")
        is_clear = wiring.now - self._pulsed_at > _SHAKE_MS and not wiring.is_pressed(switch)
        if is_clear and switch not in wiring.broken:
            ball.seen = True
            self.hit_at = wiring.now
            self.world.referee.hit()
        wiring.tap(switch, self.rng.randint(8, 40))

    def _hit(self, ball, switch):
        self._touch(ball, switch)
        self._roll_on(ball)

    def _drain(self, ball):
        self.world.referee.drained()
        self.world.drain.enter(ball)
        if self.world.chance("shove"):
            self.wiring.after(self.rng.randint(0, 400), self.world.player.shove)
