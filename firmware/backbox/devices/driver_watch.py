"""Tells a shorted driver from a stuck EOS, when a flipper is up although nothing drives it.

Coil power is cut for a moment. If the bat falls, it was the driver, and the power stays off. If it does not, it is
the switch, and play goes on with a timed kick.
"""

from backbox.devices.bus import Timer
from backbox.reflex.control import DRIVER_TEST
from backbox.reflex.reasons import SHORTED_DRIVER
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Bus
    from backbox.devices.switches import Switches
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled

_LOOK_MS = const(50)
_LOOKS = const(5)  # a released bat leaves its EOS well within these
_POWER_OFF_MS = const(250)  # the heartbeat circuit drops out in 50 ms, and then the bat has to fall


class DriverWatch:
    def __init__(self, bus: "Bus", reflex: "Reflex", switches: "Switches", flippers: "list[Compiled]") -> None:
        self._bus = bus
        self._reflex = reflex
        self._switches = switches
        self._flippers = [flipper for flipper in flippers if flipper["eos"] is not None]
        self._undriven_looks = [0] * len(self._flippers)  # below 0: the switch is known to be stuck
        self._look_timer = Timer(bus, self._look)
        self._test_timer = Timer(bus, self._judge)
        for index in range(len(self._flippers)):
            self._listen(index)

    def _listen(self, index: int) -> None:
        def closed() -> None:
            if not self._test_timer.running:
                self._undriven_looks[index] = 0
                self.start()

        self._bus.on(self._switches.names[self._flippers[index]["eos"]], "hit", closed)

    def start(self) -> None:
        if not self._look_timer.running:
            self._look_timer.start(_LOOK_MS)

    def _look(self) -> None:
        reflex, looks = self._reflex, self._undriven_looks
        for index in range(len(looks)):
            flipper = self._flippers[index]
            if looks[index] < 0:
                continue
            up = self._switches.active[flipper["eos"]]
            driven = reflex.is_driven(flipper["coil"]) or reflex.is_driven(flipper["hold_coil"])
            looks[index] = looks[index] + 1 if up and not driven and not reflex.is_blocked() else 0
            if up:
                self.start()
        if _LOOKS in looks:
            self._look_timer.stop()
            reflex.inhibit(DRIVER_TEST, True)
            self._test_timer.start(_POWER_OFF_MS)

    def _judge(self) -> None:
        for index, flipper in enumerate(self._flippers):
            if self._undriven_looks[index] != _LOOKS:
                self._undriven_looks[index] = min(0, self._undriven_looks[index])
                continue
            self._undriven_looks[index] = -1
            if self._switches.active[flipper["eos"]]:
                self._bus.fault("stuck_closed", self._switches.names[flipper["eos"]])
            else:
                self._reflex.shut_down(SHORTED_DRIVER)
                self._bus.fault("shorted_driver", flipper["name"])
        self._reflex.inhibit(DRIVER_TEST, False)
        self.start()
