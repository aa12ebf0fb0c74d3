"""The things that every device is built from."""

from backbox.coils.supply import Supply
from backbox.core.bus import Bus
from backbox.core.coils import Coils
from backbox.core.lights import Lights
from backbox.core.screen import Screen
from backbox.core.switches import Switches
from backbox.loading import boot_only
from backbox.reflex import events
from backbox.reflex.header import NOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.coils.holds import Holds
    from backbox.core.device import Device
    from backbox.reflex.control import Reflex
    from backbox.roles import DmdRole, GameRole, SegmentsRole, SensingRole, SoundsRole
    from backbox.tables import Compiled


class Tally:
    """The one place where a score is kept. Each player is one."""

    points = 0


class Parts:
    # Each of these is None on a machine without it. Code that runs only on a machine with it need not look.
    game: "GameRole" = None  # type: ignore[assignment]
    sounds: "SoundsRole" = None  # type: ignore[assignment]
    segments: "SegmentsRole" = None  # type: ignore[assignment]
    sensing: "SensingRole" = None  # type: ignore[assignment]
    balls: "Device | None" = None
    dmd: "DmdRole"  # not there at all without one, which saves a full Pico its name

    @boot_only
    def __init__(self, table: "Compiled", reflex: "Reflex") -> None:
        self.table = table  # only for building: a board empties it once the machine is built
        self.reflex = reflex
        self.bus = bus = Bus(reflex.memory[NOW])
        self.switches = Switches(bus, table["switches"], self)
        self.coils = Coils(reflex, table["coils"])
        self.supply = Supply(bus, reflex, self.coils)
        self.lights = Lights(bus, table["lights"])
        self.screen = Screen(bus)
        self.devices: list[Device] = []
        # Who hears each kind of the reflex's events, other than a switch's, and is given its index.
        self.reports: list[Callable[[int], object]] = [bool] * events.KIND_COUNT
        self.reports[events.OVERHEATED] = self._overheated
        self.scoring = False  # whether a ball is in play, and not tilted
        self.tally = Tally()  # of whoever is up
        self.door = table["door_switch"]
        self._holds: Holds | None = None
        self._flipper_count = len(table["flippers"])
        self.reflex_names = [row["name"] for row in table["flippers"]]
        self.reflex_names += [row["name"] for row in table["kickers"] if row.get("automatic", True)]  # which come first

    @property
    def holds(self) -> "Holds":
        if not self._holds:
            from backbox.coils.holds import Holds  # many machines hold only their flippers

            self._holds = Holds(self.bus, self.reflex, self.coils, self.supply.shaking, self.reports, self.door_is_open)
        return self._holds

    def _overheated(self, coil: int) -> None:
        if coil not in self.coils.held_back:
            self.bus.fault("overheated", self.coils.names[coil])
        if self._holds:
            self._holds.overheated(coil)

    def score(self, points: int) -> None:
        if self.scoring:
            self.tally.points += points
            self.screen.changed = True

    def set_live(self, live: bool) -> None:
        """Turns the flippers, the kickers and scoring on or off."""
        self.scoring = live
        for index in range(len(self.reflex_names)):
            self.enable(index, live)

    def enable(self, index: int, on: bool) -> None:
        """`index` is into `reflex_names`. Nothing comes on while the playfield is dead."""
        on = on and self.scoring
        if index < self._flipper_count:
            self.reflex.enable_flipper(index, on)
        else:
            self.reflex.enable_kicker(index - self._flipper_count, on)

    def is_holding(self) -> bool:
        return bool(self._holds and self._holds.is_any_for_play())

    def may_hold_a_ball(self) -> bool:
        """Where no switch sees it, as on a magnet or behind a post."""
        return bool(self._holds and self._holds.is_any_for_the_rules()) or any(
            device.holds_ball() for device in self.devices
        )

    def door_is_open(self) -> bool:
        return self.door is not None and bool(self.switches.active[self.door])

    def device(self, name: str) -> "Device":
        for device in self.devices:
            if device.name == name:
                return device
        raise ValueError("there is no device %r" % name)
