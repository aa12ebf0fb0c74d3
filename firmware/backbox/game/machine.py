"""Puts a machine together from its table, and passes the reflex's events on to it. Nothing below this knows of it."""

from backbox.core.chatter import CALM, RAPID_WHEN_IDLE, Chatter
from backbox.core.screen import in_words
from backbox.game.saved import Saved
from backbox.game.saver import Saver
from backbox.game.switch_records import SwitchRecords
from backbox.loading import boot_only, load
from backbox.parts import Parts
from backbox.reflex import events, reasons
from backbox.reflex.control import DOOR_OPEN, HOST_SILENT
from backbox.reflex.events import ENTERED
from backbox.reflex.header import (
    CLOCK_MASK,
    EVENT_HEAD,
    EVENT_TAIL,
    EVENTS,
    EVENTS_LOST,
    INHIBIT,
    NOW,
    RAW_LOG,
    SHUTDOWN,
)
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.balls.balls import Balls
    from backbox.game.api import Rules
    from backbox.game.game import Game
    from backbox.game.whitewood import Whitewood
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled

    RulesLoader = Callable[[], Callable[[Rules], object]]

_LONGEST_POLL_SCANS = const(200)  # so that a backlog of slow events or timers does not look like a hung main loop
_MOST_LATE_SCANS = const(4000)  # timers that are later than this will never catch up, and count as hung


class Machine(Parts):
    """Either a `Game` runs it, or else a `Whitewood`."""

    balls: "Balls | None"
    game: "Game | None"  # type: ignore[assignment]

    @boot_only
    def __init__(self, table: "Compiled", reflex: "Reflex", saved: "Saved | None" = None) -> None:
        super().__init__(table, reflex)
        bus, switches = self.bus, self.switches
        # Each list in the table is a kind's. Backwards, so that shots come before their groups, and ball devices late.
        for section, rows in sorted(table.items(), key=lambda item: item[0], reverse=True):
            if rows and isinstance(rows, list):
                self.devices += load("backbox.kinds." + section).build(self, rows)
        self.reports[events.SCANS_LOST] = lambda _: self.bus.fault("scans_lost", "machine")
        self.reports[events.SHORTED_LINE] = self._shorted_line
        self._edge = switches.edge  # bound once, since that allocates
        self._events_lost = 0
        self._wound_up = False
        self._runner: Game | Whitewood
        self._is_hardware_only = table["mode"] == "lisy"
        watch = table["switches"]["chatter"]
        if not table["game"]:  # a bench is worked by hand, and its file may not tell a target from a spinner
            watch = [RAPID_WHEN_IDLE if how == CALM else how for how in watch]
        switches.any_hit = Chatter(bus, switches, watch, self._is_idle, bus.now).hit
        switches.on_edges(self.door, self._check_door)
        self.saver = Saver(self, table["coils"]["position"], saved or Saved())
        if "no_wear" not in table:
            from backbox.game import wear

            self.saver.wear = wear.Wear(reflex.memory, table["switches"]["position"])
        if self.balls and table["game"]:
            self.saver.records = SwitchRecords(switches)
        data = self.saver.saved.data
        if data["hits"] or data["usage"] or "wear" in data:  # before the game, which fills the room that they leave
            load("backbox.game.saved_switches").take(self, data)
        if self.balls and table["game"]:
            from backbox.game import game

            self.game = self._runner = game.Game(self, self.balls, table, table["game"], self.saver)
        else:
            from backbox.game import whitewood

            self._runner = whitewood.Whitewood(self, self._is_hardware_only)
        self.saver.is_calm = self._runner.is_calm

    @boot_only
    def start(self, load_rules: "RulesLoader | None" = None) -> None:
        """Begins, from the reflex's current sample. `load_rules` returns the builder's `setup`."""
        self.reflex.seed()
        for index in range(len(self.switches.names)):
            if self.reflex.is_active(index):
                self.switches.seed(index)
        self._check_door()
        for device in self.devices:
            device.start()
            device.resume()
        self.saver.start()
        data = self.saver.saved.data
        if "pulse_us" in data and load("backbox.game.tuning").take(self, data):
            self.saver.soon()
        self._runner.start(load_rules)

    def is_under_mpf(self) -> bool:
        return self._is_hardware_only and not self.reflex.memory[INHIBIT] & HOST_SILENT

    def _is_idle(self) -> bool:
        return self.switches.muted or not (self.scoring or self._is_hardware_only)

    def _check_door(self, _: int = 0) -> None:
        """The door stops the coils whoever runs the game. The supply needs time to come back."""
        self.reflex.inhibit(DOOR_OPEN, self.door_is_open())
        self.screen.changed = True
        self.supply.pause()
        if self.door_is_open():
            self._halt()

    def heed_the_door(self) -> None:
        """For when the door's event may wait long. That event undoes this, if the door has closed again."""
        if self.door is not None and self.reflex.is_active(self.door):
            self.reflex.inhibit(DOOR_OPEN, True)

    def _halt(self) -> None:
        for device in self.devices:
            device.halt()

    def poll(self) -> None:
        """Handles the reflex's events, and the timers that have come due, in the order of their times."""
        m, bus, edge = self.reflex.memory, self.bus, self._edge
        began, tail, end = m[NOW], m[EVENT_TAIL], m[RAW_LOG]
        while True:
            now = m[NOW]  # the clock first: every event up to `now` is then in the ring
            has_event = tail != m[EVENT_HEAD]
            scan = m[tail + 1] if has_event else now
            has_timer = (scan - bus.next_due) & CLOCK_MASK < CLOCK_MASK >> 1
            if not (has_event or has_timer):
                bus.now = now
                if m[EVENTS_LOST] != self._events_lost:
                    self._recover_lost_events()
                break
            if (now - began) & CLOCK_MASK > _LONGEST_POLL_SCANS:
                self.heed_the_door()
                is_hopeless = has_timer and (now - bus.next_due) & CLOCK_MASK > _MOST_LATE_SCANS
                if m[INHIBIT] or m[SHUTDOWN] or not is_hopeless:
                    break
            if has_timer:
                bus.run_timer()
                continue
            word, bus.now = m[tail], scan
            m[EVENT_TAIL] = tail = m[EVENTS] if tail + 2 == end else tail + 2
            kind = word >> 8 & 0xFF
            if kind <= ENTERED:
                edge(word & 0xFF, kind, (scan - (word >> 16)) & CLOCK_MASK)
            else:
                self.reports[kind](word & 0xFF)
        if m[SHUTDOWN]:
            self.wind_up()

    def wind_up(self) -> None:
        """After a shutdown: says why, ends the game and saves. It needs no timer, since the clock may have died."""
        if self._wound_up:
            return
        self._wound_up = True
        try:
            self.bus.abandon()
            self._halt()
            reason = self.reflex.memory[SHUTDOWN]
            name = str(reasons.NAMES[reason])
            self.screen.shutdown_reason, self.screen.changed = in_words(name), True
            if reason != reasons.SHORTED_DRIVER:  # which has a fault of its own
                self.bus.fault("shutdown", "machine", 1, name)
        finally:  # that may fail as the main loop did
            if self.game:
                self.game.wind_up()
            else:
                self.saver.flush()

    def _shorted_line(self, line: int) -> None:
        from backbox.reflex import matrix

        if self.saver.wear:
            self.saver.wear.shorted_lines |= 1 << line
        self.bus.fault("shorted_line", matrix.line_name(line))

    def _recover_lost_events(self) -> None:
        """Counts each lost event as a fault, and brings the switches back in line with the reflex."""
        lost = self.reflex.memory[EVENTS_LOST]
        self.bus.fault("events_lost", "machine", lost - self._events_lost)
        self._events_lost = lost
        self.reports[events.METERED](0)
        self.reports[events.WARMER](0)
        for index in range(len(self.switches.names)):
            if self.reflex.is_active(index) != self.switches.active[index]:
                self.switches.edge(index, 1 - self.switches.active[index], self.bus.now)
        self.reflex.inhibit(DOOR_OPEN, self.door_is_open())  # it may have been heeded, and both its events lost
