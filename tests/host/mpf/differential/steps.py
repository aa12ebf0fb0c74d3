"""The steps of a game, and how either side plays one.

The two sides take different times to count a bonus and to serve a ball, so each ball's steps are timed from that side's
own start of the ball. Each step lasts a multiple of 500 ms and 11 ms more, so that a rule's timer, which is usually a
round number, does not run out in the very millisecond of a hit.

A show with `sync_ms` waits for a beat that is counted from power-on, which the two sides cannot share. So each side
works out that wait itself, and it is then moved by when the ball began.
"""

ODD_MS = 11
PRESS_MS = 40
SERVE_MS = 2000  # until a ball is in the shooter lane; and as long again after the plunge
LAUNCH_MS = 150  # by when, on either side, a plunged ball has left its switch
BEAT_MS = 270  # after the start of a ball: well between two steps
LONGEST_BONUS_MS = 120_000


class Side:
    """A subclass moves the switches, the balls and the clock, and gives each event to `note`."""

    def __init__(self):
        self.events = []
        self.ball_started_ms = None  # None between balls
        self.beat_ms = 0
        self.balls_ended = 0
        self.is_over = False

    def note(self, time_ms, event):
        self.events.append(event)
        if event == "ball_started":
            self.ball_started_ms = time_ms
        elif event == "ball_will_start":
            self.beat_ms = time_ms + BEAT_MS
        elif event == "ball_will_end":
            self.ball_started_ms = None
            self.balls_ended += 1
        elif event == "game_ending":
            self.is_over = True

    def play(self, kind, what=None):
        """Plays one step, and returns what can be compared after it."""
        self.events.clear()
        began_ms, ended = self.now_ms, self.balls_ended
        if kind == "start":
            self._hit(what)
            self._serve()
        elif kind == "wait":
            self.advance(what + ODD_MS)
        elif kind == "hit":
            self._hit(what)
        elif kind == "drop":
            self.press(what)
            self.advance(1000 + ODD_MS)
        else:
            self.drain() if kind == "drain" else self.enter(what)
            self.advance(SERVE_MS)
            if self.balls_ended == ended:
                self._plunge_at(began_ms + 2 * SERVE_MS)
        if self.balls_ended != ended:
            self._serve()
        return self.state() | {"over": self.is_over, "events": list(self.events)}

    def wait_for_beat(self, wait_ms, sync_ms):
        return (wait_ms + self.beat_ms) % sync_ms

    def tap(self, switch):
        self.press(switch)
        self.advance(PRESS_MS)
        self.release(switch)

    def _hit(self, switch):
        self.tap(switch)
        self.advance(500 + ODD_MS - PRESS_MS)

    def _serve(self):
        give_up_ms = self.now_ms + LONGEST_BONUS_MS
        while self.ball_started_ms is None and not self.is_over and self.now_ms < give_up_ms:
            if self.has_loose_ball():  # as after a tilt
                self.drain()
            self.advance(500)
        if self.ball_started_ms is not None:
            self._plunge_at(self.ball_started_ms + SERVE_MS)

    def _plunge_at(self, at_ms):
        self.advance(max(0, at_ms - LAUNCH_MS - self.now_ms))
        self.plunge()
        self.advance(at_ms + SERVE_MS + ODD_MS - self.now_ms)
