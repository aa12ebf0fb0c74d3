"""Hobby servos, each on a pin of its own, with named positions."""

import math
from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.mappings import mapping
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import (
    ANGLE,
    OUTPUT,
    Mistake,
    Point,
    Port,
    number,
    point,
    reference,
    shown,
    text,
    whole,
)
from backbox_host.machine.kinds.device import Compiled, Device, Machine
from backbox_host.machine.kinds.mechanism import check_names, finish_rows
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.machine.mpf_import.mechanisms import BALL_STARTS, note_events, position_name
from backbox_host.machine.wiring import PinSignal

_MOST_POSITIONS = 16
_PWM_CHANNELS = 16  # GPIO n and n + 16 share one
_IMPORT_PINS = (13, 26, 27)  # no imported machine needs them. The main board has a plug for the first.
_WIDTH = "a servo takes pulses of about 1000 to 2000 microseconds"


@record
class ServoArm(TablePart):
    """A wall that points to `from_deg` at the servo's shortest pulse, and to `to_deg` at its longest."""

    servo: str = field(metadata=reference("servos"))
    pivot: Point = field(metadata=point())
    from_deg: float = field(metadata=ANGLE)
    to_deg: float = field(metadata=ANGLE)
    length: float = field(default=45, metadata=number(10, 200))

    KEY = "servos"
    MOVED_BY = "servo"
    AFTER = "up_posts"


@record
class Servo(Device):
    output: Port = field(metadata=OUTPUT)
    positions: dict[str, float] = field(metadata=mapping(number(0, 1), 1, _MOST_POSITIONS, "{ down = 0, up = 0.8 }"))
    rest: str = field(metadata=text())
    move_ms: int = field(default=500, metadata=whole(20, 10_000))
    min_us: int = field(default=1000, metadata=whole(400, 2600, _WIDTH))
    max_us: int = field(default=2000, metadata=whole(400, 2600, _WIDTH))

    LIMIT = 8
    TABLE_PARTS = (ServoArm,)
    NEEDED_FOR_PLAY = True
    PIN_TEST = "move"
    WIRED_IN_LISY = False

    def pins(self) -> dict[str, Port]:
        return {"output": self.output} if self.output.bus == "gpio" else {}

    def route_positions(self) -> tuple[str, ...]:
        return tuple(self.positions)

    def pulse_us(self, position: str) -> int:
        return round(self.min_us + self.positions[position] * (self.max_us - self.min_us))

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        channels: dict[int, tuple[str, Port]] = {}
        for name, row in machine.devices(cls).items():
            path = ("servos", name)
            yield from check_names((*path, "rest"), [row.rest], row.positions, "its table of positions")
            if row.min_us >= row.max_us:
                yield (*path, "min_us"), f"it is not below max_us ({row.max_us}). Lower it."
            if row.output.bus != "gpio":
                yield (*path, "output"), 'a chain cannot time a servo\'s pulse. Use "gpio:N".'
                continue
            other, port = channels.setdefault(row.output.number % _PWM_CHANNELS, (name, row.output))
            if port != row.output:
                what = f"{row.output} shares its PWM channel with {port}, so it would follow '{other}'."
                yield (*path, "output"), f"{what} Use pins that are not {_PWM_CHANNELS} apart."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row, servo in zip(rows, machine.devices(cls).values(), strict=True):
            table["board"].setdefault("servos", []).append(row.pop("output").number)
            row |= {"positions": list(servo.positions), "pulses_us": list(map(servo.pulse_us, servo.positions))}
            del row["min_us"], row["max_us"]
        table["board"]["drivers"][:0] = ["servos"] * bool(rows)  # first, since a busy driver ends a pass
        finish_rows(machine, rows, table, [row["move_ms"] + 100 for row in rows])

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, PinSignal]]:
        for name, row in machine.devices(cls).items():
            yield name, PinSignal(row.output.number, "servo")

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("servos"), lambda entry: _import_one(job, entry))


def _import_one(job: Job, entry: Entry) -> None:
    """Each position is named for the event that sent it there."""
    draft = job.draft
    if entry.text("platform").lower() in ("virtual", "smart_virtual"):
        raise UnfitError("it is virtual.")
    pins = _IMPORT_PINS[len(draft.sections["servos"]) :]
    if not pins:
        raise UnfitError(f"the import has pins for only {len(_IMPORT_PINS)} servos.")
    low, high, rest = (
        _share(entry, key, usual) for key, usual in (("servo_min", 0), ("servo_max", 1), ("reset_position", 0.5))
    )
    shares: dict[str, float] = {}
    moves: dict[str, str] = {}  # the event for each position
    given = entry.get("positions")
    for value, event in given.items() if isinstance(given, dict) else ():
        if 0 <= (share := _as_number(value)) <= 1 and len(shares) < _MOST_POSITIONS - 1:
            position = position_name(event if isinstance(event, str) else value, shares)
            shares[position] = share
            moves |= {position: event} if isinstance(event, str) else {}
        else:
            entry.note("left_out", f"its position {shown(value)}: there are {_MOST_POSITIONS} at most, from 0 to 1.")
    at_rest = next((name for name, share in shares.items() if share == rest), position_name("rest", shares))
    positions = {name: round(low + share * (high - low), 4) for name, share in (shares | {at_rest: rest}).items()}
    row: Row = {"output": f"gpio:{pins[0]}", "positions": positions, "rest": at_rest}
    name = draft.add("servos", entry, row)
    draft.comments[name] = f"was {entry.text('number')[:60]}"
    entry.note("changed", "0 to 1 is taken as 1000 to 2000 us. Check min_us and max_us against its old controller.")
    if pins[0] == _IMPORT_PINS[0]:
        entry.note("changed", f"on the main board GPIO {pins[0]} works a coil too. Set that pin's jumper for a servo.")
    else:
        entry.note("changed", f"the main board has a plug for one servo, so GPIO {pins[0]} suits only hand wiring.")
    for position, event in moves.items():
        job.source.calls.append((entry, "positions", f'game.device("{name}").move("{position}")', [event]))
    note_events(entry, "reset_events", f'game.device("{name}").move("{at_rest}")', BALL_STARTS)


def _share(entry: Entry, key: str, usual: float) -> float:
    value = entry.number(key)
    if value is not None and value > 1:
        raise UnfitError(f"its {key} is above 1.")
    return usual if value is None else value


def _as_number(value: str) -> float:
    try:
        return float(value)
    except ValueError:
        return math.nan
