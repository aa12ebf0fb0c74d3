"""Flippers, which the reflex runs. Here its findings become faults, and a flipper that is up undriven is tested.

Coil power is cut for a moment. If the bat falls, it was the driver, and the power stays off. If it does not, it is
the switch, and play goes on with a timed kick.
"""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex import events
from backbox.reflex.control import DRIVER_TEST
from backbox.reflex.reasons import SHORTED_DRIVER
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import FlipperRow

_LOOK_MS = const(50)
_LOOKS = const(5)  # a released bat leaves its EOS well within these
_POWER_OFF_MS = const(250)  # the heartbeat circuit drops out in 50 ms, and then the bat has to fall


class DriverWatch(Device):
    @boot_only
    def __init__(self, parts: "Parts", rows: "list[FlipperRow]") -> None:
        bus = self._bus = parts.bus
        self._reflex, self._switches = parts.reflex, parts.switches
        self._flippers = [
            (row["name"], row["eos"], row["coil"], row["hold_coil"]) for row in rows if row["eos"] is not None
        ]
        self._undriven_looks = [0] * len(self._flippers)  # below 0: the switch is known to be stuck
        self._look_timer = Timer(bus, self._look)
        self._test_timer = Timer(bus, self._judge)
        for row in rows:
            parts.switches.on(row["eos"], True, self._eos_closed)

    def _eos_closed(self, eos: int) -> None:
        if not self._test_timer.running:
            for index in range(len(self._flippers)):
                if self._flippers[index][1] == eos:
                    self._undriven_looks[index] = 0
            self.resume()

    def resume(self) -> None:
        if not self._look_timer.running:
            self._look_timer.start(_LOOK_MS)

    def _look(self) -> None:
        reflex, looks = self._reflex, self._undriven_looks
        for index in range(len(looks)):
            _, eos, coil, hold_coil = self._flippers[index]
            if looks[index] < 0:
                continue
            up = self._switches.active[eos]
            driven = reflex.is_driven(coil) or reflex.is_driven(hold_coil)
            looks[index] = looks[index] + 1 if up and not driven and not reflex.is_blocked() else 0
            if up:
                self.resume()
        if _LOOKS in looks:
            self._look_timer.stop()
            reflex.inhibit(DRIVER_TEST, True)
            self._test_timer.start(_POWER_OFF_MS)

    def _judge(self) -> None:
        for index, (name, eos, _, _) in enumerate(self._flippers):
            if self._undriven_looks[index] != _LOOKS:
                self._undriven_looks[index] = min(0, self._undriven_looks[index])
                continue
            self._undriven_looks[index] = -1
            if self._switches.active[eos]:
                self._bus.fault("stuck_closed", self._switches.names[eos])
            else:
                self._reflex.shut_down(SHORTED_DRIVER)
                self._bus.fault("shorted_driver", name)
        self._reflex.inhibit(DRIVER_TEST, False)
        self.resume()


@boot_only
def build(parts: "Parts", rows: "list[FlipperRow]") -> "list[DriverWatch]":
    bus, names = parts.bus, parts.switches.names
    flippers = [(row["name"], row["button"], row["eos"] or 0) for row in rows]
    parts.reports[events.KNOCKED_DOWN] = lambda at: bus.fault("knocked_down", flippers[at][0])
    parts.reports[events.STUCK_BUTTON] = lambda at: bus.fault("stuck_closed", names[flippers[at][1]])
    parts.reports[events.EOS_MISSING] = lambda at: bus.fault("eos_missing", names[flippers[at][2]])
    return [DriverWatch(parts, rows)]
