"""What a kind of device tells the tools. Each hook does nothing until a kind overrides it."""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, fields
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from backbox.core.chatter import RAPID_WHEN_IDLE
from backbox_host.machine.keys.coils import Coil
from backbox_host.machine.keys.game import Display, Game, Light, SoundBoard
from backbox_host.machine.keys.switches import Switch
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Port
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.wiring import Wiring

Compiled = dict[str, Any]
MpfSections = dict[str, Any]
AnyDevice = TypeVar("AnyDevice", bound="Device")
_Part = TypeVar("_Part", bound=TablePart)


class Duty(Enum):
    """What a coil is wound for. It decides whether the coil may be held, and the winding that is assumed."""

    PULSE = auto()  # never held
    FLIP = auto()  # a flipper's power winding, or its only one
    HOLD = auto()  # a flipper's hold winding
    RUN = auto()  # a motor's relay, or an input of its driver


class CoilUse(NamedTuple):
    coil: str
    duty: Duty
    title: str  # in messages, as in "a hold on kicker 'left' would burn it"


class OutputTest(NamedTuple):
    """One button in the console's Outputs view."""

    of: str  # the group that it is in, such as "sound"
    name: str
    detail: str = ""
    needs_arming: bool = False
    zero_switch: str | None = None  # shown beside it


class Playfield(Protocol):
    """As much of a `[table]` as a kind needs."""

    @property
    def balls(self) -> int: ...
    @property
    def trough(self) -> Any: ...
    @property
    def outhole(self) -> Any: ...
    @property
    def mechanism_names(self) -> list[str]: ...
    def parts(self, part: type[_Part]) -> tuple[_Part, ...]: ...


class Machine(Protocol):
    """As much of a `MachineFile` as a kind needs."""

    @property
    def mode(self) -> str: ...
    @property
    def switches(self) -> Mapping[str, Switch]: ...
    @property
    def coils(self) -> Mapping[str, Coil]: ...
    @property
    def lights(self) -> Mapping[str, Light]: ...
    @property
    def display(self) -> Display | None: ...
    @property
    def sound_board(self) -> SoundBoard: ...
    @property
    def game(self) -> Game | None: ...
    @property
    def table(self) -> Playfield | None: ...
    def devices(self, kind: type[AnyDevice]) -> dict[str, AnyDevice]: ...
    def every_device(self) -> Iterable[tuple[str, str, "Device"]]: ...


@dataclass(frozen=True, kw_only=True)
class Device:
    """One row of a section, whose fields are its keys. The tuples below list keys that name switches or coils."""

    LIMIT: ClassVar[int]  # the most rows in the section
    TABLE_PARTS: ClassVar[tuple[type[TablePart], ...]] = ()  # the lists that it adds to [table]
    CLAIMS: ClassVar[tuple[str, ...]] = ()  # what serves nothing else
    SHARES: ClassVar[tuple[str, ...]] = ()  # what other devices may share, but not claim
    RESTS_ACTIVE: ClassVar[tuple[str, ...]] = ()  # switches that are never taken to be stuck
    SPINS: ClassVar[tuple[str, ...]] = ()  # switches that one ball closes many times in a row
    PIN_TEST: ClassVar[str] = ""  # a word for what the coil test does to a device that has `pins` and no coil
    WIRED_IN_LISY: ClassVar[bool] = True  # whether MPF can drive its outputs through the board
    MPF_WATCHES: ClassVar[tuple[str, ...]] = ()  # switches by which MPF's own device marks the playfield active
    IN_LISY: ClassVar[bool] = False  # whether it is compiled when MPF runs the game
    IMPORT_ORDER: ClassVar[int] = 100  # the lowest has the first pick of switches, coils and names

    @property
    def needs_a_game(self) -> bool:
        """Whether it is left out when the doctor replays its machine as a whitewood."""
        return False

    def named_by(self, *keys: str) -> list[str]:
        given = [getattr(self, key) for key in keys]
        values = [tuple(value.values()) if isinstance(value, dict) else value for value in given]
        return [name for value in values if value for name in (value if isinstance(value, tuple) else (value,))]

    def coil_uses(self, name: str) -> Iterable[CoilUse]:
        """A coil that is not listed may be held."""
        return ()

    def coil_tests(self) -> dict[str, str]:
        """A word for what the coil test does to each coil that gets more than a pulse."""
        return {}

    def coil_labels(self) -> dict[str, str]:
        """What the wiring sheets write beside each coil that is no ordinary one."""
        return {}

    def pins(self) -> dict[str, Port]:
        """The board's pins that it drives itself, by their keys."""
        return {}

    def route_positions(self) -> tuple[str, ...]:
        """Where a ball device's `route` may send it."""
        return ()

    @classmethod
    def check(cls, machine: Machine) -> Iterable[Mistake]:
        """Mistakes that take more than one key to see. A key may name something that the machine lacks."""
        return ()

    @classmethod
    def check_table(cls, machine: Machine, table: Playfield) -> Iterable[Mistake]:
        """Mistakes in its parts of the `[table]`, on a machine that has one."""
        return ()

    @classmethod
    def warnings(cls, machine: Machine) -> Iterable[Mistake]:
        """What a machine that passes the check may still do badly."""
        return ()

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """Finishes its `rows` in place. They have `name` and each key, with indices in place of names.

        `table` has the switches, the coils and the finished sections that come before this one in `MachineFile`.
        """

    @classmethod
    def wiring(cls, machine: Machine) -> Iterable[tuple[str, Wiring]]:
        """The name of each device that needs more than its switches and coils, with the circuit that it needs."""
        return ()

    @classmethod
    def balls_installed(cls, machine: Machine) -> int:
        """How many balls its devices are home to."""
        return 0

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterable[OutputTest]:
        """What the console's Outputs view offers for its devices."""
        return ()

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        """What the console is told of its devices, from a board's answer to `state`."""
        return {}

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        """Adds its rows to the draft, which has the switches and coils already."""

    @classmethod
    def after_import(cls, job: Job) -> None:
        """Claims switches that no imported device and no key of the game has claimed."""

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        """Empty sections, and keys that are None, are left out of the export."""
        return {}


def indexed(machine: Machine, device: Any) -> Compiled:
    """A device's keys, with each name of a switch, coil or other device replaced by its index."""
    row = {}
    for field in fields(device):
        value = getattr(device, field.name)
        if value is not None and "refers_to" in field.metadata:
            index = list(getattr(machine, field.metadata["refers_to"])).index
            value = [index(name) for name in value] if isinstance(value, tuple) else index(value)
        row[field.name] = value
    return row


def check_a_light_each(section: str, name: str, switches: Sized, lights: Sized) -> Iterable[Mistake]:
    if lights and len(lights) != len(switches):
        yield (section, name, "lights"), f"give one light for each of its {len(switches)} switches."


def check_stays_on(machine: Machine, coil: str, user: str) -> Iterable[Mistake]:
    if (row := machine.coils.get(coil)) and not (row.continuous and row.hold_duty):
        remedy = "If it is rated for that, add continuous = true and hold_duty = 1."
        yield ("coils", coil), f"{user} keeps it on for as long as a game lasts. {remedy}"


def not_on_the_playfield(table: Compiled, switches: list[int]) -> None:
    """No ball closes these, so they must not pass for play."""
    if balls := table["balls"]:
        balls["playfield_switches"] = [at for at in balls["playfield_switches"] if at not in switches]
    for at in switches:
        table["switches"]["chatter"][at] = RAPID_WHEN_IDLE
