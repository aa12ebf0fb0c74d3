"""What a machine file can say. Each field is a key, and its metadata is the rule that `reader` checks it against."""

from dataclasses import dataclass, field
from typing import NamedTuple

from backbox_host.machines.game import MAX_LEDS, Award, BallDevice, Display, DropTargets, Game, Light
from backbox_host.machines.keys import (
    INPUT,
    OUTPUT,
    POINTS,
    Port,
    choice,
    flag,
    names,
    number,
    reference,
    section,
    table,
    text,
    whole,
)
from backbox_host.machines.layout import Layout

FORMAT = 1
DEFAULT_VOLTS = 48
LONGEST_HOLD_S = 30  # of a coil that is not rated to stay on
LONGEST_FLIP_S = 180
FLIP_RANGE_S = (0.5, 600)
MODES = ("standalone", "lisy")
LIMITS = {
    "switches": 128,
    "coils": 48,
    "flippers": 6,
    "kickers": 48,
    "spinners": 16,
    "lanes": 16,
    "drop_targets": 16,
    "ball_devices": 16,
    "lights": MAX_LEDS,
    "awards": 64,
}


class Kind(NamedTuple):
    close_ms: float
    open_ms: float
    stuck_s: int  # active for longer than this is a fault; 0 if a ball or a hand may rest on it


# Two samples close a switch: a closure of 1 ms always counts, and one of 0.5 ms or less never does.
KINDS = {
    "button": Kind(1, 4, 0),
    "eos": Kind(1, 4, 0),
    "kicker": Kind(1, 7, 5),
    "spinner": Kind(1, 1.5, 0),
    "rollover": Kind(1, 7, 20),
    "target": Kind(1, 7, 20),
    "ball": Kind(1, 7, 0),
    "tilt": Kind(1, 7, 20),
    "coin": Kind(1, 20, 20),
}


@dataclass(frozen=True, kw_only=True)
class BoardPins:
    """GPIO numbers. A chain's pins are free for other use on a machine that has no such chain."""

    heartbeat: int = field(default=22, metadata=whole(0, 28))
    in_data: int = field(default=14, metadata=whole(0, 28))
    in_clock: int = field(default=15, metadata=whole(0, 28))
    in_load: int = field(default=16, metadata=whole(0, 28))
    out_data: int = field(default=17, metadata=whole(0, 28))
    out_clock: int = field(default=18, metadata=whole(0, 28))
    out_latch: int = field(default=19, metadata=whole(0, 28))
    out_enable: int = field(default=20, metadata=whole(0, 28))
    leds: int = field(default=21, metadata=whole(0, 28))
    display_sda: int = field(default=0, metadata=whole(0, 28))
    display_scl: int = field(default=1, metadata=whole(0, 28))
    matrix_a0: int = field(default=26, metadata=whole(0, 28))
    matrix_a1: int = field(default=27, metadata=whole(0, 28))
    matrix_a2: int = field(default=28, metadata=whole(0, 28))


@dataclass(frozen=True, kw_only=True)
class Switch:
    input: Port = field(metadata=INPUT)
    kind: str = field(default="target", metadata=choice(*KINDS))
    normally_closed: bool = field(default=False, metadata=flag())
    close_ms: float | None = field(default=None, metadata=number(0.5, 1000))
    open_ms: float | None = field(default=None, metadata=number(0.5, 1000))
    stuck_s: int | None = field(default=None, metadata=whole(0, 250))
    points: int = field(default=0, metadata=POINTS)
    wire: str = field(default="", metadata=text())


_VOLTS = number(3, 100)
_BURNS = "a longer pulse burns the winding; to keep a coil on, give it a hold_duty"


@dataclass(frozen=True, kw_only=True)
class Coil:
    output: Port = field(metadata=OUTPUT)
    pulse_ms: float = field(default=10, metadata=number(0.5, 255, _BURNS))
    max_pulse_ms: float | None = field(default=None, metadata=number(0.5, 255, _BURNS))
    hold_duty: float = field(default=0, metadata=number(0, 1, "it is a fraction, so 10% is 0.1"))
    rest_ms: float | None = field(default=None, metadata=number(1, 10_000))
    heat_ms: float | None = field(default=None, metadata=number(1, 10_000))
    cool_duty: float | None = field(default=None, metadata=number(0.01, 0.25, "no coil sheds heat faster"))
    ohms: float | None = field(default=None, metadata=number(0.5, 100_000, "measure the winding cold, unplugged"))
    continuous: bool = field(default=False, metadata=flag())
    volts: float | None = field(default=None, metadata=_VOLTS)
    winding_g: float | None = field(default=None, metadata=number(5, 2000, "it is the grams of copper"))
    max_hold_s: float | None = field(default=None, metadata=number(0.01, 3600))
    wire: str = field(default="", metadata=text())


@dataclass(frozen=True, kw_only=True)
class Flipper:
    button: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    hold_coil: str | None = field(default=None, metadata=reference("coils"))
    eos: str | None = field(default=None, metadata=reference("switches"))
    rekicks: int = field(default=3, metadata=whole(0, 10))
    max_hold_s: float = field(default=LONGEST_FLIP_S, metadata=number(*FLIP_RANGE_S))


@dataclass(frozen=True, kw_only=True)
class Kicker:
    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))


@dataclass(frozen=True, kw_only=True)
class Spinner:
    switch: str = field(metadata=reference("switches"))
    second_switch: str | None = field(default=None, metadata=reference("switches"))
    points: int = field(default=0, metadata=POINTS)
    idle_ms: int = field(default=1000, metadata=whole(10, 60_000))


@dataclass(frozen=True, kw_only=True)
class Lanes:
    switches: tuple[str, ...] = field(metadata=names("switches"))
    points: int = field(default=0, metadata=POINTS)
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))
    lane_change: bool = field(default=True, metadata=flag())
    left_button: str | None = field(default=None, metadata=reference("switches"))
    right_button: str | None = field(default=None, metadata=reference("switches"))


@dataclass(frozen=True, kw_only=True)
class MachineFile:
    format: int = field(default=FORMAT, metadata=whole(1, FORMAT, "a later format needs a later Backbox"))
    name: str = field(default="Pinball", metadata=text())
    mode: str = field(default="standalone", metadata=choice(*MODES))
    supply_volts: float = field(default=DEFAULT_VOLTS, metadata=_VOLTS)
    board: BoardPins = field(default=BoardPins(), metadata=table(BoardPins))
    switches: dict[str, Switch] = field(default_factory=dict, metadata=section(Switch))
    coils: dict[str, Coil] = field(default_factory=dict, metadata=section(Coil))
    flippers: dict[str, Flipper] = field(default_factory=dict, metadata=section(Flipper))
    kickers: dict[str, Kicker] = field(default_factory=dict, metadata=section(Kicker))
    spinners: dict[str, Spinner] = field(default_factory=dict, metadata=section(Spinner))
    lanes: dict[str, Lanes] = field(default_factory=dict, metadata=section(Lanes))
    drop_targets: dict[str, DropTargets] = field(default_factory=dict, metadata=section(DropTargets))
    ball_devices: dict[str, BallDevice] = field(default_factory=dict, metadata=section(BallDevice))
    lights: dict[str, Light] = field(default_factory=dict, metadata=section(Light))
    awards: dict[str, Award] = field(default_factory=dict, metadata=section(Award))
    display: Display | None = field(default=None, metadata=table(Display))
    game: Game | None = field(default=None, metadata=table(Game))
    table: Layout | None = field(default=None, metadata=table(Layout))


def stuck_s(machine: MachineFile, name: str) -> int:
    """How long a switch may stay active, or 0 for as long as it likes, as a ball's and a drop target's may."""
    switch = machine.switches[name]
    if switch.stuck_s is not None:
        return switch.stuck_s
    rests_active = any(name in row.switches for row in (machine.ball_devices | machine.drop_targets).values())
    return 0 if rests_active else KINDS[switch.kind].stuck_s


def spins(machine: MachineFile, name: str) -> bool:
    """Whether a switch is a spinner's, by its kind or by its use."""
    in_use = any(name in (row.switch, row.second_switch) for row in machine.spinners.values())
    return in_use or machine.switches[name].kind == "spinner"


def balls_installed(machine: MachineFile) -> int:
    """Of a machine that has ball devices."""
    room = max(len(row.switches) for row in machine.ball_devices.values() if row.kind in ("trough", "outhole"))
    return (machine.game and machine.game.balls) or (machine.table.balls if machine.table else room)
