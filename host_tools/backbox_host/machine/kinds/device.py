"""What a kind of device tells the tools. Each hook does nothing until a kind overrides it."""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import fields
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from backbox.core.chatter import RAPID_WHEN_IDLE
from backbox_host.machine.keys.coils import Coil
from backbox_host.machine.keys.game import Display, Game, Light, SoundBoard
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.switches import Switch
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Port
from backbox_host.machine.mpf_import.draft import Row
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


@record
class Device:
    """One row of a section of the machine file. Its fields are that row's keys.

    A kind must set `LIMIT`, and nothing else. The rest is in five groups: the machine file, the board's table, wiring,
    the console and the doctor, and MPF. A method with `self` is asked of each device, and one with `cls` once.
    """

    # The machine file. CLAIMS, SHARES and RESTS_ACTIVE list those of its keys that name switches or coils.

    LIMIT: ClassVar[int]  # the most rows in the section
    CLAIMS: ClassVar[tuple[str, ...]] = ()  # what no other device may use
    SHARES: ClassVar[tuple[str, ...]] = ()  # what other devices may use too, but not claim
    RESTS_ACTIVE: ClassVar[tuple[str, ...]] = ()  # switches that may stay active, and are never reported as stuck
    TABLE_PARTS: ClassVar[tuple[type[TablePart], ...]] = ()  # the lists that it adds to [table]

    def named_by(self, *keys: str) -> list[str]:
        """The names that these of its keys hold. This is a helper, not a hook."""
        given = [getattr(self, key) for key in keys]
        values = [tuple(value.values()) if isinstance(value, dict) else value for value in given]
        return [name for value in values if value for name in (value if isinstance(value, tuple) else (value,))]

    def coil_uses(self, name: str) -> Iterable[CoilUse]:
        """What it does with each coil. List every coil that is only pulsed: one that is not listed may be held."""
        return ()

    def held_coils(self, name: str) -> list[tuple[str, str]]:
        """The coils that need a hold_duty, each after its key: by default, its own that `coil_uses` leaves out."""
        return [
            (key, coil)
            for key in _own_coil_keys(type(self))  # type: ignore[arg-type]
            for coil in self.named_by(key)
            if all(use.coil != coil for use in self.coil_uses(name))
        ]

    def route_positions(self) -> tuple[str, ...]:
        """Where a ball device's `route` may send it."""
        return ()

    def files(self) -> list[str]:
        """The files that its keys name. No tool writes over them."""
        return []

    def with_files(self, folder: Path) -> tuple[Self, list[Mistake]]:
        """Itself, with those files found from the machine file's folder, and the mistakes in them by its own keys."""
        return self, []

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

    # The table that the board runs from.

    AFTER: ClassVar[str] = ""  # the section that it is listed and compiled straight after, if not at the end
    IN_LISY: ClassVar[bool] = False  # whether the board still runs it when MPF runs the game

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """Finishes its `rows` in place. They have `name` and each key, with indices in place of names.

        `table` has the switches, the coils, the lights, the game and the sections that come before this one.
        """

    @classmethod
    def stored_shows(cls, machine: Machine) -> list[tuple[str, bytes]]:
        """The light shows that it keeps in the board's flash, each with its name."""
        return []

    @classmethod
    def trim_board_copy(cls, machine: Machine, document: dict[str, Any]) -> None:
        """Edits its section in the copy of the machine file that a board keeps for the tools."""

    # Wiring. Its switches and coils are drawn and listed with no hook.

    BOARD_PINS: ClassVar[tuple[str, ...]] = ()  # the first word of each `[board]` key that it needs, such as "sound"
    WIRED_IN_LISY: ClassVar[bool] = True  # whether MPF can drive its outputs through the board

    def pins(self) -> dict[str, Port]:
        """The board's pins that it drives itself, by their keys."""
        return {}

    def coil_labels(self) -> dict[str, str]:
        """What the wiring sheets write beside each coil that is no ordinary one."""
        return {}

    @classmethod
    def wiring(cls, machine: Machine) -> Iterable[tuple[str, Wiring]]:
        """The name of each device that needs one of the circuits in `machine/wiring.py`, with that circuit."""
        return ()

    # The console and the doctor.

    SPINS: ClassVar[tuple[str, ...]] = ()  # keys that name switches which one ball closes many times in a row
    PIN_TEST: ClassVar[str] = ""  # a word for what the coil test does to a device that has `pins` and no coil

    @property
    def needs_a_game(self) -> bool:
        """Whether it is left out when the doctor replays its machine as a whitewood."""
        return False

    @property
    def flips_unseen(self) -> bool:
        """Whether it works flippers whose buttons the board cannot see, so a cradled ball looks lost."""
        return False

    def coil_tests(self) -> dict[str, str]:
        """A word for what the coil test does to each coil that gets more than a pulse."""
        return {}

    @classmethod
    def output_tests(cls, machine: Machine) -> Iterable[OutputTest]:
        """What the console's Outputs view offers for its devices."""
        return ()

    @classmethod
    def read_state(cls, machine: Machine, state: dict[str, Any]) -> dict[str, Any]:
        """What the console is told of its devices, from a board's answer to `state`."""
        return {}

    @classmethod
    def balls_installed(cls, machine: Machine) -> int:
        """How many balls its devices are home to."""
        return 0

    @classmethod
    def guess(cls, switches: Mapping[str, Switch]) -> Mapping[str, Self]:
        """The devices that a trace's switches suggest, when it comes with no machine file."""
        return {}

    # MPF's configs, in and out.

    IMPORT_ORDER: ClassVar[int] = 100  # the lowest has the first pick of switches, coils and names
    NEEDED_FOR_PLAY: ClassVar[bool] = False  # whether to list as `unfinished` what it drops from MPF's like section
    MPF_WATCHES: ClassVar[tuple[str, ...]] = ()  # keys of the switches by which MPF's device marks the playfield active
    MPF_EVENTS: ClassVar[Mapping[str, str]] = {}  # the pattern of MPF's name for each event, with (.+) for the device

    def hold_limits_s(self) -> dict[str, float]:
        """How long it holds each coil at most, where it has a limit of its own. The import compares that with MPF's."""
        return {}

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        """Adds its rows to the draft, which has the switches and coils already."""

    @classmethod
    def game_from_mpf(cls, job: Job) -> Row:
        """The game's `balls` and `launch_button`, if its imported devices tell them."""
        return {}

    @classmethod
    def after_import(cls, job: Job) -> None:
        """Finishes its rows, now that the game and the other devices are in the draft."""

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        """Empty sections, and keys that are None, are left out of the export."""
        return {}

    @classmethod
    def not_in_mpf(cls, machine: Machine) -> Iterable[tuple[list[str], str]]:
        """What `to_mpf` leaves out, with the remedy. A kind that exports nothing is reported without this."""
        return ()


@cache
def _own_coil_keys(kind: Any) -> list[str]:
    keys = [key.name for key in fields(kind) if key.metadata.get("refers_to") == "coils"]
    return [key for key in keys if key not in kind.SHARES]


def indexed(machine: Machine, device: Any) -> Compiled:
    """A device's keys, with each name of a switch, coil or other device replaced by its index."""
    row = {}
    for field in fields(device):
        value = getattr(device, field.name)
        if value is not None and "refers_to" in field.metadata:
            section = field.metadata["refers_to"]
            groups = getattr(machine, "light_groups", ()) if section == "lights" else ()
            index = [*getattr(machine, section), *groups].index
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
