"""The world's clock, and the wires between it and the controller. Times are milliseconds since power-on."""

import heapq
from collections import Counter, defaultdict
from itertools import count

from backbox.reflex.header import SCAN_US

_PWM_GAP_MS = 14  # a coil's field outlasts the gaps of a hold


class Wiring:
    def __init__(self, run, verbose):
        self.now = 0
        self.timeline = [] if verbose else None
        self.energised = set()
        self.coil_listeners = defaultdict(list)  # by coil: each takes `on`
        self.after_scan = []
        self.broken = {}  # what a defective switch reads, whatever presses it
        self.stopped = False
        self._run = run
        self._queue = []
        self._order = count()
        self._pressers = Counter()
        self._switches = {name: (at, row.normally_closed) for at, (name, row) in enumerate(run.file.switches.items())}
        self._coils = list(run.file.coils)
        self._edges = Counter()
        run.coil_listener = self._coil_edge

    def note(self, who, text):
        if self.timeline is not None:
            self.timeline.append(f"{self.now / 1000:9.3f}  {who:8} {text}")

    def after(self, ms, action, *args):
        heapq.heappush(self._queue, (self.now + ms, next(self._order), action, args))

    def press(self, switch, by=1):
        """A switch is active while more press it than lift it."""
        was = self._pressers[switch] > 0
        self._pressers[switch] += by
        if was != (self._pressers[switch] > 0) and switch not in self.broken:
            self._drive(switch, not was)

    def release(self, switch):
        self.press(switch, -1)

    def tap(self, switch, ms, by=1):
        self.press(switch, by)
        self.after(ms, self.press, switch, -by)

    def is_pressed(self, switch):
        return self._pressers[switch] > 0

    def break_switch(self, switch, active):
        self.note("DEFECT", f"{switch} is {'stuck' if active else 'dead'} from now on")
        self.broken[switch] = active
        self._drive(switch, active)

    def _drive(self, switch, active):
        self.note("switch", f"    {switch} {'on' if active else 'off'}")
        at, normally_closed = self._switches[switch]
        self._run.set_contact(round(self.now * 1000), at, active != normally_closed)

    def _coil_edge(self, _, coil, on):
        name = self._coils[coil]
        self._edges[name] += 1
        if not on:
            self.after(_PWM_GAP_MS, self._fade, name, self._edges[name])
        elif name not in self.energised:
            self.energised.add(name)
            self.after(0.25, self._tell, name, True)

    def _fade(self, coil, edges):
        if edges == self._edges[coil]:
            self.energised.discard(coil)
            self._tell(coil, False)

    def _tell(self, coil, on):
        self.note("COIL", f"{coil} {'on' if on else 'off'}")
        for listener in self.coil_listeners[coil]:
            listener(on)

    def run_until_stopped(self):
        """Takes whichever comes first: the firmware's next scan that has work, or the world's next event."""
        run, queue = self._run, self._queue
        run.run_to(0)
        while not self.stopped:
            scan_us = run._next_scan * SCAN_US
            if scan_us < queue[0][0] * 1000:
                self.now = scan_us / 1000
                run.run_to(scan_us)
                for look in self.after_scan:
                    look()
            else:
                self.now, _, action, args = heapq.heappop(queue)
                action(*args)
