"""Puts a machine together from its table, and passes the reflex's events on to it. Nothing below this knows of it."""

from backbox.core.chatter import CALM, RAPID_WHEN_IDLE, Chatter
from backbox.core.screen import centred, grouped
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
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled

    RulesLoader = Callable[[], Callable[[Rules], object]]

_STILL_SCANS = const(20_000)
_PART_OF_THE_GAME = ("ball_devices", "awards")  # every other list in the table is a kind's


class Machine(Parts):
    """With no `game` it is a whitewood: one endless ball, flippers and kickers live, points adding up."""

    @boot_only
    def __init__(self, table: "Compiled", reflex: "Reflex", saved: "Saved | None" = None) -> None:
        super().__init__(table, reflex)
        bus, switches = self.bus, self.switches
        self._name = table["name"]
        for section, rows in sorted(table.items(), key=lambda item: item[0], reverse=True):
            if rows and isinstance(rows, list) and section not in _PART_OF_THE_GAME:
                self.devices += load("backbox.kinds." + section).build(self, rows)
        self.balls: Balls | None = None
        if table["balls"]:
            from backbox.balls import balls

            self.balls = balls.Balls(self, table, table["balls"])
            self.devices += self.balls.devices
            self.devices.append(self.balls)
        self._flippers = [(row["name"], row["button"], row["eos"] or 0) for row in table["flippers"]]
        self._kicker_switches = [row["switch"] for row in table["kickers"]]
        self._events_lost = 0
        self._wound_up = False
        self._is_hardware_only = table["mode"] == "lisy"
        watch = table["switches"]["chatter"]
        if not table["game"]:  # a bench is worked by hand, and its file may not tell a target from a spinner
            watch = [RAPID_WHEN_IDLE if how == CALM else how for how in watch]
        switches.any_hit = Chatter(bus, switches, watch, self._is_idle).hit
        switches.on_edges(self.door, self._check_door)
        self.saver = Saver(self, table["coils"]["position"], saved or Saved(), self._is_calm)
        if "no_wear" not in table:
            from backbox.game import wear

            self.saver.wear = wear.Wear(reflex.memory, table["switches"]["position"])
        self.game: Game | None = None
        if self.balls and table["game"]:
            self.saver.records = SwitchRecords(switches)
        data = self.saver.saved.data
        if data["hits"] or data["usage"] or "wear" in data:  # before the game, which then fills the room that they leave
            load("backbox.game.saved_switches").take(self, data)
        if self.balls and table["game"]:
            from backbox.game import game

            self.game = game.Game(self, self.balls, table, table["game"], self.saver)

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
        if self.game:
            self.game.start(load_rules)
        elif self._is_hardware_only:
            lines = (centred(self._name), centred("MPF HARDWARE"), "", "")
            self.screen.show(lambda: lines)
        else:
            self.screen.show(lambda: (centred(self._name), centred(grouped(self.tally.points)), "", ""))
            self.set_live(True)
            for device in self.devices:
                device.ball_started({})
            if self.balls:
                self.balls.want(1)

    def is_under_mpf(self) -> bool:
        return self._is_hardware_only and not self.reflex.memory[INHIBIT] & HOST_SILENT

    def _is_idle(self) -> bool:
        return self.switches.muted or not (self.scoring or self._is_hardware_only)

    def _is_calm(self) -> bool:
        """Whether the coils can be blocked for a save. With no game to ask, nothing must have moved for a while."""
        if self.game:
            return self.game.is_calm()
        switches = self.switches
        if self.is_holding() or any(switches.active[row[1]] for row in self._flippers):
            return False
        return all((self.bus.now - scan) & CLOCK_MASK > _STILL_SCANS for scan in switches.changed_at)

    def is_at_rest(self) -> bool:
        """Whether it is as it would be just after power-on with the same switches, so that a replay can follow it."""
        balls = self.balls
        if self.switches.muted or (self.game and not self.game.is_at_rest()):
            return False
        return not balls or not (
            balls.on_playfield
            or balls.paused
            or balls.searcher.round
            or any(device.ejecting or device.counter.timer.running for device in balls.devices)
        )

    def _check_door(self, _: int = 0) -> None:
        """The door stops the coils whoever runs the game. The supply needs time to come back."""
        self.reflex.inhibit(DOOR_OPEN, self.door_is_open())
        self.screen.changed = True
        self.supply.pause()
        if self.door_is_open():
            self._halt()

    def _halt(self) -> None:
        for device in self.devices:
            device.halt()

    def poll(self, most_events: int = CLOCK_MASK) -> None:
        """Handles the reflex's events, and the timers that have come due, in the order of their times."""
        m, bus = self.reflex.memory, self.bus
        while True:
            now, tail = m[NOW], m[EVENT_TAIL]  # the clock first: every event up to `now` is then in the ring
            if tail == m[EVENT_HEAD]:
                break
            if not most_events:
                return
            most_events -= 1
            word, scan = m[tail], m[tail + 1]
            m[EVENT_TAIL] = m[EVENTS] if tail + 2 == m[RAW_LOG] else tail + 2
            if (bus.next_due - bus.now) & CLOCK_MASK > (scan - bus.now) & CLOCK_MASK:
                bus.now = scan  # which saves a call for most events
            else:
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
        try:
            self._go_out_of_order()
        finally:  # that may fail as the main loop did
            if self.game:
                self.game.wind_up()
            else:
                self.saver.flush()

    def _go_out_of_order(self) -> None:
        self.bus.abandon()
        self._halt()
        reason = self.reflex.memory[SHUTDOWN]
        name = str(reasons.NAMES[reason])
        self.screen.out_of_order(name)
        if reason != reasons.SHORTED_DRIVER:  # which has a fault of its own
            self.bus.fault("shutdown", "machine", 1, name)

    def _report(self, kind: int, index: int) -> None:
        names = self.switches.names
        if kind == events.METERED:
            self.sensing.heard()
        elif kind == events.WARMER:
            self.saver.heat.write()  # type: ignore[union-attr]
        elif kind == events.EOS_MISSING:
            self.bus.fault("eos_missing", names[self._flippers[index][2]])
        elif kind == events.KNOCKED_DOWN:
            self.bus.fault("knocked_down", self._flippers[index][0])
        elif kind == events.MACHINE_GUN:
            self.bus.fault("chatter", names[self._kicker_switches[index]], 0)  # `Chatter` counts it
        elif kind == events.OVERHEATED:
            if index not in self.coils.held_back:
                self.bus.fault("overheated", self.coils.names[index])
            if self._holds:
                self._holds.overheated(index)
        elif kind == events.STUCK_BUTTON:
            self.bus.fault("stuck_closed", names[self._flippers[index][1]])
        elif kind == events.HELD_TOO_LONG:
            self.holds.cut_off(index)
        elif kind == events.HOLD_DEFERRED:
            self.holds.deferred(index)
        elif kind == events.HOLD_INTERRUPTED:
            self.holds.interrupted(index, self.door_is_open())
        elif kind == events.SHORTED_LINE:
            from backbox.reflex import matrix

            self.bus.fault("shorted_line", matrix.line_name(index))
        else:
            self.bus.fault("scans_lost", "machine")

    def _recover_lost_events(self) -> None:
        """Counts each lost event as a fault, and brings the switches back in line with the reflex."""
        lost = self.reflex.memory[EVENTS_LOST]
        self.bus.fault("events_lost", "machine", lost - self._events_lost)
        self._events_lost = lost
        if self.sensing:
            self.sensing.heard()
        if self.saver.heat:
            self.saver.heat.write()
        for index in range(len(self.switches.names)):
            if self.reflex.is_active(index) != self.switches.active[index]:
                self.switches.edge(index, 1 - self.switches.active[index], self.bus.now)
