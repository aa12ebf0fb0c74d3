"""What a kind of device tells the simulators and the pictures. Each hook does nothing until a kind overrides it."""

import importlib
import pkgutil
import random
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation import kinds
from backbox_host.simulation.pictures.painter import Drawn, Painter
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair
from backbox_host.simulation.playfield.solids import Solid
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.ball_network import BallNetwork
from backbox_host.simulation.run import Run


class SimulatedKind:
    """One is made for each simulated machine, and stands for all of that machine's devices of the kind."""

    # The lowest is built first and drawn first. It decides who gets which random draw, so a change alters seeded runs.
    ORDER: ClassVar[int] = 1000
    FAULTS: ClassVar[Mapping[str, FaultKind]] = {}  # those that can be injected into it, which `spoil` carries out

    def __init__(self, stage: Stage) -> None:
        self.stage, self.machine = stage, stage.machine

    def on_table(self, table: Layout) -> None:
        """Puts its parts on the stage: walls, sensors, and what each coil does."""

    def without_table(self) -> None:
        """Does the same for a machine that has no `[table]`, where only coils and switches are left."""

    def connect(self) -> None:
        """With a table or without, once every kind has built its parts."""

    def watch_firmware(self, run: Run) -> None:
        """For outputs other than coils. A test may play a table with no firmware, and then this is not called."""

    def player_controls(self, rng: random.Random) -> Iterable[Callable[[Ball], None]]:
        """How the automatic player works it on a table. Each is shown every rolling ball, many times a second."""
        return ()

    def spoil(self, fault: Fault) -> Repair | None:
        """Called as each injected fault begins, of whatever kind. Returns what undoes anything that it did."""
        return None

    def frame_fields(self) -> dict[str, Any]:
        """Its share of the next `Frame`."""
        return {}

    def states(self) -> dict[str, str]:
        """A word or two for each device that is not one of the stage's `mechanisms`."""
        return {}

    def reset_by_hand(self) -> None:
        """Does what its coils would, on a whitewood that has no game to fire them."""

    @property
    def is_settling(self) -> bool:
        """Whether a run that ended now would leave one of its switches looking stuck."""
        return False

    @property
    def refuses_coins(self) -> bool:
        return False

    # With no table, a loose ball hits switches at random.

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        """The switches that only the device itself works, which no loose ball can hit."""
        return ()

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        """True if it takes over the hit, and will call `roll_on` once the ball is free. Otherwise it is a brief tap."""
        return False

    def ball_network(self) -> BallNetwork | None:
        """The devices that balls drain into and are served from."""
        return None

    # These need no simulation.

    @classmethod
    def draw(cls, painter: Painter) -> Iterable[Drawn]:
        """Its parts on the table's picture, each as a layer and some SVG."""
        return ()

    @classmethod
    def landmarks(cls, table: Layout) -> Iterable[Point]:
        """Places that the machine's name is kept clear of, when it is painted on the playfield."""
        return ()

    @classmethod
    def score_windows(cls, machine: MachineFile) -> Iterable[tuple[str, str]]:
        """What it shows in the backglass, each as a role such as "player_1" and some HTML."""
        return ()

    @classmethod
    def backglass_lamps(cls, machine: MachineFile) -> Iterable[str]:
        """HTML list items, which stand beside the lights that the table does not draw."""
        return ()

    @classmethod
    def chimes(cls, machine: MachineFile) -> Iterable[str]:
        """The coils that it rings, from the highest pitch down."""
        return ()

    @classmethod
    def holder_names(cls, machine: MachineFile) -> Iterable[str]:
        """The names that it will give to the stage's `holders`."""
        return ()

    # The search for places where a ball can get stuck asks these.

    @classmethod
    def solids(cls, table: Layout) -> Iterable[Solid]:
        """What stops a ball. Leave out a part that lets the ball go whenever it moves."""
        return ()

    @classmethod
    def ball_entrances(cls, table: Layout) -> Iterable[Point]:
        """Where it puts a ball onto the playfield."""
        return ()

    @classmethod
    def frees_a_ball(cls, table: Layout, at: Point) -> bool:
        """Whether it sends on a ball that rests there."""
        return False


@cache
def simulated_kinds() -> dict[str, type[SimulatedKind]]:
    """Every kind in this package, by its section, in `ORDER`."""
    found = {}
    for module in pkgutil.iter_modules(kinds.__path__):
        name = f"{kinds.__name__}.{module.name}"
        for kind in vars(importlib.import_module(name)).values():
            if (
                name != __name__
                and isinstance(kind, type)
                and issubclass(kind, SimulatedKind)
                and kind.__module__ == name
            ):
                found[module.name] = kind
    return dict(sorted(found.items(), key=lambda item: item[1].ORDER))


def holder_names(machine: MachineFile) -> list[str]:
    """Where a hand can put a ball."""
    return [name for kind in simulated_kinds().values() for name in kind.holder_names(machine)]
