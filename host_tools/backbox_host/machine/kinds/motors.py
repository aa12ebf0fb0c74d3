"""Motors that run until the switch of a position closes."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.coils import LONGEST_HOLD_S
from backbox_host.machine.keys.mappings import mapping
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Point, number, points, reference, shown, text
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, not_on_the_playfield
from backbox_host.machine.kinds.mechanism import check_hold, check_names, finish_rows
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.machine.mpf_import.mechanisms import position_name

_TIMEOUT_S = 10
_SEARCH_MS = 300
_EXAMPLE = '{ down = "a_switch", up = "another" }'


@record
class Carriage(TablePart):
    """A motor takes it from one point to the other in `travel_s`. With `switch` it carries a target of `length`."""

    motor: str = field(metadata=reference("motors"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))
    travel_s: float = field(default=1.5, metadata=number(0.5, 60))
    switch: str | None = field(default=None, metadata=reference("switches"))
    length: float = field(default=30, metadata=number(10, 200))

    KEY = "motors"
    MOVED_BY = "motor"


@record
class Motor(Device):
    coil: str = field(metadata=reference("coils"))
    reverse_coil: str | None = field(default=None, metadata=reference("coils"))
    positions: dict[str, str] = field(metadata=mapping(reference("switches"), 2, 16, _EXAMPLE))
    rest: str = field(metadata=text())
    timeout_s: float = field(default=_TIMEOUT_S, metadata=number(0.1, 120))

    LIMIT = 4
    TABLE_PARTS = (Carriage,)
    NEEDED_FOR_PLAY = True
    CLAIMS = ("coil", "reverse_coil", "positions")
    RESTS_ACTIVE = ("positions",)

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield from (CoilUse(coil, Duty.RUN, f"motor '{name}'") for coil in self.named_by("coil", "reverse_coil"))

    def coil_tests(self) -> dict[str, str]:
        return dict.fromkeys(self.named_by("coil", "reverse_coil"), "jog")

    def route_positions(self) -> tuple[str, ...]:
        return tuple(self.positions)

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            path = ("motors", name)
            yield from check_names((*path, "positions"), row.positions.values(), machine.switches, "[switches]")
            yield from check_names((*path, "rest"), [row.rest], row.positions, "its table of positions")
            for coil in row.named_by("coil", "reverse_coil"):
                yield from check_hold(machine, (*path, "timeout_s"), coil, f"motor '{name}'", row.timeout_s)

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            row["switches"] = [list(machine.switches).index(name) for name in row["positions"].values()]
            row |= {"positions": list(row["positions"]), "timeout_ms": int(1000 * row.pop("timeout_s"))}
            not_on_the_playfield(table, row["switches"])
        finish_rows(machine, rows, table, [_SEARCH_MS] * len(rows))

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("motors"), lambda entry: _import_one(job, entry))


def _import_one(job: Job, entry: Entry) -> None:
    """MPF runs a motor to the right to reach a later position. Its outputs are not coils there, but they are here."""
    draft = job.draft
    given = entry.get("position_switches")
    positions: dict[str, str] = {}
    rest = None
    for position, switch in given.items() if isinstance(given, dict) else ():
        name = position_name(position, positions)
        positions[name] = draft.need("switches", str(switch))
        rest = name if position == entry.text("reset_position") else rest
    if not rest:
        raise UnfitError("its reset_position is not among its position_switches.")
    outputs = [_output(job, entry.text(key)) for key in ("motor_right_output", "motor_left_output") if entry.has(key)]
    if not outputs:
        raise UnfitError("it names no output.")
    coils = [_coil_of(job, output) for output in outputs]
    row: Row = {"coil": coils[0], "reverse_coil": coils[1] if coils[1:] else None, "positions": positions, "rest": rest}
    name = draft.add("motors", entry, row)
    draft.claim("ball", *positions.values())
    entry.note("narrowed", f"it stops after {_TIMEOUT_S} s without arriving, where MPF ran on. Set its timeout_s.")
    if entry.words("go_to_position"):
        entry.note("left_out", f'its go_to_position. Have the rules call game.device("{name}").move(position).')


def _output(job: Job, name: str) -> Entry:
    for output in job.source.devices("digital_outputs"):
        if output.name.lower() == name.lower() and output.text("platform").lower() not in ("virtual", "smart_virtual"):
            return output
    raise UnfitError(f"{shown(name)} is not among the real digital_outputs.")


def _coil_of(job: Job, output: Entry) -> str:
    """MPF switches an output fully on, for as long as it likes."""
    draft = job.draft
    row: Row = {"output": f"chain:{len(draft.sections['coils'])}", "hold_duty": 1, "max_hold_s": LONGEST_HOLD_S}
    known = [name for name, origin in draft.origins.items() if origin is output]
    name = known[0] if known else draft.put("coils", output, row)
    draft.comments[name] = f"was {output.text('type') or 'output'} {output.text('number')[:60]}"
    output.note(
        "narrowed", f"it is a coil, held for {LONGEST_HOLD_S} s at most. Set continuous = true if it is so rated."
    )
    return name
