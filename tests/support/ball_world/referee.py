"""Compares what the firmware believes and does with what is so."""

_LOOK_MS = 1000
_LONGEST_TURN_MS = 3_000_000
_LONGEST_IDLE_MS = 100_000  # with no ball moving or waiting for the player
_LONGEST_IDLE_WITH_A_DEFECT_MS = 1_000_000  # a silent ball may be given up after five minutes, and replaced once
_MISCOUNTS_TO_TELL = 3
_REACTION_MS = 500  # from the firmware's wanting a ball to the ball's moving
_GRACE_MS = 2000
_MULTIBALL_SAVE_MS = 10_000
HANGS = ("the game hangs", "the game never began")


class Referee:
    def __init__(self, run, wiring, rules):
        self.wiring, self.world = wiring, None
        self.failures = []  # each a kind and its details
        self.began = self.in_ball = self.ended = False
        self.comparisons = 0
        self._file, self._machine = run.file, run.machine
        self._devices = {device.name: device for device in run.machine.balls.devices}
        self.ruled = {name for name in self._devices if f'"{name}' in rules}
        self.ruled |= {row.on.partition(".")[0] for row in run.file.awards.values()}
        self.ruled |= {name for name, row in run.file.ball_devices.items() if getattr(row, "player_locks", 0)}
        self._save_ms = 1000 * run.file.game.ball_save_s
        self._miscounts = set()
        self._were_locked, self._belief = {}, ""
        self._rules_start_multiballs = "multiball" in rules
        self._players, self._turn, self._extra_balls = 1, None, 0
        self._turn_began_at = self._event_at = self._compared_at = 0
        self._new_turn()
        self._serves_due = 0
        run.machine.bus.observer = self._heard

    def watch(self, world):
        self.world = world
        self._settled_ms = 1200 + max(holder.eject_ms + holder.settle_ms for holder in world.holders)
        self.wiring.after(_LOOK_MS, self._look)
        if self.wiring.timeline is not None:
            self.wiring.after_scan.append(self._note_belief)

    def _note_belief(self):
        balls = self._machine.balls
        counts = [f"{row.name} {row.count}" + f" ({row.locked} locked)" * bool(row.locked) for row in balls.devices]
        belief = f"live {balls.live}, on the playfield {balls.on_playfield}, {', '.join(counts)}"
        if belief != self._belief:
            self._belief = belief
            self.wiring.note("BELIEF", belief)

    def _new_turn(self):
        self._tilted = False
        self._serves_due = 1
        self._served_at = self._first_hit_at = self._launched_at = None
        self._saves_until = self._saves_earned = self._saves = self._covered = 0
        self._one_ball_only = True

    def locked(self, holder):
        return int(self._devices[holder.name].locked)

    def fail(self, kind, details=""):
        """Without a defect the first failure ends the game, since the rest would follow from it."""
        if not self.wiring.stopped and kind not in dict(self.failures):
            self.wiring.note("FAILURE", f"{kind}: {details}")
            self.failures.append((kind, f"at {self.wiring.now / 1000:.1f} s: {details}"))
            self.wiring.stopped = kind in HANGS or not self.world.has_defect

    def never_began(self):
        """See "no ball in sight" in `__init__.py`."""
        dead = [switch for switch, active in self.wiring.broken.items() if not active]
        is_blind = len(self.world.balls) == 1 and list(self.world.trough.store.switches) == dead
        self.fail("no ball was in sight" if is_blind else "the game never began")
        self.wiring.stopped = True

    # What the world tells

    def tested(self, holder):
        """A test of the trough's coil may serve one ball."""
        if holder is self.world.trough:
            self._serves_due = 1

    def left(self, holder, ball, is_extra):
        world = self.world
        self._one_ball_only &= not is_extra
        if holder is world.lane and self._launched_at is None:
            self._launched_at = self.wiring.now
        if holder is world.trough and not is_extra:
            self._served_at = self.wiring.now
            self._serves_due -= 1
            if self._serves_due < 0:
                kind = "a ball was served that was not due" if world.in_play()[1:] else "a turn was given twice"
                self.fail(kind, f"{ball} was served")

    def hit(self):
        if self._first_hit_at is None and self.in_ball:
            self._first_hit_at = self.wiring.now

    def drained(self):
        world, now, save_ms = self.world, self.wiring.now, self._save_ms
        in_time = save_ms and (self._first_hit_at is None or now < self._first_hit_at + save_ms + _GRACE_MS + 100)
        self._saves_earned += bool((in_time and self._saves <= self._covered) or now < self._saves_until)
        self._covered += now < self._saves_until  # the rules' save leaves the ball's own for later
        if not world.lane.row:  # it may pass for a serve that came back
            unhit = self._served_at is not None and world.playfield.hit_at < self._served_at + 300
            self._serves_due += unhit or self._serves_due > 0 or now - world.trough.kicked_at < world.trough.eject_ms

    # What the firmware tells

    def _heard(self, device, event):
        if event in ("hit", "locked"):  # either may set off a multiball
            self._were_locked = {name: device.locked for name, device in self._devices.items()}
        if event in ("hit", "released") or not self.world:
            return
        self.wiring.note("FIRMWARE", f"{device}.{event}")
        self._event_at = self.wiring.now
        if device == "game" and (handler := getattr(self, f"_on_{event}", None)):
            handler()
        elif event == "locked":
            self._serves_due += 1
        elif event == "awarded":
            award = self._file.awards[device]
            if award.multiball:
                self._multiball(award.multiball)
                self.wiring.after(1, self._check_other_locks, award, self._were_locked)
            self._save_for(1000 * (award.ball_save_s or 0))
        elif event == "fault" and not self.world.has_defect:
            fault = self._machine.bus.faults[-1]
            self.fail(f"false fault {fault.code}", f"{fault.device} {fault.detail}")

    def _check_other_locks(self, award, were_locked):
        """With too few balls at home, a multiball may have to borrow."""
        if getattr(award, "locks", None) and self.world.trough.count >= award.multiball - 1:
            for name, locked in were_locked.items():
                is_in_the_way = any(self._file.ball_devices[lock].to == name for lock in award.locks)
                if not is_in_the_way and name not in award.locks and self._devices[name].locked < locked:
                    self.fail("a multiball let another's lock go", name)

    def _save_for(self, ms):
        """A ball that drained just before may not have been counted yet."""
        if ms:
            self._saves_until = max(self._saves_until, self.wiring.now + ms + _GRACE_MS + 100)
            self._saves_earned += len(self.world.balls) * (self.wiring.now - self.world.drain.entered_at < 6000)

    def _multiball(self, balls):
        self._serves_due += balls - 1
        self._one_ball_only = False
        self._save_for(_MULTIBALL_SAVE_MS)

    def _on_multiball_started(self):
        if self._rules_start_multiballs:
            self._multiball(len(self.world.balls))

    def _on_started(self):
        self.began = True

    def _on_player_added(self):
        self._players += 1

    def _on_extra_ball(self):
        self._extra_balls += 1

    def _next_turn(self):
        if not self._turn:
            return 1, 1
        ball, player = self._turn
        if self._extra_balls:
            return self._turn
        if player < self._players:
            return ball, player + 1
        return (ball + 1, 1) if ball < self._file.game.balls_per_game else None

    def _on_ball_started(self):
        play, world = self._machine.game.play, self.world
        turn = play.ball, play.player.number
        if turn != self._next_turn():
            self.fail("turns out of order", f"ball and player {turn}, not {self._next_turn()}")
        if loose := [ball for ball in world.balls if ball.loose and ball.seen]:
            self.fail("a turn began with the last one's ball loose", str(loose[0]))
        self._extra_balls -= bool(self._extra_balls)
        self._turn, self.in_ball, self._turn_began_at = turn, True, self.wiring.now
        self._new_turn()
        self._one_ball_only = not world.in_play()
        world.empty_serves, world.playfield.shots_left = 0, 10

    def _on_ball_saved(self):
        self._serves_due += 1
        self._saves += 1
        if self._saves > self._saves_earned:
            self.fail("a ball was saved that was not due", "no drain, or none in time")

    def _on_tilt_warning(self):
        if self.world.player.shoved_at < self._turn_began_at:
            self.fail("the last turn's shove counted against this one")

    def _on_tilt(self):
        self._on_tilt_warning()
        self._tilted = True

    def _on_ball_ended(self):
        self.in_ball = False
        if self._tilted:
            return
        if live := self.world.in_play():
            self.fail("a turn was lost", f"{live[0]} is live in {live[0].place or 'the playfield'}")
        elif self._launched_at is None and self._one_ball_only:
            self.fail("a turn was lost", "no ball was ever launched")
        elif self._one_ball_only and not self._saves and self.wiring.now < self._launched_at + self._save_ms:
            self.fail("a save was due and not given")

    def _on_ended(self):
        self.ended = True
        if self._next_turn():
            self.fail("the game ended early", f"before ball and player {self._next_turn()}")
        elif self._players != self.world.player.players:
            self.fail("a player was not added", f"{self._players} of {self.world.player.players}")

    # What it looks for by itself

    def _look(self):
        world, wiring = self.world, self.wiring
        wiring.after(_LOOK_MS, self._look)
        if wiring.now - self._turn_began_at > _LONGEST_TURN_MS:
            self._hangs("a turn goes on for ever")
        if wiring.now - max(world.stirred_at, self._event_at * self.ended) < self._settled_ms or not world.is_still():
            return
        if self._compared_at <= world.stirred_at and wiring.now - self._event_at > _REACTION_MS:
            self._compared_at = wiring.now
            self._compare()
        idle_ms = wiring.now - max(world.stirred_at, world.playfield.hit_at, world.player.busy_until)
        if self.ended and all(ball.place is world.lane for ball in world.out_of_home()):
            wiring.stopped = True
        elif self.began and idle_ms > (_LONGEST_IDLE_WITH_A_DEFECT_MS if world.has_defect else _LONGEST_IDLE_MS):
            self._hangs("nothing moves")

    def _hangs(self, how):
        places = ", ".join(f"{ball} in {ball.place or 'the playfield'}" for ball in self.world.balls)
        self.fail("balls stay out after the game" if self.ended else "the game hangs", f"{how}: {places}")
        self.wiring.stopped = True

    def _excuses_a_miscount(self):
        """See "a hidden ball" in `__init__.py`."""
        for holder in self.world.holders if self.wiring.broken else ():
            if self._devices[holder.name].count != holder.count:
                self._miscounts.add((holder, holder.entered_at))
                return len(self._miscounts) < _MISCOUNTS_TO_TELL
        return False

    def _compare(self):
        world, balls = self.world, self._machine.balls
        self.comparisons += 1
        live = len(world.in_play())
        if self.in_ball and live and balls.live != live:
            self.fail("balls in play differ", f"the firmware has {balls.live}, the world {live}")
        if any(holder.room < 0 or holder.jammed for holder in world.holders) or self._excuses_a_miscount():
            return
        for holder in world.holders:
            if (count := self._devices[holder.name].count) != holder.count:
                self.fail("a device's count differs", f"{holder}: the firmware has {count}, the world {holder.count}")
        loose = len(world.balls) - sum(holder.count for holder in world.holders)
        if balls.on_playfield != loose:
            self.fail("balls on the playfield differ", f"the firmware has {balls.on_playfield}, the world {loose}")
        if self.in_ball and live and not world.lane.count and world.trough.count and world.lane.row:
            self._serves_due = 0  # nothing kept the firmware from serving all that it meant to
