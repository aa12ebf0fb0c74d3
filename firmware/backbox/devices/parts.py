"""The things that every device is built from."""

from backbox.devices.bus import Bus
from backbox.devices.coils import Coils
from backbox.devices.holds import Holds
from backbox.devices.lights import Lights
from backbox.devices.screen import Screen
from backbox.devices.supply import Supply
from backbox.devices.switches import Switches
from backbox.reflex.header import NOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled


class Parts:
    def __init__(self, table: "Compiled", reflex: "Reflex") -> None:
        self.reflex = reflex
        self.bus = bus = Bus(reflex.memory[NOW])
        self.switches = Switches(bus, table["switches"], self.score)
        self.coils = Coils(reflex, table["coils"])
        self.supply = Supply(bus, reflex, self.coils)
        self.holds = Holds(bus, reflex, self.coils)
        self.lights = Lights(bus, table["lights"])
        self.screen = Screen(bus)
        self.scoring = False  # whether a ball is in play, and not tilted
        self.points = 0  # the score of whoever is up

    def score(self, points: int) -> None:
        if self.scoring:
            self.points += points
            self.screen.changed = True

    def on_hit(self, switch: "int | None", action: "Callable[[int], object]", argument: int = 0) -> None:
        """Does nothing for a switch that the machine does not have."""
        if switch is not None:
            self.bus.on(self.switches.names[switch], "hit", lambda: action(argument))
