"""A whole machine: the reflex, the devices on top of it, and the main loop's `poll` between them."""

from backbox.devices.balls import Balls
from backbox.devices.chatter import Chatter
from backbox.devices.driver_watch import DriverWatch
from backbox.devices.drop_targets import DropTargets
from backbox.devices.lanes import Lanes
from backbox.devices.parts import Parts
from backbox.devices.screen import centred, grouped
from backbox.devices.spinner import Spinner, TwoSensorSpinner
from backbox.game.saved import Saved
from backbox.reflex import events, matrix, reasons
from backbox.reflex.control import DOOR_OPEN
from backbox.reflex.events import ENTERED, RING_MASK
from backbox.reflex.header import CLOCK_MASK, EVENT_HEAD, EVENT_TAIL, EVENTS, EVENTS_LOST, NOW, SHUTDOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.lit_row import LitRow
    from backbox.game.api import Rules
    from backbox.game.game import Game
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled

    RulesLoader = Callable[[], Callable[[Rules], object]]


class Machine(Parts):
    """With no `game` it is a whitewood: one endless ball, flippers and kickers live, points adding up."""

    def __init__(self, table: "Compiled", reflex: "Reflex", saved: "Saved | None" = None) -> None:
        super().__init__(table, reflex)
        bus, switches = self.bus, self.switches
        self._name: str = table["name"]
        self.spinners = [
            (Spinner if row["second_switch"] is None else TwoSensorSpinner)(bus, switches, row, self.score)
            for row in table["spinners"]
        ]
        self.lanes = [Lanes(self, row) for row in table["lanes"]]
        self.drop_targets = [DropTargets(self, row) for row in table["drop_targets"]]
        self.rows: list[LitRow] = []
        self.rows.extend(self.lanes)
        self.rows.extend(self.drop_targets)
        self.balls = Balls(self, table) if table["balls"] else None
        self._flippers: list[Compiled] = table["flippers"]
        self._kickers: list[Compiled] = table["kickers"]
        self._driver_watch = DriverWatch(bus, reflex, switches, self._flippers)
        self._events_lost = 0
        self._wound_up = False
        self._is_hardware_only: bool = table["mode"] == "lisy"
        switches.any_hit = Chatter(bus, switches, table["switches"]["chatter"], self._is_idle).hit
        self._door: int | None = table["door_switch"]
        if self._door is not None:
            for event in ("hit", "released"):
                bus.on(switches.names[self._door], event, self._check_door)
        self.game: Game | None = None
        if self.balls and table["game"]:
            from backbox.game import game  # a whitewood does without its memory and its loading time

            self.game = game.Game(self, self.balls, table, saved or Saved())

    def start(self, load_rules: "RulesLoader | None" = None) -> None:
        """Begins, from the reflex's current sample. `load_rules` returns the builder's `setup`."""
        self.reflex.seed()
        for index in range(len(self.switches.names)):
            if self.reflex.is_active(index):
                self.switches.seed(index)
        self.catch_up_with_switches()
        if self.game:
            self.game.start(load_rules)
            return
        if self._is_hardware_only:
            lines = (centred(self._name), centred("MPF HARDWARE"), "", "")
            self.screen.show(lambda: lines)
            return
        self.screen.show(lambda: (centred(self._name), centred(grouped(self.points)), "", ""))
        self.set_live(True)
        for bank in self.drop_targets:
            bank.reset()
        if self.balls:
            self.balls.want(1)

    def catch_up_with_switches(self) -> None:
        """For when switches may have changed with no event."""
        self._driver_watch.start()
        self._check_door()
        if self.balls:
            self.balls.recount()

    def _is_idle(self) -> bool:
        return self.switches.muted or not (self.scoring or self._is_hardware_only)

    def is_at_rest(self) -> bool:
        """Whether it is as it would be just after power-on with the same switches, so that a replay can follow it."""
        balls = self.balls
        if self.switches.muted or (self.game and not self.game.is_at_rest()):
            return False
        return not balls or not (
            balls.on_playfield
            or balls.search.searching
            or any(device.ejecting or device.counter.timer.running for device in balls.devices)
        )

    def door_is_open(self) -> bool:
        return self._door is not None and bool(self.switches.active[self._door])

    def _check_door(self) -> None:
        """The door stops the coils whoever runs the game. The supply needs time to come back."""
        self.reflex.inhibit(DOOR_OPEN, self.door_is_open())
        self.screen.changed = True
        self.supply.pause()

    def set_live(self, live: bool) -> None:
        """Turns the flippers, the kickers and scoring on or off."""
        self.scoring = live
        for index in range(len(self._flippers)):
            self.reflex.enable_flipper(index, live)
        for index in range(len(self._kickers)):
            self.reflex.enable_kicker(index, live)

    def poll(self, most_events: int = RING_MASK) -> None:
        """Handles the reflex's events, and the timers that have come due, in the order of their times."""
        m, bus = self.reflex.memory, self.bus
        while True:
            now, tail = m[NOW], m[EVENT_TAIL]  # the clock first: every event up to `now` is then in the ring
            if tail == m[EVENT_HEAD]:
                break
            if not most_events:
                return
            most_events -= 1
            word, scan = m[m[EVENTS] + tail], m[m[EVENTS] + tail + 1]
            m[EVENT_TAIL] = (tail + 2) & RING_MASK
            bus.advance(scan)
            kind = word >> 8 & 0xFF
            if kind <= ENTERED:
                self.switches.edge(word & 0xFF, kind, (scan - (word >> 16)) & CLOCK_MASK)
            else:
                self._report(kind, word & 0xFF)
        if now != bus.now:
            bus.advance(now)
        if m[EVENTS_LOST] != self._events_lost:
            self._recover_lost_events()
        if m[SHUTDOWN]:
            self.wind_up()

    def wind_up(self) -> None:
        """After a shutdown: says why, ends the game and saves. It needs no timer, since the clock may have died."""
        if self._wound_up:
            return
        self._wound_up = True
        reason = self.reflex.memory[SHUTDOWN]
        name = str(reasons.NAMES[reason])
        self.screen.out_of_order(name)
        if reason != reasons.SHORTED_DRIVER:  # which has a fault of its own
            self.bus.fault("shutdown", "machine", 1, name)
        if self.game:
            self.game.wind_up()

    def _report(self, kind: int, index: int) -> None:
        names = self.switches.names
        if kind == events.EOS_MISSING:
            self.bus.fault("eos_missing", names[self._flippers[index]["eos"]])
        elif kind == events.KNOCKED_DOWN:
            self.bus.fault("knocked_down", self._flippers[index]["name"])
        elif kind == events.MACHINE_GUN:
            self.bus.fault("chatter", names[self._kickers[index]["switch"]])
        elif kind == events.OVERHEATED:
            self.bus.fault("overheated", self.coils.names[index])
        elif kind == events.STUCK_BUTTON:
            self.bus.fault("stuck_closed", names[self._flippers[index]["button"]])
        elif kind == events.HELD_TOO_LONG:
            self.holds.cut_off(index)
        elif kind == events.HOLD_DEFERRED:
            self.holds.deferred(index)
        elif kind == events.SHORTED_LINE:
            self.bus.fault("shorted_line", matrix.line_name(index))
        else:
            self.bus.fault("scans_lost", "machine")

    def _recover_lost_events(self) -> None:
        """Counts each lost event as a fault, and brings the switches back in line with the reflex."""
        lost = self.reflex.memory[EVENTS_LOST]
        self.bus.fault("events_lost", "machine", lost - self._events_lost)
        self._events_lost = lost
        for index in range(len(self.switches.names)):
            if self.reflex.is_active(index) != self.switches.active[index]:
                self.switches.edge(index, 1 - self.switches.active[index], self.bus.now)
