"""Runs a machine with no board: it plays the part of the sampler, the interrupts and the output pins.

It imports only the firmware, so that the tests can run this one file on MicroPython's unix port too.
"""

from backbox.game.machine import Machine
from backbox.reflex import early_kicks, flippers, kickers, raw_log, sensors
from backbox.reflex.control import POWER_ON, Reflex
from backbox.reflex.cycle import observe, react, sense
from backbox.reflex.header import (
    ACT_WAIT,
    CLOCK_MASK,
    EVENT_HEAD,
    EVENT_TAIL,
    FAR,
    MATRIX,
    NOW,
    OTHER_WAIT,
    OUT_CHAIN_HIGH,
    OUT_CHAIN_LOW,
    OUT_GPIO,
    SCAN_US,
    URGENT_LANES_END,
    URGENT_WAIT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.machine import RulesLoader
    from backbox.game.saved import Saved

_PRESS_US = 20  # how long a button must be closed for the pin interrupt to act: its entry time and its spike filter
NEVER_US = 1 << 60
_LOOK = 0  # in place of a pin: a look at the kickers' switches, half-way between two samples


class Runner:
    """Times are microseconds since power-on, and never go back. Scan N samples at N * SCAN_US, after any edge there.

    `coil_changed(time_us, coil, on)` hears every coil edge. With `jump` off, every scan is run, to the same result.
    It takes `looks` as a Pico 2 does, and with that off it is a Pico.
    """

    def __init__(
        self,
        table: "Any",
        coil_changed: "Callable[[int, int, bool], object]",
        load_rules: "RulesLoader | None" = None,
        saved: "Saved | None" = None,
        jump: bool = True,
        start_scan: int = 0,
        looks: bool = True,
    ) -> None:
        self.reflex = Reflex(table, 1, start_scan, looks)
        self.machine = Machine(table, self.reflex, saved)
        self._load_rules = load_rules
        self.scan = 0  # the last one that ran; this count does not wrap
        self._m = m = self.reflex.memory
        self._coil_changed = coil_changed
        self.longest_jump = FAR if jump else 1
        self._meter: Callable[[int], object] | None = None
        self._skips_idle_parts = jump and not m[MATRIX]  # `sense` checks a matrix at any change
        self.logs_raw = False  # only the link and the record of wear read the raw log
        self._next_scan = 0
        self.next_us = 0  # until then `run_to` has nothing to do
        self._started = False
        self._press_at_us = NEVER_US
        self._presses: list[tuple[int, int]] = []  # when the pin interrupt will act, and on which pin
        self._look_us = 0  # the last that has been put among those
        self._levels = 0  # the three output words as one
        self._coil_bits: list[int] = [1 << position for position in table["coils"]["position"]]
        self._coils_of: dict[int, list[tuple[int, int]]] = {}  # for each set of outputs that have changed together
        self._active_low: list[int] = table["switches"]["active_low"]
        pins = {row["button"]: 1 << row["pin"] for row in table["flippers"] if row["pin"] is not None}
        self._inputs = []
        looked_at = {row["switch"] for row in table["kickers"] if self.reflex.look_words}
        for word in range(table["sample_words"]):
            m[self.reflex.history + word] = 0xFFFFFFFF  # every input is pulled up
        for switch, position in enumerate(table["switches"]["position"]):
            word, bit = self.reflex.history + (position >> 5), 1 << (position & 31)
            wait = URGENT_WAIT if self.reflex.places[switch] >> 4 < m[URGENT_LANES_END] else OTHER_WAIT
            self._inputs.append((word, bit, wait, pins.get(switch, 0), switch in looked_at))
            m[word] ^= bit * (1 - self._active_low[switch])
        self._take_look()

    def add_meter(self, sample: "Callable[[int], object]") -> None:
        """`sample` is given the time of each scan while `longest_jump` is 1, which it sets as it needs."""
        self._meter = sample

    def set_contact(self, time_us: int, switch: int, closed: bool) -> None:
        """A raw edge, which goes through polarity and debounce. At time 0 it gives the state at power-on."""
        if time_us > self._next_scan * SCAN_US or time_us > self._press_at_us:
            self.run_to(time_us - 1)
        m = self._m
        word, bit, wait, pin, is_looked_at = self._inputs[switch]
        if (not m[word] & bit) == closed:  # a closed contact reads low
            return
        m[word] ^= bit
        m[wait] = self.next_us = 0
        scan = -(-time_us // SCAN_US)
        if scan <= self.scan:
            scan = self.scan + 1
        if not self._started:
            scan = 0
        if scan < self._next_scan:
            self._next_scan = scan
        if pin and time_us:
            self._presses = [press for press in self._presses if press[1] != pin]
            if closed == bool(self._active_low[switch]):
                self._presses.append((time_us + _PRESS_US, pin))
                self._presses.sort(key=lambda press: press[0])
            self._press_at_us = self._presses[0][0] if self._presses else NEVER_US
        if is_looked_at:
            self._plan_looks(time_us)

    def _plan_looks(self, time_us: int) -> None:
        """Only the two that follow an edge can fire a kicker."""
        first_us = time_us + (SCAN_US // 2 - time_us) % SCAN_US
        for look_us in (first_us, first_us + SCAN_US):
            if look_us > self._look_us:
                self._look_us = look_us
                self._presses.append((look_us, _LOOK))
        self._presses.sort(key=lambda press: press[0])
        self._press_at_us = self._presses[0][0]

    def set_active(self, time_us: int, switch: int, active: bool) -> None:
        """An edge that is already debounced. It always counts, but at time 0 it fires nothing."""
        self.catch_up(time_us)
        if active and self.reflex.is_active(switch) and time_us:  # its release was not logged
            self.set_active(time_us, switch, False)
        m = self._m
        word, bit, _, _, is_looked_at = self._inputs[switch]
        m[word] = m[word] & ~bit if active == bool(self._active_low[switch]) else m[word] | bit
        if is_looked_at:
            self._plan_looks(time_us)
        sensors.force(m, switch, self.reflex.places[switch], active)
        if not time_us:
            self.reflex.inhibit(POWER_ON, True)
        m[ACT_WAIT] = 0
        react(m, 0)
        self.reflex.inhibit(POWER_ON, False)
        self._finish(time_us)
        self.next_us = 0

    def catch_up(self, time_us: int) -> None:
        """Runs to `time_us` and brings the firmware's clock there too, so that the machine can be called directly."""
        self.run_to(time_us)
        self._skip_to(time_us)
        if self.logs_raw:
            self._look_at_wear()

    def wake(self) -> None:
        """Call this after calling the machine directly."""
        self._next_scan, self.next_us = self.scan + 1, 0

    def run_to(self, time_us: int) -> None:
        """Runs every scan that has work, up to and including `time_us`."""
        if not self._started:
            self._started = True
            self.machine.start(self._load_rules)
        m = self._m
        while True:
            scan = self._next_scan
            scan_us = scan * SCAN_US
            if self._press_at_us <= time_us and self._press_at_us < scan_us:
                self._press()
            elif scan_us <= time_us:
                scans, self.scan = scan - self.scan, scan
                # A part that would only count down is not called, which is quicker.
                if scans < m[URGENT_WAIT] and self._skips_idle_parts:
                    m[NOW] = (m[NOW] + scans) & CLOCK_MASK
                    m[URGENT_WAIT] -= scans
                else:
                    sense(m, scans)
                if self._meter and self.longest_jump == 1:
                    self._meter(scan_us)
                if scans < m[ACT_WAIT] and self._skips_idle_parts:
                    m[ACT_WAIT] -= scans
                else:
                    react(m, scans)
                observe(m, scans)
                if self.logs_raw:
                    raw_log.note(m)
                    self._look_at_wear()
                self._finish(scan_us)
            else:
                self.next_us = scan_us if scan_us < self._press_at_us else self._press_at_us
                return

    def _look_at_wear(self) -> None:
        while self.machine.saver.wear and self.machine.saver.wear.look():
            pass

    def _skip_to(self, time_us: int) -> None:
        """Moves the clock over scans that had no work."""
        m = self._m
        scans = time_us // SCAN_US - self.scan
        self.scan += scans
        m[NOW] = self.machine.bus.now = (m[NOW] + scans) & CLOCK_MASK
        for wait in (URGENT_WAIT, OTHER_WAIT, ACT_WAIT):
            m[wait] = max(0, m[wait] - scans)

    def _press(self) -> None:
        time_us, pin = self._presses.pop(0)
        self._press_at_us = self._presses[0][0] if self._presses else NEVER_US
        if pin != _LOOK:
            self._skip_to(time_us)
            flippers.press(self._m, pin)
            self._finish(time_us)
            return
        if early_kicks.find(self._m, self.reflex.history - self.reflex.look_words, self.reflex.history):
            kickers.step(self._m)
            self._finish(time_us)
        self._take_look()

    def _take_look(self) -> None:
        m, sample, words = self._m, self.reflex.history, self.reflex.look_words
        m[sample - words : sample] = m[sample : sample + words]

    def _finish(self, time_us: int) -> None:
        """Reports the coil edges, runs the main loop, and works out the next scan that has anything to do."""
        m = self._m
        if (levels := m[OUT_GPIO] | m[OUT_CHAIN_LOW] << 32 | m[OUT_CHAIN_HIGH] << 64) != self._levels:
            changed, self._levels = levels ^ self._levels, levels
            if changed not in self._coils_of:
                self._coils_of[changed] = [(coil, bit) for coil, bit in enumerate(self._coil_bits) if changed & bit]
            for coil, bit in self._coils_of[changed]:
                self._coil_changed(time_us, coil, levels & bit != 0)
        bus = self.machine.bus
        if m[EVENT_HEAD] != m[EVENT_TAIL] or m[NOW] == bus.next_due:
            self.machine.poll()
        else:
            bus.now = m[NOW]
        wait = (bus.next_due - bus.now) & CLOCK_MASK
        # The least of five waits. This runs at every scan, and comparing is quicker than calling `min`.
        if m[URGENT_WAIT] < wait:
            wait = m[URGENT_WAIT]
        if m[OTHER_WAIT] < wait:
            wait = m[OTHER_WAIT]
        if m[ACT_WAIT] < wait:
            wait = m[ACT_WAIT]
        if self.longest_jump < wait:
            wait = self.longest_jump
        self._next_scan = self.scan + (wait or 1)
